import { componentsOf } from "../../base/components.js";
import { memo } from "../../base/memo.js";
import { referencesOf } from "./recursion.js";
import { appliedWith, childrenOf, type Definition, type Mutable, type Schema } from "./schema.js";
import { tagOf } from "./union-tag.js";

/** Below this many routes to one part of a value, following them all is cheaper than keeping verdicts. */
const mostRoutes = 32;

/** Marks the definitions whose verdicts the interpreter must keep. Recursion must be marked first. */
export function markSharing(definitions: readonly Definition[]): void {
  // In this order no chain of references is followed on the stack.
  for (const { schema } of componentsOf(definitions, referencesOf).flat()) markIfShared(schema);
}

/** Marks a schema below which routes part and meet so often that the work could be exponential. */
export function markIfShared(schema: Mutable<Schema>): void {
  if (routesOf(schema) > mostRoutes && partsAgain(schema)) schema.shared = true;
}

/** An upper bound on the routes from a schema to any one part of a value. */
export const routesOf: (schema: Schema) => number = memo((schema: Schema) =>
  Math.max(1, routesThrough(schema, routesOf)),
);

/**
 * Whether, within one definition, two routes to the same value each fork again. Only then do routes
 * multiply: a wide union of plain branches has many, but checks each once.
 */
function partsAgain(schema: Schema): boolean {
  const forking = routesThrough(schema, (each) => Number(routesOf(each) > 1));
  return forking > 1 || (schema.origin !== undefined && childrenOf(schema).some(partsAgain));
}

function routesThrough(schema: Schema, weightOf: (schema: Schema) => number): number {
  const { properties, prefixItems = [], patternProperties = [] } = schema;
  // The interpreter keeps the verdicts of a recursive member anyway.
  const ofMember = (member: Schema | undefined): number =>
    member ? (recurses(member) ? 1 : weightOf(member)) : 0;
  // A member gets at most one schema from the first list, and perhaps all of the second as well.
  const exclusive = [
    ...(properties?.values() ?? []),
    ...prefixItems,
    schema.items,
    schema.additionalProperties,
    schema.propertyNames,
    schema.unevaluatedItems,
    schema.unevaluatedProperties,
  ];
  const further = [schema.contains, ...patternProperties.map((each) => each.schema)];
  // A tag chooses one branch.
  const tagged = [schema.anyOf, schema.oneOf].flatMap((union) =>
    union && tagOf(union) ? [union] : [],
  );
  const chosen = new Set(tagged.flat());
  const taken = appliedWith(schema).filter((each) => !chosen.has(each));
  const weights = [
    ...further.map(ofMember),
    ...taken.map(weightOf),
    ...tagged.map((union) => highest(union.map(weightOf))),
  ];
  return weights.reduce((sum, weight) => sum + weight, highest(exclusive.map(ofMember)));
}

const recurses: (schema: Schema) => boolean = memo(
  (schema: Schema) => Boolean(schema.ref?.recursive) || childrenOf(schema).some(recurses),
);

function highest(counts: readonly number[]): number {
  return counts.reduce((most, count) => Math.max(most, count), 0);
}

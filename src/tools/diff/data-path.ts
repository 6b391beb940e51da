import { selectBranches } from "../../../templates/runtime/description.js";
import { isRecord, type Json, pointerOf, valueAt } from "../../base/json.js";
import { accepts } from "../../schema/model/describe.js";
import { inPlaceChildren, type Schema } from "../../schema/model/schema.js";
import { tagOf } from "../../schema/model/union-tag.js";

/** A schema on the way down a path, so many levels into the data. */
export interface Step {
  readonly schema: Schema;
  readonly depth: number;
  readonly from: Step | undefined;
}

/** The schemas that apply to this very value on the way down a path, outer ones first. */
export function stepsTaken(root: Schema, value: Json, keys: readonly string[]): Step[] {
  const members = [value, ...keys.map((_, at) => valueAt(value, pointerOf(keys.slice(0, at + 1))))];
  return stepsAlong(root, keys, (schema, depth) => meantChildren(schema, members[depth]));
}

/** Every schema that may apply to a value on the way down a path, outer ones first. */
export function stepsAlong(
  root: Schema,
  keys: readonly string[],
  childrenOf: (schema: Schema, depth: number) => readonly Schema[],
): Step[] {
  const steps: Step[] = [{ schema: root, depth: 0, from: undefined }];
  const seen = [undefined, ...keys].map(() => new Set<Schema>());
  for (const from of steps) {
    const { schema, depth } = from;
    const add = (next: Schema | undefined, at: number): void => {
      if (!next || seen[at]?.has(next)) return;
      seen[at]?.add(next);
      steps.push({ schema: next, depth: at, from });
    };
    for (const next of [schema.ref?.schema, ...childrenOf(schema, depth)]) add(next, depth);
    const key = keys[depth];
    if (key !== undefined) for (const next of membersAt(schema, key)) add(next, depth + 1);
  }
  return steps.sort((left, right) => left.depth - right.depth);
}

/** The subschemas in place, without the branches that a value's tag or a condition turns away from. */
function meantChildren(schema: Schema, value: Json | undefined): Schema[] {
  const untaken = [schema.anyOf, schema.oneOf].flatMap((branches = []) => {
    const tag = tagOf(branches);
    const chosen = tag && isRecord(value) ? value[tag.key] : undefined;
    if (!tag || chosen === undefined) return [];
    const selected = selectBranches(tag, chosen);
    return branches.filter((_, index) => !selected.includes(index));
  });
  const side = schema.if && (accepts(schema.if, value) ? schema.else : schema.then);
  const skipped = new Set([...untaken, side, schema.if, schema.not]);
  return inPlaceChildren(schema).filter((child) => !skipped.has(child));
}

function membersAt(schema: Schema, key: string): (Schema | undefined)[] {
  const matching = (schema.patternProperties ?? []).filter(({ pattern }) => pattern.test(key));
  const declared = [schema.properties?.get(key), ...matching.map((each) => each.schema)];
  const item = schema.prefixItems?.[Number(key)] ?? schema.items ?? schema.unevaluatedItems;
  const other = schema.additionalProperties ?? schema.unevaluatedProperties;
  return [...(declared.some(Boolean) ? declared : [other]), /^\d+$/.test(key) ? item : undefined];
}

import type { Description, Rules } from "../../../templates/runtime/description.js";
import { conforms } from "../../../templates/runtime/interpreter.js";
import { numberKeywords, schemaKeywords } from "../../../templates/runtime/keywords.js";
import { placeKeys } from "../../../templates/runtime/projection.js";
import { sealRecipe } from "../../../templates/runtime/recipe.js";
import { memo } from "../../base/memo.js";
import { ifDecided } from "../patterns/backtracking.js";
import { checkRecalling } from "./recall.js";
import { anything, type Definition, keywordFinder, type Mutable, type Schema } from "./schema.js";
import { selectorsOf, tagOf } from "./union-tag.js";

const valueKeywordsIn = keywordFinder([
  "const",
  "enum",
  ...numberKeywords,
  "pattern",
  "format",
  "hash",
  "uniqueItems",
  "uniqueBy",
  "containsLeavesUnevaluated",
  "required",
  "default",
  "errorMessage",
  "asFormat",
  "shared",
]);
const schemaKeywordsIn = keywordFinder(schemaKeywords);

/** A symbol, so that it is no keyword to those who list them. */
const described = Symbol("schema");
type Described = Rules & { [described]?: Schema };

/** The schema that some rules describe: the way from an interpreter's fault back to the model. */
export function schemaOf(rules: Described): Schema | undefined {
  return rules[described];
}

/** A schema as the runtime's interpreter takes it. Generated modules hold the same, printed. */
export const describe: (schema: Schema) => Description = memo((schema: Schema): Description => {
  if (schema.never) return false;
  const rules: Mutable<Described> = { [described]: schema };
  const { ref, types, properties, dependentSchemas } = schema;

  if (schema.description !== undefined) rules.description = schema.description;
  if (isSecret(schema)) rules.secret = true;
  if (ref) rules.ref = () => describeDefinition(ref);
  if (types) rules.type = types.length === 1 && types[0] ? types[0] : types;
  for (const keyword of valueKeywordsIn(schema))
    (rules as Record<string, unknown>)[keyword] = schema[keyword];
  if (properties) rules.properties = describeEach(properties);
  if (schema.patternProperties) {
    rules.patternProperties = schema.patternProperties.map((each) => [
      each.pattern,
      describe(each.schema),
    ]);
  }
  if (schema.dependentRequired)
    rules.dependentRequired = Object.fromEntries(schema.dependentRequired);
  if (dependentSchemas) rules.dependentSchemas = describeEach(dependentSchemas);
  if (schema.prefixItems) rules.prefixItems = schema.prefixItems.map(describe);
  if (schema.allOf) rules.allOf = schema.allOf.map(describe);
  describeUnions(schema, rules);
  for (const keyword of schemaKeywordsIn(schema))
    rules[keyword] = describe(schema[keyword] ?? anything);
  return Object.keys(rules).length === 0 ? true : rules;
});

/** The schemas that are derived from a wide one share its properties, and so their description. */
const describeEach = memo(
  (map: ReadonlyMap<string, Schema>): Record<string, Description> =>
    Object.fromEntries([...map].map(([key, child]) => [key, describe(child)])),
);

/** Whether no message may quote a value of this schema. */
export function isSecret({ writeOnly, formatName }: Schema): boolean {
  return writeOnly === true || formatName === "password";
}

function describeUnions(schema: Schema, rules: Mutable<Rules>): void {
  for (const keyword of ["anyOf", "oneOf"] as const) {
    const branches = schema[keyword];
    if (!branches) continue;
    rules[keyword] = branches.map(describe);
    const tag = tagOf(branches);
    if (tag) rules[`${keyword}Tag`] = tag;
    const selectors = selectorsOf(branches).filter((key) => key !== tag?.key);
    if (selectors.length > 0) rules.selectors = [...(rules.selectors ?? []), ...selectors];
  }
}

export const describeDefinition: (definition: Definition) => Description = memo(
  (definition: Definition): Description => {
    const description = describe(definition.schema);
    if (typeof description === "boolean") return description;
    const selfDigests = [...definition.recipes.values()].flatMap((recipe) =>
      recipe.field === undefined
        ? []
        : [{ field: placeKeys(recipe.field), seal: (value: unknown) => sealRecipe(recipe, value) }],
    );
    return {
      name: definition.name,
      ...(definition.recursive && { recursive: true }),
      ...description,
      ...(selfDigests.length > 0 && { selfDigests }),
    };
  },
);

/**
 * Whether a value is known to meet a schema. For candidates, of which one in doubt can be dropped.
 * Outcomes for its objects are kept, so the value must never change.
 */
export function surelyAccepts(schema: Schema, value: unknown): boolean {
  return ifDecided(
    () => verdictOf(schema, value, checkRecalling),
    () => false,
  );
}

/** Whether a value meets a schema. Past the depth limit it does not. It may throw `UndecidedMatch`. */
export function accepts(schema: Schema, value: unknown): boolean {
  return verdictOf(schema, value, conforms);
}

function verdictOf(
  schema: Schema,
  value: unknown,
  check: (description: Description, value: unknown) => boolean,
): boolean {
  if (schema === anything) return true;
  try {
    // Most conjunctions are checked once, which is not worth keeping a description.
    const parts = schema.isConjunction && schema.allOf;
    return check(parts ? { allOf: parts.map(describe) } : describe(schema), value);
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

import { Kind } from "../../base/kinds.js";
import { anything, listedValues, type Schema } from "../../schema/model/schema.js";
import { conjoin } from "./conjoin.js";
import { kindsOfTypes } from "./kinds.js";
import { tighterBound } from "./merge-rules.js";
import {
  type ArrayRules,
  type Choice,
  free,
  type NumberRules,
  type ObjectRules,
  type Shape,
  type StringRules,
  schemaForKey,
} from "./shape.js";

/** A schema's own keywords as a shape, leaving out `allOf`, `not`, `unevaluated…` and the unions. */
export function ownRules(schema: Schema): Shape {
  return {
    source: schema,
    kinds: schema.never ? 0 : schema.types ? kindsOfTypes(schema.types) : Kind.all,
    values: listedValues(schema),
    number: numberRules(schema),
    string: stringRules(schema),
    array: arrayRules(schema),
    object: objectRules(schema),
    refs: schema.ref ? [schema.ref] : free.refs,
    choices: dependencies(schema),
    nots: free.nots,
    restated: free.restated,
  };
}

function numberRules(schema: Schema): NumberRules {
  const { minimum, exclusiveMinimum, maximum, exclusiveMaximum, multipleOf } = schema;
  if ((minimum ?? exclusiveMinimum ?? maximum ?? exclusiveMaximum ?? multipleOf) === undefined)
    return free.number;
  return {
    min: tighterBound(
      { value: minimum ?? -Infinity, exclusive: false },
      { value: exclusiveMinimum ?? -Infinity, exclusive: exclusiveMinimum !== undefined },
      1,
    ),
    max: tighterBound(
      { value: maximum ?? Infinity, exclusive: false },
      { value: exclusiveMaximum ?? Infinity, exclusive: exclusiveMaximum !== undefined },
      -1,
    ),
    steps: multipleOf === undefined ? [] : [multipleOf],
  };
}

function stringRules({
  minLength = 0,
  maxLength = Infinity,
  pattern,
  format,
}: Schema): StringRules {
  if (minLength === 0 && maxLength === Infinity && !pattern && !format) return free.string;
  return {
    min: minLength,
    max: maxLength,
    patterns: pattern ? [pattern] : [],
    formats: format ? [format] : [],
  };
}

function arrayRules(schema: Schema): ArrayRules {
  const {
    minItems = 0,
    maxItems = Infinity,
    prefixItems = [],
    items,
    uniqueItems = false,
  } = schema;
  const { contains, minContains = 1, maxContains = Infinity } = schema;
  const counts = contains !== undefined && (minContains > 0 || maxContains < Infinity);
  if (
    minItems === 0 &&
    maxItems === Infinity &&
    !prefixItems.length &&
    !items &&
    !uniqueItems &&
    !counts
  )
    return free.array;
  const closedAt = [...prefixItems, items ?? anything].findIndex((item) => item.never);
  const max = closedAt < 0 ? maxItems : Math.min(maxItems, closedAt);
  return {
    min: minItems,
    max,
    prefix: prefixItems.slice(0, max),
    rest: max <= prefixItems.length ? anything : (items ?? anything),
    unique: uniqueItems,
    listKeys: uniqueItems && schema.uniqueBy ? [schema.uniqueBy] : [],
    contains: counts ? [{ schema: contains, min: minContains, max: maxContains }] : [],
  };
}

function objectRules(schema: Schema): ObjectRules {
  const {
    minProperties = 0,
    maxProperties = Infinity,
    required = [],
    patternProperties = [],
  } = schema;
  const { additionalProperties, propertyNames } = schema;
  const ruleCount =
    minProperties + required.length + patternProperties.length + (schema.properties?.size ?? 0);
  if (ruleCount === 0 && maxProperties === Infinity && !additionalProperties && !propertyNames)
    return free.object;

  const properties = new Map<string, Schema>();
  for (const [key, property] of schema.properties ?? []) {
    const matching = patternProperties.filter(({ pattern }) => pattern.test(key));
    properties.set(key, conjoin(property, ...matching.map((each) => each.schema)));
  }
  const hasKeyRule = patternProperties.length > 0 || additionalProperties;
  const rules: ObjectRules = {
    min: minProperties,
    max: maxProperties,
    properties,
    required: new Set(required),
    others: hasKeyRule
      ? [{ patterns: patternProperties, otherwise: additionalProperties ?? anything }]
      : [],
    names: propertyNames ?? anything,
  };
  for (const key of required) properties.set(key, schemaForKey(rules, key));
  return rules;
}

/** A dependency is a condition on a key being present. */
function dependencies({ dependentRequired, dependentSchemas }: Schema): readonly Choice[] {
  if (!dependentRequired && !dependentSchemas) return free.choices;
  const when = (
    key: string,
    keyword: "dependentRequired" | "dependentSchemas",
    then: Schema,
  ): Choice => ({
    kind: "if",
    keyword,
    if: objectWith(key),
    then,
    else: anything,
  });
  return [
    ...[...(dependentRequired ?? [])].map(([key, required]) =>
      when(key, "dependentRequired", { required }),
    ),
    ...[...(dependentSchemas ?? [])].map(([key, schema]) => when(key, "dependentSchemas", schema)),
  ];
}

export function objectWith(key: string): Schema {
  return { types: ["object"], required: [key] };
}

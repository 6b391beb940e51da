import { sortedJson } from "../../base/json.js";
import { kindOf } from "../../base/kinds.js";
import { memo } from "../../base/memo.js";
import { accepts } from "../../schema/model/describe.js";
import { anything, constraintsOf, type Schema } from "../../schema/model/schema.js";
import { conjoin, partsOf } from "./conjoin.js";
import {
  type ArrayRules,
  type Bound,
  free,
  hasLogic,
  hasRules,
  type NumberRules,
  type ObjectRules,
  type Shape,
  type StringRules,
  schemaForIndex,
  schemaForKey,
} from "./shape.js";

/**
 * The rules of both shapes at once. Nothing is guessed: what cannot become one rule, such as two
 * patterns, stays a list. The result still needs `settle`.
 */
export function mergeRules(left: Shape, right: Shape): Shape {
  const shorter =
    (right.values?.length ?? Infinity) < (left.values?.length ?? Infinity) ? right : left;
  const longer = (shorter === left ? right : left).values;
  const allowed = longer && new Set(longer.map(sortedJson));
  return {
    source: left.source,
    kinds: left.kinds & right.kinds,
    values: allowed
      ? shorter.values?.filter((value) => allowed.has(sortedJson(value)))
      : shorter.values,
    number: either(left.number, right.number, free.number, mergeNumbers),
    string: either(left.string, right.string, free.string, mergeStrings),
    array: either(left.array, right.array, free.array, mergeArrays),
    object: either(left.object, right.object, free.object, mergeObjects),
    refs: union(left.refs, right.refs),
    choices: union(left.choices, right.choices),
    nots: union(left.nots, right.nots),
    restated: union(left.restated, right.restated),
  };
}

/** The rules of all these shapes. Many are merged by halves, so that no rule is copied once for each. */
export function mergeAll(shapes: readonly Shape[]): Shape {
  if (shapes.length <= 16) return shapes.reduce(mergeRules);
  const half = shapes.length >> 1;
  return mergeRules(mergeAll(shapes.slice(0, half)), mergeAll(shapes.slice(half)));
}

/** Ties a shape to its schema. A list of values is filtered here, and needs no other rule after. */
export function settle(shape: Shape, source: Schema): Shape {
  if (!shape.values)
    return shape.kinds === 0 ? { ...free, source, kinds: 0 } : { ...shape, source };
  const needsCheck =
    hasRules(shape) || hasLogic(shape) || (source.enum && source.const !== undefined);
  const rest = needsCheck ? conjoin(...partsOf(source).map(withoutLists)) : anything;
  const allowed = shape.values.filter(
    (value) => kindOf(value) & shape.kinds && accepts(rest, value),
  );
  const values =
    allowed.length < 2
      ? allowed
      : [...new Map(allowed.map((value) => [sortedJson(value), value])).values()];
  return {
    ...free,
    source,
    kinds: values.reduce<number>((kinds, value) => kinds | kindOf(value), 0),
    values,
  };
}

/** Whether a union only lists values, as one does that gives each constant a title. */
export function isListing(branches: readonly Schema[] | undefined): boolean {
  const lists = (branch: Schema): boolean =>
    ["const", "enum"].includes(constraintsOf(branch).join());
  return branches?.every(lists) ?? false;
}

/** A shape's values already meet its schema's lists, and trying each on those again would be quadratic. */
const withoutLists = memo((schema: Schema): Schema => {
  const { enum: listed, anyOf, oneOf, ...rest } = schema;
  return {
    ...rest,
    ...(listed && schema.const !== undefined && { enum: listed }),
    ...(anyOf && !isListing(anyOf) && { anyOf }),
    ...(oneOf && !isListing(oneOf) && { oneOf }),
  };
});

/** `direction` is 1 for lower bounds and -1 for upper ones. */
export function tighterBound(left: Bound, right: Bound, direction: 1 | -1): Bound {
  if (left.value === right.value) return left.exclusive ? left : right;
  return left.value * direction > right.value * direction ? left : right;
}

function either<Rules>(
  left: Rules,
  right: Rules,
  none: Rules,
  merge: (left: Rules, right: Rules) => Rules,
): Rules {
  if (right === none || left === right) return left;
  return left === none ? right : merge(left, right);
}

function union<T>(left: readonly T[], right: readonly T[]): readonly T[] {
  if (right.length === 0) return left;
  return left.length === 0 ? right : [...new Set([...left, ...right])];
}

function mergeNumbers(left: NumberRules, right: NumberRules): NumberRules {
  return {
    min: tighterBound(left.min, right.min, 1),
    max: tighterBound(left.max, right.max, -1),
    steps: union(left.steps, right.steps),
  };
}

function mergeStrings(left: StringRules, right: StringRules): StringRules {
  return {
    min: Math.max(left.min, right.min),
    max: Math.min(left.max, right.max),
    patterns: union(left.patterns, right.patterns),
    formats: union(left.formats, right.formats),
  };
}

function mergeArrays(left: ArrayRules, right: ArrayRules): ArrayRules {
  const max = Math.min(left.max, right.max);
  const length = Math.min(max, Math.max(left.prefix.length, right.prefix.length));
  return {
    min: Math.max(left.min, right.min),
    max,
    prefix: Array.from({ length }, (_, index) =>
      conjoin(schemaForIndex(left, index), schemaForIndex(right, index)),
    ),
    rest: max <= length ? anything : conjoin(left.rest, right.rest),
    unique: left.unique || right.unique,
    listKeys: union(left.listKeys, right.listKeys),
    contains: union(left.contains, right.contains),
  };
}

function mergeObjects(left: ObjectRules, right: ObjectRules): ObjectRules {
  // A wide object is merged with many small ones, most of which change none of its members.
  let changed: Map<string, Schema> | undefined;
  const keys =
    right.others.length > 0
      ? new Set([...left.properties.keys(), ...right.properties.keys()])
      : right.properties.keys();
  for (const key of keys) {
    const merged = conjoin(schemaForKey(left, key), schemaForKey(right, key));
    if (merged === left.properties.get(key)) continue;
    changed ??= new Map(left.properties);
    changed.set(key, merged);
  }
  let required: Set<string> | undefined;
  for (const key of right.required) {
    if (left.required.has(key)) continue;
    required ??= new Set(left.required);
    required.add(key);
  }
  return {
    min: Math.max(left.min, right.min),
    max: Math.min(left.max, right.max),
    properties: changed ?? left.properties,
    required: required ?? left.required,
    others: union(left.others, right.others),
    names: conjoin(left.names, right.names),
  };
}

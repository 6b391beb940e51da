import { Kind, type Kinds } from "../../base/kinds.js";
import { memo } from "../../base/memo.js";
import { accepts } from "../../schema/model/describe.js";
import { anything, type Schema } from "../../schema/model/schema.js";
import { lengthRange } from "../patterns/pattern-facts.js";
import { conjoin } from "./conjoin.js";
import {
  type ArrayRules,
  free,
  hasRules,
  type NumberRules,
  type ObjectRules,
  type Shape,
  type StringRules,
  schemaForIndex,
} from "./shape.js";
import { includesAll, resolve, shapeOf } from "./simplify.js";

/** How many levels of required members are searched for a contradiction. */
const lookDepth = 3;

/**
 * The kinds of which a shape may allow a value. It errs only by keeping a kind that is really
 * impossible: contradictions are found from bounds, values and required members, not by search.
 */
export function liveKinds(shape: Shape): Kinds {
  return kindsAtDepth(resolve(shape), lookDepth);
}

export function isEmpty(schema: Schema): boolean {
  return liveKinds(shapeOf(schema)) === 0;
}

const kindsByDepth = Array.from({ length: lookDepth + 1 }, (_, depth) =>
  memo((shape: Shape): Kinds => {
    if (shape.nots.some((negated) => includesAll(shape, negated))) return 0;
    const isDead = (schema: Schema): boolean =>
      depth > 0 && kindsAtDepth(shapeOf(schema), depth - 1) === 0;
    let { kinds } = shape;
    if (kinds & Kind.number) kinds &= ~Kind.number | liveNumbers(shape.number);
    if (kinds & Kind.string && !allowsString(shape.string)) kinds &= ~Kind.string;
    if (kinds & Kind.array && !allowsArray(shape.array, isDead)) kinds &= ~Kind.array;
    if (kinds & Kind.object && !allowsObject(shape.object, isDead)) kinds &= ~Kind.object;
    return kinds;
  }),
);

function kindsAtDepth(shape: Shape, depth: number): Kinds {
  if (shape.nots.length === 0 && !hasRules(shape)) return shape.kinds;
  return kindsByDepth[depth]?.(shape) ?? shape.kinds;
}

function liveNumbers({ min, max }: NumberRules): Kinds {
  if (min.value > max.value || (min.value === max.value && (min.exclusive || max.exclusive)))
    return 0;
  const lowest = min.exclusive ? Math.floor(min.value) + 1 : Math.ceil(min.value);
  const hasInteger = max.exclusive ? lowest < max.value : lowest <= max.value;
  return hasInteger ? Kind.number : Kind.fraction;
}

function allowsString({ min, max, patterns }: StringRules): boolean {
  if (min === 0 && max === Infinity) return true;
  return (
    min <= max && patterns.map(lengthRange).every((range) => range.min <= max && range.max >= min)
  );
}

function allowsArray(rules: ArrayRules, isDead: (schema: Schema) => boolean): boolean {
  if (rules === free.array) return true;
  if (rules.min > rules.max) return false;
  for (let index = 0; index < Math.min(rules.min, rules.prefix.length + 1); index++) {
    if (isDead(schemaForIndex(rules, index))) return false;
  }
  const domain = rules.unique && rules.prefix.length === 0 ? shapeOf(rules.rest).values : undefined;
  if (domain && domain.length < rules.min) return false;
  return rules.contains.every(({ schema, min, max }) => {
    const item = rules.prefix.length === 0 ? conjoin(rules.rest, schema) : schema;
    return min <= Math.min(max, rules.max) && (min === 0 || !isDead(item));
  });
}

function allowsObject(rules: ObjectRules, isDead: (schema: Schema) => boolean): boolean {
  if (Math.max(rules.min, rules.required.size) > rules.max) return false;
  if (rules.min > rules.properties.size && isClosed(rules)) return false;
  for (const key of rules.required) {
    if (isDead(rules.properties.get(key) ?? anything)) return false;
    if (rules.names !== anything && !accepts(rules.names, key)) return false;
  }
  return true;
}

/** Whether only the named keys are allowed. */
export function isClosed({ others }: ObjectRules): boolean {
  return others.some(
    ({ patterns, otherwise }) => patterns.length === 0 && shapeOf(otherwise).kinds === 0,
  );
}

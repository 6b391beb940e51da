import {
  constantOf,
  defaultSource,
  hashSpellings,
  selectorsOf,
  unconditional,
} from "../../../templates/runtime/fillable.js";
import { describe } from "../../model/describe.js";
import { memo } from "../../model/memo.js";
import { anything, type Schema } from "../../model/schema.js";
import { partsOf } from "../../simplify/conjoin.js";
import type { Shape } from "../../simplify/shape.js";
import { shapeOf } from "../../simplify/simplify.js";

// These ask the builder's own functions, so that an Init type promises no more than it fills.

/** The keys whose constants choose a branch or decide a condition. */
const decidingKeys = memo((source: Schema): ReadonlySet<string | undefined> => {
  const active = unconditional([describe(source)]);
  const conditions = unconditional(active.flatMap((rules) => rules.if ?? []));
  return new Set([
    ...selectorsOf(active),
    ...conditions.flatMap((rules) => Object.keys(rules.properties ?? {})),
  ]);
});

export function isConstant(schema: Schema): boolean {
  return constantOf([describe(schema)]) !== undefined;
}

/** Whether the builder fills this required key of a resolved shape when it is left out. */
export function isFillable(shape: Shape, key: string): boolean {
  const schema = shape.object.properties.get(key) ?? anything;
  const source = defaultSource([describe(schema)]);
  if (!decidingKeys(shape.source).has(key)) return source !== undefined || isConstant(schema);
  if (source !== undefined && constantOf([source]) === undefined) return true;
  // A key that is constant before any condition is decided decides nothing.
  const base = shapeOf(partsOf(shape.source)[0] ?? anything).object;
  const isTag = selectorsOf(unconditional([describe(shape.source)])).includes(key);
  return !isTag && base.required.has(key) && isConstant(base.properties.get(key) ?? anything);
}

export function takesHash(schema: Schema): boolean {
  return hashSpellings([describe(schema)]).length > 0;
}

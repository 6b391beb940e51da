import { hasKey, isJsonObject, maxDepth, presentKeys } from "./json.js";

/** JSON equality with a schema's constant, whose own depth bounds the comparison. */
export function equalsJson(value: unknown, constant: unknown): boolean {
  if (value === constant) return true;
  if (Array.isArray(constant)) {
    if (!Array.isArray(value) || value.length !== constant.length) return false;
    return constant.every((item, index) => equalsJson(value[index], item));
  }
  if (!isJsonObject(constant) || !isJsonObject(value)) return false;
  const keys = presentKeys(constant);
  if (keys.length !== presentKeys(value).length) return false;
  return keys.every((key) => hasKey(value, key) && equalsJson(value[key], constant[key]));
}

/** Ends a whole check. The exported guard or validator catches it. */
export function abandonCheck(): never {
  throw new RangeError(`The value is nested more than ${maxDepth} levels deep`);
}

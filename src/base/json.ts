import { childPointer, pointerKeys } from "../../templates/runtime/pointer.js";

export type JsonPrimitive = null | boolean | number | string;
export type Json = JsonPrimitive | readonly Json[] | JsonRecord;
export interface JsonRecord {
  readonly [key: string]: Json;
}

export function isRecord(value: unknown): value is JsonRecord {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `Array.isArray`, which alone does not narrow a readonly array. */
export function isList(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

export function isPrimitive(value: Json): value is JsonPrimitive {
  return typeof value !== "object" || value === null;
}

/**
 * RFC 8785 text for whatever a schema file can hold. Unlike the runtime's `canonicalJson` it takes
 * lone surrogates, which patterns contain, so it also serves as a key for comparing values.
 */
export function sortedJson(value: Json): string {
  if (isPrimitive(value)) return JSON.stringify(value);
  if (isList(value)) return `[${value.map(sortedJson).join(",")}]`;
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${sortedJson(value[key] as Json)}`);
  return `{${members.join(",")}}`;
}

/** Orders by UTF-16 code unit, so that no locale reaches the output. */
export function compareText(left: string, right: string): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

/** What one key of a JSON Pointer leads to. */
export function memberOf(value: Json | undefined, key: string): Json | undefined {
  if (isList(value)) return /^(0|[1-9]\d*)$/.test(key) ? value[Number(key)] : undefined;
  return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

export function valueAt(root: Json, pointer: string): Json | undefined {
  return pointerKeys(pointer).reduce<Json | undefined>(memberOf, root);
}

export function pointerOf(keys: readonly (string | number)[]): string {
  return keys.reduce<string>(childPointer, "");
}

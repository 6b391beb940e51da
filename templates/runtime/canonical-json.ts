import { type JsonObject, maxDepth } from "./json.js";
import { findJsonFault, hasLoneSurrogate, isPlainObject, jsonIssue } from "./json-fault.js";
import { SchemaError } from "./schema-error.js";

/**
 * The RFC 8785 text of a value. Properties set to `undefined` are left out, `toJSON` is never
 * called, and all else that JSON cannot hold throws `SchemaError`.
 */
export function canonicalJson(value: unknown): string {
  const text = write(value, 0);
  if (text !== undefined) return text;
  throw new SchemaError([findJsonFault(value) ?? jsonIssue("", "a value that keeps changing")]);
}

function write(value: unknown, depth: number): string | undefined {
  if (depth > maxDepth) return undefined;
  if (typeof value === "string") return hasLoneSurrogate(value) ? undefined : JSON.stringify(value);
  if (typeof value === "number") return Number.isFinite(value) ? `${value}` : undefined;
  if (typeof value === "boolean" || value === null) return `${value}`;
  if (typeof value !== "object") return undefined;
  if (Array.isArray(value)) {
    const items: string[] = [];
    for (const item of value) {
      const text = write(item, depth + 1);
      if (text === undefined) return undefined;
      items.push(text);
    }
    return `[${items.join(",")}]`;
  }
  return isPlainObject(value) ? writeObject(value, depth + 1) : undefined;
}

function writeObject(object: JsonObject, depth: number): string | undefined {
  const members: string[] = [];
  for (const key of Object.keys(object).sort()) {
    if (object[key] === undefined) continue;
    const text = write(object[key], depth);
    if (text === undefined || hasLoneSurrogate(key)) return undefined;
    members.push(`${JSON.stringify(key)}:${text}`);
  }
  return `{${members.join(",")}}`;
}

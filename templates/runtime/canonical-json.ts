import { type JsonObject, maxDepth } from "./json.js";
import { findJsonFault, hasLoneSurrogate, isPlainObject, jsonIssue } from "./json-fault.js";
import { type Member, sortedMembers } from "./key-order.js";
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

/** No quote, backslash, control character or surrogate: JSON writes such a string as it is. */
const verbatim = /^[ !#-[\]-\ud7ff\ue000-\uffff]*$/;

/** The writers track no paths. They give `undefined` at a fault, and a second walk explains it. */
function write(value: unknown, depth: number): string | undefined {
  if (depth > maxDepth) return undefined;
  if (typeof value === "string") return verbatim.test(value) ? `"${value}"` : writeEscaped(value);
  if (typeof value === "number") return Number.isFinite(value) ? `${value}` : undefined;
  if (typeof value === "boolean") return value ? "true" : "false";
  if (typeof value !== "object") return undefined;
  if (value === null) return "null";
  if (Array.isArray(value)) return writeArray(value, depth + 1);
  return isPlainObject(value) ? writeObject(value, depth + 1) : undefined;
}

function writeEscaped(text: string): string | undefined {
  return hasLoneSurrogate(text) ? undefined : JSON.stringify(text);
}

function writeArray(items: readonly unknown[], itemDepth: number): string | undefined {
  let text = "[";
  for (let index = 0; index < items.length; index++) {
    const item = write(items[index], itemDepth);
    if (item === undefined) return undefined;
    text += index === 0 ? item : `,${item}`;
  }
  return `${text}]`;
}

// Joining strings takes most of the time. So all the text between two values, quotes included, is
// one cached "lead", such as `","name":"`. It depends on what came before and on what follows.
const leadStarts = ["{", ",", '",'];
const afterNothing = 0;
const afterValue = 1;
const afterOpenString = 2;

function writeObject(object: JsonObject, valueDepth: number): string | undefined {
  let text = "";
  let position = afterNothing;
  for (const member of sortedMembers(object)) {
    const value = object[member.key];
    if (value === undefined) continue;
    if (valueDepth > maxDepth) return undefined;
    const isString = typeof value === "string";
    const isVerbatim = isString && verbatim.test(value);
    const lead = leadOf(member, position, isVerbatim);
    const body = isVerbatim ? value : isString ? writeEscaped(value) : write(value, valueDepth);
    if (lead === undefined || body === undefined) return undefined;
    text = text + lead + body;
    position = isVerbatim ? afterOpenString : afterValue;
  }
  if (position === afterNothing) return "{}";
  return text + (position === afterOpenString ? '"}' : "}");
}

function leadOf(member: Member, position: number, opensString: boolean): string | undefined {
  const slot = position * 2 + (opensString ? 1 : 0);
  member.leads[slot] ??= makeLead(member.key, position, opensString);
  return member.leads[slot];
}

function makeLead(key: string, position: number, opensString: boolean): string | undefined {
  const name = write(key, 0);
  // `join` makes one flat string, where `+` would keep its parts apart.
  return name && [leadStarts[position], name, opensString ? ':"' : ":"].join("");
}

import { describeMember, rulesFor } from "./applicable.js";
import type { Description } from "./description.js";
import { isJsonObject, type JsonObject } from "./json.js";
import { childPointer } from "./pointer.js";
import { SchemaError } from "./schema-error.js";

/** Rewrites the self-digests in a value, the inner ones first, but not those at paths that are kept. */
export function sealDigests(
  descriptions: readonly Description[],
  value: unknown,
  isKept: (path: string) => boolean,
  path = "",
): void {
  if (typeof value !== "object" || value === null || descriptions.length === 0) return;
  const active = rulesFor(descriptions, value);
  for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value))
    sealDigests(describeMember(active, key), member, isKept, childPointer(path, key));

  for (const { field, seal } of active.flatMap((rules) => rules.selfDigests ?? [])) {
    const holder = field
      .slice(0, -1)
      .reduce<unknown>((outer, key) => (outer as JsonObject | undefined)?.[key], value);
    if (!isJsonObject(holder) || isKept(field.reduce(childPointer, path))) continue;
    try {
      seal(value);
    } catch (error) {
      // A value too broken to have a digest is left for the check, which says more about it.
      if (!(error instanceof SchemaError)) throw error;
    }
  }
}

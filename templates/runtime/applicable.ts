import type { Description, Rules } from "./description.js";
import { keyDescriptions, unconditional } from "./fillable.js";
import { conforms } from "./interpreter.js";
import { hasKey, isJsonArray, isJsonObject } from "./json.js";

/** The rules that apply to a value: those that always do, and those of the branches that it takes. */
export function rulesFor(descriptions: readonly Description[], value: unknown): Rules[] {
  const active = unconditional(descriptions);
  // The list grows as it is read.
  for (const rules of active) {
    const taken = [rules.anyOf, rules.oneOf].map(
      (branches) => branches?.find((branch) => conforms(branch, value)) ?? true,
    );
    if (rules.if !== undefined)
      taken.push((conforms(rules.if, value) ? rules.then : rules.else) ?? true);
    for (const [key, dependent] of Object.entries(rules.dependentSchemas ?? {})) {
      if (isJsonObject(value) && hasKey(value, key)) taken.push(dependent);
    }
    unconditional(taken, active);
  }
  return active;
}

/** The descriptions that these rules give a key or an index. */
export function describeMember(active: readonly Rules[], key: string | number): Description[] {
  if (typeof key === "string") return keyDescriptions(active, key);
  return active.flatMap((rules) => rules.prefixItems?.[key] ?? rules.items ?? []);
}

export function meetsAll(descriptions: readonly Description[], value: unknown): boolean {
  return descriptions.every((description) => conforms(description, value));
}

/** What samples hold at a key. For an index that none of them has, all their items. */
export function membersAt(samples: readonly unknown[], key: string | number): unknown[] {
  if (typeof key === "string")
    return samples.flatMap((each) => (isJsonObject(each) && hasKey(each, key) ? [each[key]] : []));
  const arrays = samples.filter(isJsonArray);
  const own = arrays.flatMap((each) => each.slice(key, key + 1));
  return own.length > 0 ? own : arrays.flat();
}

import type { Json } from "../../base/json.js";
import { pointerOf } from "../../base/json.js";
import { conjunctsOf, type Schema } from "../../schema/model/schema.js";
import { limitsOf, requiresKey } from "../../schema/model/union-tag.js";

/** A place in a type's values that takes only listed values. With one value, it is a constant. */
export interface Tag {
  readonly keys: readonly string[];
  readonly path: string;
  readonly values: readonly Json[];
}

/** Envelopes keep their tag one or two objects down, as at `/meta/type`. */
const deepest = 3;

/**
 * The places that may tell a type's records from others': its own keys, and those of the objects that
 * it requires. Booleans, and numbers that may be left out, agree by chance too often.
 */
export function tagsOf(schema: Schema, above: readonly string[] = []): Tag[] {
  const own = [...(limitsOf(schema) ?? [])].flatMap(([key, values]): Tag[] => {
    const isTelling = (value: Json): boolean =>
      typeof value === "string" || (typeof value === "number" && requiresKey(schema, key));
    const keys = [...above, key];
    const path = pointerOf(keys);
    return values.length > 0 && values.every(isTelling) ? [{ keys, path, values }] : [];
  });
  const members = above.length + 1 < deepest ? conjunctsOf(schema) : [];
  const nested = members
    .flatMap(({ properties = [] }) => [...properties])
    .flatMap(([key, member]) => (requiresKey(schema, key) ? tagsOf(member, [...above, key]) : []));
  // Two parts of an `allOf` may both describe a member.
  const byText = new Map([...own, ...nested].map((tag) => [JSON.stringify(tag), tag]));
  return [...byText.values()];
}

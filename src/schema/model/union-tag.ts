import type { Tag } from "../../../templates/runtime/description.js";
import { isPrimitive, isRecord, type JsonPrimitive } from "../../base/json.js";
import { memo } from "../../base/memo.js";
import { conjunctsOf, listedValues, type Schema } from "./schema.js";

export interface UnionTag extends Tag {
  readonly values: readonly (readonly JsonPrimitive[] | null)[];
}

/** For each key that is limited to a list of primitives, a list that holds all it allows. */
type Limits = ReadonlyMap<string, readonly JsonPrimitive[]>;

/** The key whose value best tells these branches' objects apart, if there is one. */
export const tagOf = memo((branches: readonly Schema[]): UnionTag | undefined => {
  const limits = branches.map(limitsOf);
  const counts = new Map<string, number>();
  for (const key of limits.flatMap((each) => [...(each?.keys() ?? [])]))
    counts.set(key, (counts.get(key) ?? 0) + 1);

  let best: UnionTag | undefined;
  let bestScore = 0;
  for (const [key, count] of counts) {
    if (count < 2 || count * 2 < limits.filter(Boolean).length) continue;
    const values = limits.map((each) => (each ? (each.get(key) ?? null) : []));
    const distinctLists = new Set(
      values.filter((list) => list?.length).map((list) => JSON.stringify(list?.toSorted())),
    );
    const requiring = branches.filter((branch) => requiresKey(branch, key)).length;
    const score = distinctLists.size + requiring / (branches.length + 1);
    if (distinctLists.size > 1 && score > bestScore) [best, bestScore] = [{ key, values }, score];
  }
  return best;
});

/** The keys whose constants choose among these branches: the tag, and any that could stand in for it. */
export const selectorsOf = memo((branches: readonly Schema[]): string[] => {
  const limits = branches.flatMap((branch) => limitsOf(branch) ?? []);
  const tag = tagOf(branches);
  const isTagComplete = tag?.values.every((values) => values !== null) ?? false;
  const keys = new Set(limits.flatMap((each) => [...each.keys()]));
  return [...keys].filter((key) => {
    const lists = limits.map((each) => each.get(key));
    if (key === tag?.key || !lists.some((list) => list?.length === 1)) return key === tag?.key;
    // Once a tag has chosen the branch, a constant that no other branch contradicts chooses nothing.
    const rivals = isTagComplete ? lists.filter(Boolean) : lists;
    return new Set(rivals.map((list) => JSON.stringify(list))).size > 1;
  });
});

/** Whether every object that the schema allows has this key. It may miss some cases. */
export function requiresKey(schema: Schema, key: string): boolean {
  return conjunctsOf(schema).some(
    (part) =>
      part.required?.includes(key) ||
      unionsOf(part).some((union) =>
        union.every((branch) => !limitsOf(branch) || requiresKey(branch, key)),
      ),
  );
}

function unionsOf({ anyOf, oneOf }: Schema): (readonly Schema[])[] {
  return [anyOf, oneOf].filter((union) => union !== undefined);
}

/** Undefined for a schema that allows no object. */
export const limitsOf: (schema: Schema) => Limits | undefined = memo((schema: Schema) => {
  const limits = new Map<string, readonly JsonPrimitive[]>();
  const narrow = (key: string, values: readonly JsonPrimitive[] | undefined): void => {
    if (values)
      limits.set(key, limits.get(key)?.filter((value) => values.includes(value)) ?? values);
  };
  for (const part of conjunctsOf(schema)) {
    const listed = listedValues(part);
    if (part.never || part.types?.includes("object") === false || listed?.some(isRecord) === false)
      return undefined;
    for (const [key, property] of part.properties ?? []) narrow(key, primitivesOf(property));
    for (const union of unionsOf(part)) {
      const [first, ...others] = union.flatMap((branch) => limitsOf(branch) ?? []);
      if (!first) return undefined;
      for (const [key, values] of first) {
        if (others.every((other) => other.has(key))) {
          narrow(key, [
            ...new Set([...values, ...others.flatMap((other) => other.get(key) ?? [])]),
          ]);
        }
      }
    }
  }
  return limits;
});

const primitivesOf = memo((schema: Schema): readonly JsonPrimitive[] | undefined => {
  const [first, ...others] = conjunctsOf(schema).flatMap((part) => {
    const values = listedValues(part);
    return values ? [values] : [];
  });
  if (!first?.every(isPrimitive)) return undefined;
  return first.filter((value) => others.every((other) => other.includes(value)));
});

import { memo } from "../../base/memo.js";
import { pascalCase, within } from "../../base/words.js";
import { childrenOf, type Project, type Schema } from "../../schema/model/schema.js";
import { tagOf } from "../../schema/model/union-tag.js";
import type { TypeHome } from "./data-model.js";

/** The place of each schema as it is written, so that it is the same whoever reaches it first. */
export function placesOf({ sources }: Project): Map<Schema, TypeHome> {
  const places = new Map<Schema, TypeHome>();
  const visit = (schema: Schema, place: TypeHome): void => {
    if (!schema.origin || places.has(schema)) return;
    places.set(schema, { ...place, origin: schema.origin, description: schema.description });
    const words = wordsOf(schema);
    for (const child of childrenOf(schema)) visit(child, inside(place, words.get(child) ?? ""));
  };
  for (const home of sources) {
    for (const owner of home.definitions)
      visit(owner.schema, { home, owner, hint: owner.name, description: undefined });
  }
  return places;
}

export function inside(place: TypeHome, word: string): TypeHome {
  return { ...place, hint: within(place.hint, word), description: undefined };
}

function wordsOf(schema: Schema): Map<Schema | undefined, string> {
  const words = new Map<Schema | undefined, string>();
  for (const [key, child] of schema.properties ?? []) words.set(child, key);
  for (const child of [schema.items, ...(schema.prefixItems ?? [])]) words.set(child, "Item");
  for (const { schema: child } of schema.patternProperties ?? []) words.set(child, "Value");
  for (const branches of [schema.anyOf ?? [], schema.oneOf ?? []])
    for (const branch of branches) words.set(branch, branchWord(branch, branches));
  return words.set(schema.additionalProperties, "Value");
}

const longestTitle = 32;

/** Each branch's first position. Undefined where one branch has no rival but `null`. */
const rivalIndexes = memo((branches: readonly Schema[]) =>
  branches.filter(({ types }) => types?.join() !== "null").length < 2
    ? undefined
    : new Map([...branches.entries()].reverse().map(([index, branch]) => [branch, index])),
);

/** What tells a branch from its rivals: its tag, its type's name, its title or its number. */
export function branchWord(branch: Schema, branches: readonly Schema[]): string {
  const index = rivalIndexes(branches)?.get(branch);
  if (index === undefined) return "";
  const [tag, another] = tagOf(branches)?.values[index] ?? [];
  const words = [
    typeof tag === "string" && another === undefined ? tag : undefined,
    branch.ref?.name,
    branch.title && branch.title.length <= longestTitle ? branch.title : undefined,
  ];
  return words.find((word) => word && pascalCase(word)) ?? `Option${index + 1}`;
}

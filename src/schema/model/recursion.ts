import { componentsOf, cyclesOf, firstReached } from "../../base/components.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { compareText } from "../../base/json.js";
import { memo } from "../../base/memo.js";
import { firstFew } from "../../base/phrases.js";
import { diagnosticAt } from "../resolve/location.js";
import { type Definition, descendantsOf, inPlaceChildren, type Mutable } from "./schema.js";

const maxChain = 256;

/** The definitions that this one refers to directly. */
export const referencesOf = memo((definition: Definition): Definition[] => [
  ...new Set(descendantsOf(definition.schema).flatMap((schema) => schema.ref ?? [])),
]);

const referencesInPlace = memo((definition: Definition): Definition[] =>
  descendantsOf(definition.schema, inPlaceChildren).flatMap((schema) => schema.ref ?? []),
);

/** Gives a function that says whether a definition passes a test, or refers to one that does, however indirectly. */
export function reaching(
  definitions: readonly Definition[],
  test: (definition: Definition) => boolean,
): (definition: Definition) => boolean {
  let found: Map<Definition, true> | undefined;
  return (start) => {
    found ??= firstReached(definitions, referencesOf, (each) => test(each) || undefined);
    return found.has(start);
  };
}

/** The entries, and all that they refer to. */
export function reachedByEntries(definitions: readonly Definition[]): Set<Definition> {
  return reachedFrom(definitions.filter(({ entry }) => entry));
}

/** These definitions, and all that they refer to, however indirectly. */
export function reachedFrom(definitions: Iterable<Definition>): Set<Definition> {
  const reached = new Set(definitions);
  for (const definition of reached)
    for (const target of referencesOf(definition)) reached.add(target);
  return reached;
}

export function markRecursion(definitions: readonly Mutable<Definition>[]): void {
  for (const definition of cyclesOf<Mutable<Definition>>(definitions, referencesOf).flat()) {
    definition.recursive = true;
  }
}

/** Reports references that loop, or go on too long, without moving into the data. */
export function checkReferenceChains(
  definitions: readonly Definition[],
  report: (diagnostic: Diagnostic, culprit: Definition) => void,
): boolean {
  const place = ({ document, pointer }: Definition): string => `${document.source}#${pointer}`;
  const loops = cyclesOf(definitions, referencesInPlace);
  for (const loop of loops) {
    const members = loop.toSorted((left, right) => compareText(place(left), place(right)));
    const [first] = members;
    const culprit =
      first &&
      descendantsOf(first.schema, inPlaceChildren).find(({ ref }) => ref && loop.includes(ref));
    if (!first || !culprit) continue;
    const message = `This reference loops without consuming any data, through ${firstFew(members.map(place), 5)}.`;
    const help = members.some(({ schema }) => schema.literal?.includes("discriminator"))
      ? 'To read a parent that lists the children that extend it, add "openapi": "intent" to the config.'
      : 'A schema can refer back to itself only from inside "properties", "items" or the like.';
    report(
      diagnosticAt("error", culprit.origin ?? first, "/$ref", {
        code: "reference-loop",
        message,
        help,
      }),
      first,
    );
  }
  if (loops.length > 0) return false;

  const lengths = new Map<Definition, number>();
  for (const definition of componentsOf(definitions, referencesInPlace).flat()) {
    const length = referencesInPlace(definition).reduce(
      (most, next) => Math.max(most, (lengths.get(next) ?? 0) + 1),
      0,
    );
    lengths.set(definition, length);
    if (length <= maxChain) continue;
    const message = `References lead from here through more than ${maxChain} levels of schemas for one value.`;
    report(
      diagnosticAt("error", definition, "", {
        code: "too-deep",
        message,
        help: "Refer to the last schema directly.",
      }),
      definition,
    );
    return false;
  }
  return true;
}

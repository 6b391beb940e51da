import { type Description, describeKey, type Rules } from "./description.js";
import { conforms } from "./interpreter.js";

/** Adds to `found` the rules that apply whatever the value is, outermost first. */
export function unconditional(descriptions: readonly Description[], found: Rules[] = []): Rules[] {
  for (const description of descriptions) {
    if (typeof description === "boolean" || found.includes(description)) continue;
    found.push(description);
    if (description.allOf) unconditional(description.allOf, found);
    if (description.ref) unconditional([description.ref()], found);
  }
  return found;
}

/** The one value that `const` and `enum` leave, if there is just one. */
export function constantOf(descriptions: readonly Description[]): unknown {
  const all = unconditional(descriptions);
  const fixed = all.find((rules) => rules.const !== undefined);
  const candidates = fixed ? [fixed.const] : (all.find((rules) => rules.enum)?.enum ?? []);
  const allowed = candidates.filter((value) => descriptions.every((each) => conforms(each, value)));
  return allowed.length === 1 ? allowed[0] : undefined;
}

/** The rules that hold the nearest default, if that default suits all the descriptions. */
export function defaultSource(descriptions: readonly Description[]): Rules | undefined {
  const source = unconditional(descriptions).find((rules) => rules.default !== undefined);
  return source && descriptions.every((each) => conforms(each, source.default))
    ? source
    : undefined;
}

/** The ways in which the descriptions, or branches of them, spell a sha256. */
export function hashSpellings(descriptions: readonly Description[]): NonNullable<Rules["hash"]>[] {
  return unconditional(descriptions).flatMap(({ hash, anyOf = [], oneOf = [] }) =>
    hash ? [hash] : hashSpellings([...anyOf, ...oneOf]),
  );
}

/** The keys whose constants choose a branch of one of these rules' unions. */
export function selectorsOf(active: readonly Rules[]): (string | undefined)[] {
  return active.flatMap((rules) => [
    rules.anyOfTag?.key,
    rules.oneOfTag?.key,
    ...(rules.selectors ?? []),
  ]);
}

export function keyDescriptions(active: readonly Rules[], key: string): Description[] {
  const found = active.flatMap((rules) =>
    describeKey(rules, key).map(([, description]) => description),
  );
  return found.length > 0 ? found : active.flatMap((rules) => rules.unevaluatedProperties ?? []);
}

import { describeMember, meetsAll, membersAt, rulesFor } from "./applicable.js";
import type { Description, Rules } from "./description.js";
import { hashOf, spellHash } from "./hash-of.js";
import { isJsonObject } from "./json.js";

/** A whole number from 0 up to `count`. */
type Random = (count: number) => number;

/**
 * A valid value that grows from one of the valid samples. A change is kept only if the value stays
 * valid. `place` holds the seed and the path, so one member's value does not depend on another's.
 */
export function vary(
  descriptions: readonly Description[],
  samples: readonly unknown[],
  place: string,
): unknown {
  const random = randomFor(place);
  const fitting = samples.filter((each) => meetsAll(descriptions, each));
  let value = fitting[random(fitting.length)];
  if (value === undefined) return undefined;
  const active = rulesFor(descriptions, value);
  const adopt = (next: unknown): boolean => {
    const isValid = meetsAll(descriptions, next);
    if (isValid) value = next;
    return isValid;
  };
  const member = (key: string | number): unknown =>
    vary(describeMember(active, key), membersAt(fitting, key), `${place}/${key}`);

  if (Array.isArray(value)) {
    const length = Math.max(value.length, 1 + random(3));
    const wished = Array.from({ length }, (_, index) => member(index)).filter(
      (item) => item !== undefined,
    );
    if (adopt(wished)) return value;
    for (const [index, item] of wished.entries()) {
      const items = value as unknown[];
      adopt([...items.slice(0, index), item, ...items.slice(index + 1)]);
    }
  } else if (isJsonObject(value)) {
    const keys = new Set(fitting.flatMap((each) => (isJsonObject(each) ? Object.keys(each) : [])));
    const required = new Set(active.flatMap((rules) => rules.required ?? []));
    const wished = [...keys].map((key) => {
      const isDropped = !required.has(key) && randomFor(`${place}/${key}?`)(3) === 0;
      return [key, isDropped ? undefined : member(key)] as const;
    });
    const present = (entries: readonly (readonly [string, unknown])[]): object =>
      Object.fromEntries(entries.filter(([, each]) => each !== undefined));
    if (adopt(present(wished))) return value;
    for (const [key, each] of wished)
      adopt(present(Object.entries({ ...(value as object), [key]: each })));
  } else scalars(active, value, random).some(adopt);
  return value;
}

function randomFor(place: string): Random {
  let state = 0;
  for (const char of place) state = Math.imul(state ^ char.charCodeAt(0), 0x01000193) + 1;
  return (count) => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return Math.floor((((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32) * count);
  };
}

/** Values like this one, of which the first valid one is taken. */
function scalars(active: readonly Rules[], value: unknown, random: Random): unknown[] {
  const members = active.flatMap(
    (rules) => rules.enum ?? (rules.oneOf ?? rules.anyOf ?? []).flatMap(constantsOf),
  );
  const start = random(members.length);
  const others =
    typeof value === "string"
      ? texts(active, value, random)
      : typeof value === "number"
        ? numbers(active, value, random)
        : typeof value === "boolean"
          ? [random(2) === 0]
          : [];
  return [...members.slice(start), ...members.slice(0, start), ...others];
}

function constantsOf(branch: Description): unknown[] {
  return typeof branch === "object" && branch.const !== undefined ? [branch.const] : [];
}

function numbers(active: readonly Rules[], value: number, random: Random): number[] {
  const lows = active.map((rules) => rules.minimum ?? rules.exclusiveMinimum ?? -Infinity);
  const highs = active.map((rules) => rules.maximum ?? rules.exclusiveMaximum ?? Infinity);
  const written = active.find((rules) => rules.multipleOf)?.multipleOf;
  const step = written ?? (Number.isInteger(value) ? 1 : 0.01);
  const low = Math.max(
    ...lows,
    Math.min(0, Math.min(...highs) - 10_000 * step),
    value - 10_000 * step,
  );
  const count = Math.min((Math.min(...highs) - low) / step, 20_000) + 1;
  const draw = (): number =>
    Number(((Math.ceil(low / step) + random(count)) * step).toPrecision(15));
  return [draw(), draw(), draw()];
}

function texts(active: readonly Rules[], text: string, random: Random): string[] {
  const pick = (chars: string): string => chars.charAt(random(chars.length));
  const hash = active.find((rules) => rules.hash)?.hash;
  if (hash) return [spellHash(hashOf.text(`${random(2 ** 32)}`), hash)];
  if (/^\d{4}-\d\d-\d\d/.test(text)) {
    const moment = new Date(Date.UTC(2024, 0, 1, 0, 0, random(730 * 86_400))).toISOString();
    const length = /^.{10}T\d\d:\d\d:\d\d/.test(text) ? 19 : 10;
    return [moment.slice(0, length) + text.slice(length)];
  }
  // A UUID keeps its version and its variant.
  const hex = text.replace(/(?<![a-z])(?=[a-f]*\d)[\da-f]{4,}(?![a-z])/g, (run, at: number) => {
    const kept = text.length === 36 && (at === 14 || at === 19) ? 1 : 0;
    const alphabet = /^\d+$/.test(run) && text.length !== 36 ? "0123456789" : "0123456789abcdef";
    return run.slice(0, kept) + run.slice(kept).replace(/./g, () => pick(alphabet));
  });
  const number = 1 + random(999_999);
  const letters = (): string =>
    text.replace(/[a-z]{1,6}(?=[^a-z]*$)/i, (run) =>
      run.replace(/./g, (old) => pick(old < "a" ? "BCDFGHKLMNPRSTVZ" : "bcdfghklmnprstvz")),
    );
  return [
    hex,
    text.replace(/\d+/g, (run) =>
      run.length > 1 ? run.replace(/./g, () => pick("123456789")) : `${random(100)}`,
    ),
    text.replace(/\d/g, () => pick("123456789")),
    text.replace(/(?=@|\.[a-z]+$|$)/, `${text.includes(" ") ? " " : "-"}${number}`),
    `${text}${number}`,
    letters(),
    letters(),
  ].filter((each) => each !== text);
}

import { describeMember, meetsAll, membersAt, rulesFor } from "./applicable.js";
import type { Description } from "./description.js";
import type { Plan } from "./draw.js";
import { explain } from "./explain.js";
import { unconditional } from "./fillable.js";
import {
  depthIssue,
  hasOwn,
  isJsonObject,
  isRecord,
  type JsonObject,
  maxDepth,
  setKey,
} from "./json.js";
import { findJsonFault } from "./json-fault.js";
import { pointerKeys } from "./pointer.js";
import { SchemaError } from "./schema-error.js";
import { sealDigests } from "./seal-digests.js";
import { branchesFor, drawValid, plansAt, smallValuesOf } from "./seeded.js";

/**
 * Changes to a `T`, at every depth. An object changes the keys that it has, and `undefined` removes
 * one. An array takes the old one's place, and `{ 2: … }` changes a single item.
 */
export type Overrides<T> = T extends readonly unknown[]
  ? number extends T["length"]
    ? readonly Overrides<T[number]>[] | ItemOverrides<T[number]>
    : { readonly [K in keyof T & `${number}`]?: Overrides<T[K]> } & {
        readonly length?: T["length"];
      }
  : T extends object
    ? { readonly [K in keyof T]?: Overrides<T[K]> | Removal<T, K> }
    : T;

interface ItemOverrides<Item> {
  readonly [index: number]: Overrides<Item>;
  /** Or a string would pass for a list of strings. */
  readonly length?: never;
}

type Removal<T, K extends keyof T> = Record<never, never> extends Pick<T, K> ? undefined : never;

export interface SampleOptions {
  /** Each seed gives its own value, and the same one each time. Without one, the value is minimal. */
  readonly seed?: number | undefined;
}

/** Unions inside unions multiply the samples to try, so the search has an end. */
const maxTrials = 2000;
/** An index further past the end of an array is taken for a mistake. */
const longestGap = 10_000;

/** A checked value, made of the overrides and of the valid `samples`, or of what a seed draws. */
export function sample<T>(
  description: Description,
  guard: (value: unknown) => value is T,
  samples: readonly unknown[],
  plan: Plan,
  overrides: unknown,
  { seed }: SampleOptions = {},
): T {
  const faultyPaths = (value: unknown): string[] =>
    guard(value) ? [] : explain(description, value).map(({ path }) => path);
  const drawn = seed === undefined ? undefined : drawValid(plan, seed, faultyPaths);
  const base = drawn === undefined ? samples[0] : drawn;
  let merged = overrides === undefined ? base : overrides;
  if (isRecord(base) && isRecord(overrides)) merged = { ...base, ...overrides };
  // when: nested
  if (overrides !== undefined) {
    const root = { descriptions: [description], base, samples, plans: [plan], depth: 0 };
    merged = override(root, overrides, { trials: maxTrials, root });
  }
  const fault = findJsonFault(merged);
  if (fault) throw new SchemaError([fault]);
  // The copy shares nothing with the samples or the overrides.
  const value: unknown = JSON.parse(JSON.stringify(merged));
  // when: selfDigests
  sealDigests([description], value, (path) => isOverridden(overrides, path));
  if (guard(value)) return value;
  throw new SchemaError(explain(description, value));
}

interface Overridden {
  readonly descriptions: readonly Description[];
  /** What is there now, if anything is. */
  readonly base: unknown;
  /** What the samples have there. */
  readonly samples: readonly unknown[];
  /** What seeds draw from there. These have the branches that the samples lack. */
  readonly plans: readonly Plan[];
  readonly depth: number;
}

interface Search {
  trials: number;
  readonly root: Overridden;
}

/** Tries the present value, then the changes alone, then each sample, then a value of each branch. */
function override(place: Overridden, changes: unknown, search: Search): unknown {
  const isPlain = isRecord(changes);
  if (!isPlain && !Array.isArray(changes)) return changes;
  if (place.depth > maxDepth) throw new SchemaError([depthIssue("")]);
  const { base, samples, descriptions } = place;
  const starts = [...new Set([base, ...samples])].filter(
    (each) => typeof each === "object" && each,
  );
  const hasBase = starts[0] === base || (isPlain && Array.isArray(starts[0]));
  starts.splice(hasBase ? 1 : 0, 0, undefined);

  const plans = branchesFor(place.plans, changes as JsonObject);
  const results: unknown[] = [];
  const known = starts.length;
  for (const [index, start] of starts.entries()) {
    const result = merge({ ...place, plans, base: start }, changes as JsonObject, search);
    if (meetsAll(descriptions, result)) return result;
    if (start !== undefined || known === 1) results.push(result);
    if (--search.trials < 0) return results[0] ?? result;
    // An array takes the old one's place, so no other start would help it.
    if (isPlain && index === known - 1)
      starts.push(...smallValuesOf(plans, "").filter((each) => typeof each === "object" && each));
  }
  return results[0];
}

function merge(place: Overridden, changes: JsonObject, search: Search): unknown {
  const { base, samples, depth } = place;
  const active = rulesFor(place.descriptions, base ?? changes);
  const changed = (key: string | number, old: unknown, change: unknown): unknown => {
    const descriptions = describeMember(active, key);
    const starts = membersAt(samples, key);
    // when: maps
    // A new key of a map can start from its siblings.
    if (
      typeof key === "string" &&
      descriptions.some((each) => each !== true) &&
      !active.some(({ properties }) => properties && hasOwn(properties, key))
    )
      starts.push(
        ...samples
          .filter(isJsonObject)
          .flatMap(Object.values)
          .filter((each) => meetsAll(descriptions, each)),
      );
    // when: recursive
    // A value inside its own type can start from the whole.
    if (unconditional(descriptions).some((rules) => search.root.descriptions.includes(rules)))
      starts.push(...search.root.samples);
    const plans = plansAt(place.plans, key);
    const member = { descriptions, samples: starts, plans, base: old, depth: depth + 1 };
    return override(member, change, search);
  };
  if (Array.isArray(changes)) return changes.map((item, index) => changed(index, undefined, item));

  const entries = Object.entries(changes);
  if (Array.isArray(base) && entries.every(([key]) => /^\d+$/.test(key))) {
    const items = [...base];
    for (const [key, change] of entries) items[+key] = changed(+key, base[+key], change);
    return withGapsFilled(items, base.length, place);
  }
  const result: JsonObject = isJsonObject(base) ? { ...base } : {};
  for (const [key, change] of entries) {
    if (change === undefined) delete result[key];
    else setKey(result, key, changed(key, hasOwn(result, key) ? result[key] : undefined, change));
  }
  return result;
}

/** Fills what an index past the array's `end` skipped, with items that differ where it can. */
function withGapsFilled(items: unknown[], end: number, place: Overridden): unknown[] {
  if (items.length > end + longestGap) {
    const message = `the index ${items.length - 1} is too far past the end of an array of ${end}`;
    throw new SchemaError([{ path: "", keyword: "limit", message }]);
  }
  const active = rulesFor(place.descriptions, place.base);
  const taken = new Set<string>();
  for (let index = end; index < items.length; index++) {
    if (index in items) continue;
    if (taken.size === 0)
      for (const item of Object.values(items))
        if (!findJsonFault(item)) taken.add(JSON.stringify(item));
    const fitting = [
      ...membersAt(place.samples, index),
      ...smallValuesOf(plansAt(place.plans, index), `${index}`),
    ].filter((each) => each !== undefined && meetsAll(describeMember(active, index), each));
    items[index] = fitting.find((each) => !taken.has(JSON.stringify(each))) ?? fitting[0] ?? null;
    taken.add(JSON.stringify(items[index]));
  }
  return items;
}

function isOverridden(overrides: unknown, path: string): boolean {
  let holder = overrides;
  for (const key of pointerKeys(path)) {
    if (typeof holder !== "object" || holder === null || !hasOwn(holder, key)) return false;
    holder = (holder as JsonObject)[key];
  }
  return true;
}

import { Budget } from "../../base/budget.js";
import { sortedJson } from "../../base/json.js";
import { Kind, type Kinds } from "../../base/kinds.js";
import { memo } from "../../base/memo.js";
import { accepts } from "../../schema/model/describe.js";
import { anything, type Schema } from "../../schema/model/schema.js";
import { tagOf } from "../../schema/model/union-tag.js";
import { liveKinds } from "./emptiness.js";
import { othersInGroups } from "./groups.js";
import { tighterBound } from "./merge-rules.js";
import {
  free,
  type ObjectRules,
  type Shape,
  type Sized,
  schemaForIndex,
  schemaForKey,
} from "./shape.js";
import { resolve, shapeOf } from "./simplify.js";

/** What is already certain of a value. */
export interface Facts {
  readonly kinds: Kinds;
  /** Keys that it has, if it is an object. */
  readonly keys: ReadonlySet<string>;
}

export const noFacts: Facts = { kinds: Kind.all, keys: new Set() };

export function factsOf(shape: Shape): Facts {
  return { kinds: shape.kinds, keys: shape.object.required };
}

/** A shape without its choices and negations: what may be assumed while judging one of those. */
export function rulesAlone(shape: Shape): Shape {
  // They go before the references are merged, or they would filter a referenced list of values.
  const alone = { source: anything, choices: free.choices, nots: free.nots };
  return { ...resolve({ ...shape, ...alone }), ...alone };
}

/** Whether no value of which the facts hold meets both resolved shapes. It may miss some cases. */
export function areDisjoint(left: Shape, right: Shape, facts = noFacts, depth = 3): boolean {
  let kinds = liveKinds(left) & liveKinds(right) & facts.kinds;
  if (kinds === 0) return true;
  if (left.values && right.values)
    return !left.values.some((value) => textsOf(right).has(sortedJson(value)));
  if (left.values) return !left.values.some((value) => accepts(right.source, value));
  if (right.values) return areDisjoint(right, left, facts, depth);

  const min = tighterBound(left.number.min, right.number.min, 1);
  const max = tighterBound(left.number.max, right.number.max, -1);
  if (min.value > max.value || (min.value === max.value && (min.exclusive || max.exclusive)))
    kinds &= ~Kind.number;
  if (sizesApart(left.string, right.string)) kinds &= ~Kind.string;
  if (kinds & Kind.array) {
    const positions = Math.min(
      Math.max(left.array.min, right.array.min),
      Math.max(left.array.prefix.length, right.array.prefix.length) + 1,
    );
    const differsAt = (_: unknown, index: number): boolean =>
      areMembersApart(schemaForIndex(left.array, index), schemaForIndex(right.array, index), depth);
    if (sizesApart(left.array, right.array) || Array.from({ length: positions }).some(differsAt))
      kinds &= ~Kind.array;
  }
  if (kinds & Kind.object && areObjectsApart(left.object, right.object, facts, depth))
    kinds &= ~Kind.object;
  if (kinds === 0) return true;
  const known = { kinds, keys: facts.keys };
  return (
    depth > 1 &&
    (isApartByChoice(left, right, known, depth) || isApartByChoice(right, left, known, depth))
  );
}

function areMembersApart(one: Schema, other: Schema, depth: number): boolean {
  return depth > 0 && areDisjoint(shapeOf(one), shapeOf(other), noFacts, depth - 1);
}

/** By their sizes, or by the values of a key that is sure to be there. */
function areObjectsApart(
  left: ObjectRules,
  right: ObjectRules,
  facts: Facts,
  depth: number,
): boolean {
  if (left === free.object && right === free.object) return false;
  if (sizesApart(left, right)) return true;
  if (depth <= 0) return false;
  const differsAt = (key: string): boolean =>
    areMembersApart(schemaForKey(left, key), schemaForKey(right, key), depth);
  for (const key of left.required) if (differsAt(key)) return true;
  for (const key of right.required) if (!left.required.has(key) && differsAt(key)) return true;
  for (const key of facts.keys)
    if (!left.required.has(key) && !right.required.has(key) && differsAt(key)) return true;
  return false;
}

/** Whether every branch of one of the shape's unions is disjoint from the other shape. */
function isApartByChoice(shape: Shape, other: Shape, facts: Facts, depth: number): boolean {
  if (shape.choices.length === 0) return false;
  const known = { ...facts, keys: new Set([...facts.keys, ...shape.object.required]) };
  return shape.choices.some(
    (choice) =>
      choice.kind !== "if" &&
      choice.branches.every((branch) => areDisjoint(shapeOf(branch), other, known, depth - 1)),
  );
}

const textsOf = memo(({ values = [] }: Shape) => new Set(values.map(sortedJson)));

function sizesApart(left: Sized, right: Sized): boolean {
  return left.min > right.max || right.min > left.max;
}

/** For comparing the branches of one union. A pair that overlaps costs more, since it is kept. */
const stepsPerUnion = 200_000;
const stepsPerOverlap = 100;

const knownOverlaps = memo((_: readonly Schema[]) => new Map<string, Schema[][]>());

/**
 * For each branch, the other branches that a value meeting it might meet too. Where they are too
 * many to work out, it is taken to overlap all of them, and they are given in groups.
 */
export function overlapsOf(branches: readonly Schema[], facts: Facts): Schema[][] {
  const key = JSON.stringify([facts.kinds, ...facts.keys]);
  const overlaps = knownOverlaps(branches).get(key) ?? compareBranches(branches, facts);
  knownOverlaps(branches).set(key, overlaps);
  return overlaps;
}

function compareBranches(branches: readonly Schema[], facts: Facts): Schema[][] {
  const budget = new Budget(stepsPerUnion);
  const shapes = branches.map(shapeOf);
  const overlaps = branches.map((): Schema[] => []);
  for (const [one, other] of candidatePairs(branches, facts)) {
    const isApart = areDisjoint(shapes[one] ?? free, shapes[other] ?? free, facts);
    if (!budget.allows(isApart ? 1 : stepsPerOverlap)) return othersInGroups(branches);
    if (isApart) continue;
    overlaps[one]?.push(...branches.slice(other, other + 1));
    overlaps[other]?.push(...branches.slice(one, one + 1));
  }
  return overlaps;
}

/** Pairs that a tag keeps apart are skipped, which keeps a large tagged union linear. */
function* candidatePairs(branches: readonly Schema[], facts: Facts): Iterable<[number, number]> {
  const tag = tagOf(branches);
  const isTagged = (branch: Schema, index: number): boolean => {
    const { kinds, object } = shapeOf(branch);
    const hasTag = tag !== undefined && (facts.keys.has(tag.key) || object.required.has(tag.key));
    return hasTag && (kinds & facts.kinds) === Kind.object && tag.values[index] !== null;
  };
  const byValue = new Map<unknown, number[]>();
  const untagged: number[] = [];
  for (const [index, branch] of branches.entries()) {
    const values = isTagged(branch, index) ? (tag?.values[index] ?? []) : undefined;
    const earlier = values
      ? new Set([...untagged, ...values.flatMap((value) => byValue.get(value) ?? [])])
      : branches.slice(0, index).keys();
    for (const other of earlier) yield [other, index];
    if (!values) untagged.push(index);
    for (const value of values ?? []) byValue.set(value, [...(byValue.get(value) ?? []), index]);
  }
}

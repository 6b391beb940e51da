import type { Spend } from "../../base/budget.js";
import type { Json } from "../../base/json.js";
import { Kind, type Kinds, kindOf } from "../../base/kinds.js";
import { conjunctsOf, type Schema } from "../../schema/model/schema.js";
import { demandOf, demandsOfKind } from "../simplify/demands.js";
import { liveKinds } from "../simplify/emptiness.js";
import type { Shape } from "../simplify/shape.js";
import { findArray } from "./arrays.js";
import type { Chooser } from "./chooser.js";
import { forksOf } from "./forks.js";
import { findNumber } from "./numbers.js";
import { findObject } from "./objects.js";
import { anyCase, empty, found, type Outcome, type Solve } from "./outcome.js";
import { costOfChecking, costOfCopying, costOfSharing, costOfTrying } from "./sizes.js";
import { findText } from "./strings.js";

const mostForksWeighed = 12;
const dearestTrial = 1000;
const wideChoices = 4;
const noValues: ReadonlySet<Json> = new Set();

/**
 * Looks for a value of a resolved shape, leaving its members to `solve`. It takes a value that meets
 * the plain rules, and splits only a fork that this value fails, so forks that have no bearing on
 * the answer are never multiplied out.
 */
export function search(shape: Shape, chooser: Chooser, solve: Solve, spend: Spend): Outcome {
  const searchIn = (part: Shape): Outcome => search(part, chooser, solve, spend);
  spend(1 + costOfCopying(shape, 1));
  if (isContradictory(shape)) return empty;
  const chosen = chooser.given(shape) ?? (shape.values && chooser.member(shape.values));
  if (chosen !== undefined) return found(chosen);
  const branches = chooser.branches(shape);
  if (branches) {
    spend(costOfCopying(shape, branches.length));
    return anyCase(branches, searchIn);
  }

  const live = liveKinds(shape);
  const candidate = anyCase(chooser.kinds(shape), (kinds) =>
    kinds & live ? meetRules(shape, kinds & live, chooser, solve, spend) : empty,
  );
  if (candidate.kind === "empty" || shape.choices.length + shape.nots.length === 0)
    return candidate;
  const forks = forksOf(shape, spend);
  const costOf = (value: Json): number =>
    costOfTrying(shape) + forks.length * costOfChecking(value);
  const value = candidate.kind === "found" ? candidate.value : undefined;
  // Splitting a fork costs less than trying a very large value on it.
  const isTried = value !== undefined && costOf(value) <= dearestTrial;
  if (isTried) spend(costOf(value) + costOfSharing(shape));
  const open = isTried ? forks.filter((fork) => !fork.isMetBy(value)) : forks;
  // The candidate may meet a negation only by failing a choice. Where the choices are wide, the
  // negation is weighed too, since it may rule out most of their branches at once.
  const [latest] = forks;
  const failsOnlyChoices = open.length > 0 && !open.some((fork) => fork.isNegation);
  const isHidden = latest?.isNegation && failsOnlyChoices && costOfTrying(shape) >= wideChoices;
  let narrowest: Shape[] | undefined;
  for (const fork of [...(isHidden ? [latest] : []), ...open.slice(0, mostForksWeighed)]) {
    const parts = fork.split(value).filter((part) => !isContradictory(part));
    if (parts.length < (narrowest?.length ?? Infinity)) narrowest = parts;
    if (parts.length <= 1) break;
  }
  if (!narrowest) return candidate;
  // A part that keeps the candidate's kind changes it the least.
  const changesKind = ({ kinds }: Shape): number =>
    Number(value !== undefined && !(kinds & kindOf(value)));
  return anyCase(
    narrowest.sort((left, right) => changesKind(left) - changesKind(right)),
    searchIn,
  );
}

/** Whether a schema both includes and negates one and the same subschema. */
export function negatesItself(schema: Schema, further: readonly Schema[] = []): boolean {
  if (!schema.allOf && !schema.ref && further.length === 0) return false;
  const parts = conjunctsOf(schema);
  const negated = [...further];
  for (const { not } of parts) if (not) negated.push(not);
  if (negated.length === 0) return false;
  const conjuncts = new Set(parts);
  return negated.some((each) => conjuncts.has(each));
}

function isContradictory(shape: Shape): boolean {
  return negatesItself(shape.source, shape.nots) || (liveKinds(shape) & Kind.json) === 0;
}

/** A value of one kind that meets the shape's rules and demands, whatever its forks say. */
function meetRules(
  shape: Shape,
  kinds: Kinds,
  chooser: Chooser,
  solve: Solve,
  spend: Spend,
): Outcome {
  const demands = shape.nots.map(demandOf).filter((demand) => demand !== undefined);
  const excluded: ReadonlySet<Json> =
    demands.length > 0
      ? new Set(demandsOfKind(demands, "not-values").flatMap((it) => it.values))
      : noValues;
  switch (kinds) {
    case Kind.null:
    case Kind.boolean:
      return anyCase(kinds === Kind.null ? [null] : chooser.booleans(), (value) =>
        excluded.has(value) ? empty : found(value),
      );
    case Kind.string:
      return findText(shape, demands, excluded, chooser, spend);
    case Kind.array:
      return findArray(shape.array, demands, chooser, solve);
    case Kind.object:
      return findObject(shape.object, demands, chooser, solve);
    default:
      return findNumber(shape, kinds, demands, excluded, chooser);
  }
}

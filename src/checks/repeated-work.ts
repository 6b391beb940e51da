import { componentsOf } from "../base/components.js";
import { type JsonKind, jsonKinds, Kind } from "../base/kinds.js";
import { memo } from "../base/memo.js";
import type { Branch, Check } from "./check.js";
import { bottomUp, mapChildren, type Role } from "./rewrite.js";

/** A guard that leads to no more calls than this on any one part of a value just makes them. */
const mostCalls = 256;
/** The same for the tests that are written out in one guard. */
const mostTests = 1024;

/**
 * The guards that must remember their verdicts. Work multiplies only at a fork, where two routes
 * lead to one part of a value. A fork that remembers is run a bounded number of times for each
 * part, so marking every fork that recursion or other forks can multiply keeps a check polynomial.
 */
export function guardsThatRemember(checks: readonly Check[]): Set<number> {
  const checkOf = (guard: number): Check => checks[guard] as Check;
  const callees = checks.map(calleesOf);
  const remembering = new Set<number>();
  /** The guards that lead to a recursion. */
  const deep = new Set<number>();
  const [forks, multiplied] = [new Set<number>(), new Set<number>()];
  const calls = checks.map(() => 1);

  for (const component of componentsOf(checks.keys(), (guard) => callees[guard] ?? [])) {
    const own = new Set(component);
    const targets = component.flatMap((guard) => callees[guard] ?? []);
    const isRecursive = targets.some((target) => own.has(target));
    if (isRecursive || targets.some((target) => deep.has(target)))
      for (const guard of component) deep.add(guard);

    const callsIn = routeCounter((guard) => calls[guard] ?? 1);
    const deepRoutes = routeCounter((guard) => Number(deep.has(guard)));
    const forkingRoutes = routeCounter((guard) => Number((calls[guard] ?? 1) > 1));
    let most = 1;
    for (const guard of component) {
      const check = checkOf(guard);
      most = Math.max(most, callsIn(check));
      if (isRecursive && deepRoutes(check) > 1) remembering.add(guard);
      if (forkingRoutes(check) <= 1) continue;
      forks.add(guard);
      if (callsIn(check) > mostCalls) multiplied.add(guard);
    }
    for (const guard of component) calls[guard] = most;
  }
  // The forks below one that is multiplied remember too, or each of its runs would make all their calls.
  for (const guard of multiplied) {
    if (forks.has(guard)) remembering.add(guard);
    for (const callee of callees[guard] ?? []) multiplied.add(callee);
  }
  return remembering;
}

/**
 * Marks the same within one guard. Restating an `unevaluated…` keyword tests a branch, a condition
 * or a `contains` a second time, so the work doubles with each such keyword inside another.
 */
export function withRememberingBranches(checks: readonly Check[]): Check[] {
  const testsIn = routeCounter(() => 1, 1);
  const isCostly = (check: Check): boolean => testsIn(check) > mostTests;
  const mark = (branch: Branch): Branch =>
    isCostly(branch.check) ? { ...branch, remembers: true } : branch;
  // Only a branch can remember, so a member's check becomes a union of one.
  const markMember = (check: Check, role: Role): Check =>
    role === "member" && isCostly(check)
      ? { op: "any", keyword: "anyOf", branches: [mark({ id: 0, label: "member", check })] }
      : check;
  return checks.map(
    bottomUp((check) => {
      if (!isCostly(check)) return check;
      return check.op === "any" || check.op === "one"
        ? { ...check, branches: check.branches.map(mark) }
        : mapChildren(check, markMember);
    }),
  );
}

export function calleesOf(root: Check): number[] {
  return [...new Set(partsOf(root).flatMap((part) => (part.op === "call" ? part.guard : [])))];
}

export function hasRememberingBranch(root: Check): boolean {
  return partsOf(root).some(
    (part) => "branches" in part && part.branches.some((it) => it.remembers),
  );
}

function partsOf(root: Check): Check[] {
  const parts = new Set([root]);
  const add = (child: Check): Check => {
    parts.add(child);
    return child;
  };
  for (const part of parts) mapChildren(part, add);
  return [...parts];
}

/**
 * Bounds the calls that a check makes on the way to any one part of a value, each by its weight.
 * Where `least` is 1, any other test counts too.
 */
function routeCounter(weightOf: (guard: number) => number, least = 0): (check: Check) => number {
  const known = memo((_: Check): Partial<Record<JsonKind, number>> => ({}));
  const ofAny = (check: Check): number => highest(jsonKinds.map((kind) => ofKind(check, kind)));
  const ofKind = (check: Check, kind: JsonKind): number => {
    if (check.op === "pass" || check.op === "fail") return least;
    const counts = known(check);
    counts[kind] ??= Math.max(least, count(check, kind));
    return counts[kind];
  };

  function count(check: Check, kind: JsonKind): number {
    const same = (child: Check): number => ofKind(child, kind);
    switch (check.op) {
      case "call":
        return check.implies.kinds & Kind[kind] ? weightOf(check.guard) : 0;
      case "kind":
        return same(check.cases[kind] ?? check.otherwise);
      case "all":
        return total(check.checks.map(same));
      case "any":
      case "one":
        return total(check.branches.map((branch) => same(branch.check)));
      case "not":
        return same(check.check);
      case "if":
        return same(check.test) + Math.max(same(check.then), same(check.else));
      case "switch":
        return highest([check.otherwise, ...check.arms.map((arm) => arm.check)].map(same));
      case "items":
        return (
          highest([...check.prefix, check.rest].map(ofAny)) +
          total(check.contains.map((each) => ofAny(each.check)))
        );
      case "members": {
        const byGroup = check.groups.map(({ entries, otherwise }) =>
          Math.max(total(entries.map((entry) => ofAny(entry.check))), ofAny(otherwise)),
        );
        const named = check.properties.map((property) => ofAny(property.check));
        return highest([
          ...named,
          total(byGroup) + ofAny(check.others),
          ofKind(check.names, "string"),
        ]);
      }
      default:
        return 0;
    }
  }
  return ofAny;
}

function total(counts: readonly number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

function highest(counts: readonly number[]): number {
  return counts.reduce((most, count) => Math.max(most, count), 0);
}

import { jsonKinds } from "../base/kinds.js";
import type { Check, KindCheck } from "./check.js";

/** What a check's child is about: the same value, one of its items or values, or one of its keys. */
export type Role = "same" | "member" | "key";

/** The check with each of its children replaced. It is the same object if none changed. */
export function mapChildren(check: Check, map: (child: Check, role: Role) => Check): Check {
  let hasChanged = false;
  const mapAs =
    (role: Role) =>
    (child: Check): Check => {
      const result = map(child, role);
      hasChanged ||= result !== child;
      return result;
    };
  const parts = mappedParts(check, mapAs("same"), mapAs("member"), mapAs("key"));
  return hasChanged ? ({ ...check, ...parts } as Check) : check;
}

type Mapper = (child: Check) => Check;

function inside<Holder extends { readonly check: Check }>(
  holders: readonly Holder[],
  map: Mapper,
): Holder[] {
  return holders.map((holder) => {
    const check = map(holder.check);
    return check === holder.check ? holder : { ...holder, check };
  });
}

/** The fields of a check that hold its children, with those replaced. */
function mappedParts(check: Check, same: Mapper, member: Mapper, key: Mapper): Partial<Check> {
  switch (check.op) {
    case "kind":
      return { cases: mapCases(check, same), otherwise: same(check.otherwise) };
    case "all":
      return { checks: check.checks.map(same) };
    case "any":
    case "one":
      return { branches: inside(check.branches, same) };
    case "not":
      return { check: same(check.check) };
    case "if":
      return { test: same(check.test), then: same(check.then), else: same(check.else) };
    case "switch":
      return { arms: inside(check.arms, same), otherwise: same(check.otherwise) };
    case "items":
      return {
        prefix: check.prefix.map(member),
        rest: member(check.rest),
        contains: inside(check.contains, member),
      };
    case "members":
      return {
        properties: inside(check.properties, member),
        groups: check.groups.map(({ entries, otherwise }) => ({
          entries: entries.map((entry) => ({ when: key(entry.when), check: member(entry.check) })),
          otherwise: member(otherwise),
        })),
        others: member(check.others),
        names: key(check.names),
      };
    case "pass":
    case "fail":
    case "equals":
    case "call":
    case "length":
    case "pattern":
    case "format":
    case "compare":
    case "integer":
    case "multiple":
      return {};
  }
}

/** The cases, each replaced by what `map` gives, or left out where it gives nothing. */
export function mapCases(
  { cases }: KindCheck,
  map: (check: Check, kind: (typeof jsonKinds)[number]) => Check | undefined,
): KindCheck["cases"] {
  const mapped: Partial<Record<(typeof jsonKinds)[number], Check>> = {};
  for (const kind of jsonKinds) {
    const written = cases[kind];
    const result = written && map(written, kind);
    if (result) mapped[kind] = result;
  }
  return mapped;
}

/** A rewriter that applies a rule to every check but the constants, children first. Shared parts stay shared. */
export function bottomUp(rule: (check: Check) => Check): (check: Check) => Check {
  const results = new Map<Check, Check>();
  const rewrite = (check: Check): Check => {
    if (check.op === "pass" || check.op === "fail") return check;
    let result = results.get(check);
    if (!result) {
      result = rule(mapChildren(check, rewrite));
      results.set(check, result);
    }
    return result;
  };
  return rewrite;
}

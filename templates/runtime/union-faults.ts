import type { Rules, Tag } from "./description.js";
import { type Fault, leadingFaults } from "./fault.js";
import { childPointer } from "./pointer.js";

/** The fault of a value at a union's tag that no branch allows. */
export function unknownTag(rules: Rules, tag: Tag, value: unknown, path: string): Fault {
  const details = [...new Set(tag.values.flat())];
  const keyword = tag.values.some((values) => values !== null && values.length > 1)
    ? "enum"
    : "const";
  const at = childPointer(path, tag.key);
  return { path: at, keyword, rules, value, details, chosenBy: at };
}

/** Of the faults of each failed branch, those of the branch that the data's author meant. */
export function intendedFaults(
  branches: readonly (readonly Fault[])[],
  tag: Tag | undefined,
  path: string,
): readonly Fault[] {
  const outcomes = branches.map(leadingFaults);
  const here = (faults: readonly Fault[]): Fault | undefined =>
    faults.find((fault) => fault.path === path);
  const ofType = outcomes.filter((faults) => !isOtherType(here(faults)));
  const candidates = ofType.length > 0 ? ofType : outcomes;

  if (tag && candidates.length > 1) {
    const tagPath = childPointer(path, tag.key);
    const missing = candidates.map((faults) =>
      faults.find((fault) => fault.path === tagPath && fault.keyword === "required"),
    );
    if (missing[0] && missing.every(Boolean)) return [missing[0]];
  }

  const best = candidates.reduce((fewest, faults) =>
    faults.length < fewest.length ? faults : fewest,
  );
  const fault = here(best);
  if (!fault || !isChoice(fault)) return best;
  // "expected string or null" helps more than the first branch's "expected string".
  const rivals = (ofType.length > 0 ? ofType : outcomes).map(here);
  const alike = rivals.filter(
    (rival) => rival && isChoice(rival) && isType(rival) === isType(fault),
  );
  return [
    { ...fault, details: [...new Set(alike.flatMap((rival) => (rival ? allowedBy(rival) : [])))] },
  ];
}

function isType(fault: Fault): boolean {
  return fault.keyword === "type";
}

function isChoice(fault: Fault): boolean {
  return isType(fault) || fault.keyword === "const" || fault.keyword === "enum";
}

function isOtherType(fault: Fault | undefined): boolean {
  if (!fault) return false;
  if (fault.keyword === "anyOf" || (fault.keyword === "oneOf" && !fault.details)) return true;
  if (!isChoice(fault)) return false;
  if (isType(fault))
    return !(typeof fault.value === "number" && allowedBy(fault).includes("integer"));
  return !allowedBy(fault).some((allowed) => jsonType(allowed) === jsonType(fault.value));
}

function jsonType(value: unknown): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** The types or values that a `type`, `const` or `enum` fault wanted. */
export function allowedBy({ keyword, rules, details }: Fault): readonly unknown[] {
  if (details) return details;
  return keyword === "type"
    ? [rules.type].flat()
    : keyword === "enum"
      ? (rules.enum ?? [])
      : [rules.const];
}

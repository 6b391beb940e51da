import type { Rules } from "./description.js";

/** An issue before it is put into words. */
export interface Fault {
  readonly path: string;
  readonly keyword: string;
  /** The rules that hold the keyword. */
  readonly rules: Rules;
  readonly value: unknown;
  /** What the message needs beyond the keyword's own value: keys, branches, allowed values or types. */
  readonly details?: readonly unknown[];
  /** The tag that chose the branch this fault is from. A fault at that path silences this one. */
  readonly chosenBy?: string;
}

const leadingKeywords = ["type", "const", "enum"];

function outranks(fault: Fault, other: Fault): boolean {
  const rank = ({ keyword }: Fault): string =>
    leadingKeywords.includes(keyword) ? String(leadingKeywords.indexOf(keyword)) : keyword;
  return rank(fault) < rank(other);
}

/** Keeps the one fault per path that a reader needs, in the order in which the paths were met. */
export function leadingFaults(faults: readonly Fault[]): Fault[] {
  const faultyTags = new Set(
    faults.filter((fault) => fault.chosenBy !== fault.path).map(({ path }) => path),
  );
  const byPath = new Map<string, Fault>();
  for (const fault of faults) {
    if (fault.chosenBy !== undefined && faultyTags.has(fault.chosenBy)) continue;
    const earlier = byPath.get(fault.path);
    if (!earlier || outranks(fault, earlier)) byPath.set(fault.path, fault);
  }
  // Two unions can each blame the other's tag.
  return byPath.size > 0 ? [...byPath.values()] : faults.slice(0, 1);
}

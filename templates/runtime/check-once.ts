type Check = (value: unknown, depth: number) => boolean;

/** Above this level, checking a value several times is cheaper than remembering it. */
export const shallowDepth = 8;

let verdicts: Map<Check, Map<unknown, boolean>> | undefined;

/**
 * Runs a check at most once for each array or object below the outermost call. Without that,
 * branches that recurse into the same member would take exponential time on deep data.
 */
export function checkOnce(check: Check, value: unknown, depth: number): boolean {
  if (typeof value !== "object") return check(value, depth);
  const isOutermost = verdicts === undefined;
  verdicts ??= new Map();
  const known = verdicts.get(check) ?? new Map<unknown, boolean>();
  verdicts.set(check, known);
  try {
    const verdict = known.get(value) ?? check(value, depth);
    known.set(value, verdict);
    return verdict;
  } finally {
    if (isOutermost) verdicts = undefined;
  }
}

import type { JsonPrimitive } from "../../../base/json.js";
import { type Code, code, join } from "../code/code.js";
import { jsonLiteral } from "../code/escape.js";
import { block, indent } from "../code/layout.js";

export interface Arm {
  readonly values: readonly JsonPrimitive[];
  readonly body: Code;
}

/** V8 compares a string with each case in turn. From this many cases, it pays to go by length first. */
const fewestToSplit = 24;
const smallestPart = 8;

export function isWide(arms: readonly Arm[]): boolean {
  return arms.reduce((sum, { values }) => sum + values.length, 0) >= fewestToSplit;
}

export function switchOn(subject: Code, arms: readonly Arm[], fallback: Code | undefined): Code {
  const cases = arms.flatMap(({ values, body }) => [
    ...values.map((value) => `case ${jsonLiteral(value)}:`),
    indent(body),
  ]);
  const last = fallback === undefined ? [] : ["default:", indent(fallback)];
  return block(code`switch (${subject})`, [...cases, ...last]);
}

/** One `switch` for each range of lengths. `length` is the subject's, or 0 if that is no string. */
export function switchByLength(
  subject: Code,
  length: Code,
  arms: readonly Arm[],
  fallback: Code | undefined,
): Code {
  const limits = limitsOf(arms.flatMap(({ values }) => values.map(lengthOf)));
  if (limits.length === 0) return switchOn(subject, arms, fallback);
  const parts = [...limits, Infinity].map((limit, index) => {
    const isInPart = (value: JsonPrimitive): boolean =>
      lengthOf(value) > (limits[index - 1] ?? -1) && lengthOf(value) <= limit;
    const own = arms
      .map(({ values, body }) => ({ values: values.filter(isInPart), body }))
      .filter(({ values }) => values.length > 0);
    const head = limit === Infinity ? "" : code`if (${length} <= ${limit})`;
    return block(head, [switchOn(subject, own, fallback)]);
  });
  return join(parts, " else ");
}

function lengthOf(value: JsonPrimitive): number {
  return typeof value === "string" ? value.length : 0;
}

/** The greatest length of each part but the last. A value then meets about as many `if`s as cases. */
function limitsOf(lengths: readonly number[]): number[] {
  const sorted = lengths.toSorted((left, right) => left - right);
  const size = Math.max(smallestPart, Math.sqrt(sorted.length));
  const limits: number[] = [];
  let start = 0;
  for (const [index, length] of sorted.entries()) {
    const end = index + 1;
    if (end - start < size || sorted.length - end < size / 2 || sorted[end] === length) continue;
    limits.push(length);
    start = end;
  }
  return limits;
}

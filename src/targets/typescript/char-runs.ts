import { memo } from "../../base/memo.js";
import {
  type CharRange,
  type CharSet,
  includes,
  wordChars,
} from "../../schema/patterns/char-set.js";
import { termOf } from "../../schema/patterns/parse.js";
import { itemsOf } from "../../schema/patterns/term.js";

/** From `min` to `max` characters of one ASCII class. */
export interface Run {
  readonly set: CharSet;
  readonly min: number;
  readonly max: number;
}

const ascii: CharSet = [[0, 0x7f]];
/** V8 tests a class of this many ranges with a lookup table, and one of fewer with branches. */
const fewestRangesForTable = 5;

/**
 * The runs of an anchored pattern such as `^sha256:[0-9a-f]{64}$`, in which only the last can vary
 * in length. All the text that it matches is ASCII, so code units can be counted as characters.
 */
export const runsOf = memo((pattern: RegExp): readonly Run[] | undefined => {
  const term = termOf(pattern);
  const items = term ? itemsOf(term) : [];
  if (items[0]?.kind !== "start" || items.at(-1)?.kind !== "end") return undefined;
  const runs: Run[] = [];
  for (const item of items.slice(1, -1)) {
    const { body, min, max } = item.kind === "repeat" ? item : { body: item, min: 1, max: 1 };
    const previous = runs.at(-1);
    if (body.kind !== "chars" || body.set.length === 0 || !includes(ascii, body.set))
      return undefined;
    if (previous && previous.min !== previous.max) return undefined;
    runs.push({ set: body.set, min, max });
  }
  return runs;
});

export function charsIn(set: CharSet): string {
  const codes = set.flatMap(([low, high]) =>
    Array.from({ length: high - low + 1 }, (_, offset) => low + offset),
  );
  return String.fromCharCode(...codes);
}

/**
 * A regex for runs of fixed length that takes the same branches on all valid text. A hash jumps at
 * random between the ranges of `[0-9a-f]`, so the processor cannot predict a test of which one it is
 * in. This asks that it lie in `[0-f]`, and in a lookahead that it avoid each gap between the ranges.
 */
export function predictablePattern(runs: readonly Run[]): RegExp {
  const classes = runs.map(({ set }) => singleTests(set));
  const passes = Math.max(...classes.map(({ length }) => length));
  const [main, ...gaps] = Array.from({ length: passes }, (_, pass) =>
    runs
      .map(({ min }, index) => {
        const test = classes[index]?.[pass] ?? classes[index]?.[0] ?? "";
        return test.startsWith("[") && min > 1 ? `${test}{${min}}` : test.repeat(min);
      })
      .join(""),
  );
  return new RegExp(`^${gaps.map((gap) => `(?=${gap})`).join("")}${main}$`);
}

/** Classes that V8 tests in one step each. The set is the characters that are in them all. */
function singleTests(set: CharSet): string[] {
  if (includes(set, wordChars) && includes(wordChars, set)) return ["[\\w]"];
  if (set.length >= fewestRangesForTable) return [`[${set.map(rangeText).join("")}]`];
  const [lows, highs] = [set.map(([low]) => low), set.map(([, high]) => high)];
  const [least, most] = [Math.min(...lows), Math.max(...highs)];
  if (least === most) return [charText(least, /[\w :,@#=-]/)];
  const gaps = lows.slice(1).map((low, index) => rangeText([(highs[index] ?? 0) + 1, low - 1]));
  return [`[${rangeText([least, most])}]`, ...gaps.map((gap) => `[^${gap}]`)];
}

function rangeText([low, high]: CharRange): string {
  const ends = low === high ? [low] : [low, high];
  return ends.map((code) => charText(code, /[\w.:@`]/)).join("-");
}

/** Brackets are always written in hex, which lets the runtime's `unrolled` find the classes. */
function charText(code: number, plain: RegExp): string {
  const char = String.fromCharCode(code);
  return plain.test(char) ? char : `\\x${code.toString(16).padStart(2, "0")}`;
}

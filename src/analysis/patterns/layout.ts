import { Budget, OutOfBudget } from "../../base/budget.js";
import {
  type CharSet,
  charsOf,
  digits,
  includes,
  onlyChar,
} from "../../schema/patterns/char-set.js";
import {
  anyChar,
  isAnchored,
  itemsOf,
  type LengthRange,
  type Repeat,
  someTerm,
  type Term,
  widthOf,
} from "../../schema/patterns/term.js";
import type { Draws } from "./draws.js";
import { type Slot, type Style, styleOf, wordsIn } from "./fill.js";

const anyText: Term = { kind: "repeat", body: anyChar, min: 0, max: Infinity, greedy: true };
const naturalHashLength = 32;

/**
 * Picks a route through the pattern and gives the class of each character on it. The length is as
 * natural as `range` allows. Assertions are ignored, so the result is a draft to be tested.
 */
export function layOut(root: Term, range: LengthRange, draws: Draws): readonly Slot[] | undefined {
  const slots: Slot[] = [];
  const captures = new Map<number, readonly Slot[]>();
  const { spend } = new Budget(20_000 + 8 * range.min);
  const isDotted = someTerm(root, (term) => term.kind === "chars" && onlyChar(term.set) === ".");
  let [runLength, wordRuns] = [0, 0];

  function push(set: CharSet, style: Style): void {
    const previous = slots.at(-1)?.style;
    if (previous === "words" && style !== "words") wordRuns++;
    runLength = previous === style ? runLength + 1 : 1;
    slots.push({ set, style });
  }

  /** `after` counts the class characters that will lengthen the same run. */
  function naturalCount({ body, min, max }: Repeat, after: number): number {
    if (draws.randomLengths) return min + draws.below(Math.min(max - min, 8) + 1);
    if (body.kind !== "chars") {
      const continues = slots.length === 0 || isClass(itemsOf(body)[0]);
      return continues || (draws.variant > 0 && draws.below(3) === 0) ? 1 : 0;
    }
    const style = styleOf(body.set, min);
    if (style === "literal" || style === "symbol") return max === 1 ? 1 : 0;
    const written = after + (slots.at(-1)?.style === style ? runLength : 0);
    if (style === "hash") return naturalHashLength - written;
    if (style === "number") return (isDotted ? 1 : 2) + Number(draws.variant > 9) - written;
    return wordsIn(body.set, draws.wordsFor(wordRuns), true).length - written;
  }

  function repeat(term: Repeat, low: number, high: number, after: number): void {
    const { body } = term;
    const width = widthOf(body);
    const fewest = Math.max(
      term.min,
      width.max > 0 && low > 0 ? Math.ceil(low / width.max) || 1 : 0,
    );
    const most = Math.min(term.max, width.min > 0 ? Math.floor(high / width.min) : Infinity);
    const count = Math.min(Math.max(naturalCount(term, after), fewest), most);
    spend(count);
    if (body.kind === "chars") {
      const style = styleOf(body.set, term.min);
      for (let round = 0; round < count; round++) push(body.set, style);
      return;
    }
    const start = slots.length;
    for (let left = count - 1; left >= 0; left--) {
      const used = slots.length - start;
      write(body, low - used - (left * width.max || 0), high - used - left * width.min, 0);
    }
  }

  function sequence(items: readonly Term[], low: number, high: number): void {
    const start = slots.length;
    const rests: LengthRange[] = [{ min: 0, max: 0 }];
    for (const { min, max } of items.slice(1).map(widthOf).reverse()) {
      const rest = rests.at(-1);
      rests.push({ min: min + (rest?.min ?? 0), max: max + (rest?.max ?? 0) });
    }
    for (const [index, item] of items.entries()) {
      const { min = 0, max = 0 } = rests.pop() ?? {};
      const used = slots.length - start;
      write(item, low - used - max, high - used - min, Number(isClass(items[index + 1])));
    }
  }

  function write(term: Term, low: number, high: number, after: number): void {
    spend(1);
    if (term.kind === "chars") push(term.set, styleOf(term.set, 1));
    else if (term.kind === "sequence") sequence(term.items, low, high);
    else if (term.kind === "repeat") repeat(term, low, high, after);
    else if (term.kind === "choice") {
      const fitting = term.options.filter((option) => {
        const { min, max } = widthOf(option);
        return min <= high && max >= Math.max(low, draws.randomLengths ? 0 : 1);
      });
      const option =
        fitting[draws.variant === 0 ? 0 : draws.below(fitting.length)] ?? term.options[0];
      if (option) write(option, low, high, after);
    } else if (term.kind === "capture") {
      const start = slots.length;
      // Half of the length is left for a copy, since most groups are referred to once.
      const share = draws.randomLengths ? 1 + draws.below(3) : 2;
      const spare = range.min - widthOf(root).min + widthOf(term).min;
      write(
        term.body,
        Math.max(low, Math.ceil(spare / share)),
        (high + Math.max(low, 0)) / share,
        0,
      );
      captures.set(term.id, slots.slice(start));
    } else if (term.kind === "backreference") {
      const originals = captures.get(term.id) ?? [];
      spend(originals.length);
      for (const copyOf of originals) slots.push({ set: copyOf.set, style: "literal", copyOf });
    }
  }

  try {
    write(withOpenEnd(root, range, draws), range.min, range.max, 0);
  } catch (error) {
    if (error instanceof OutOfBudget) return undefined;
    throw error;
  }
  return slots;
}

/** Adds free text where the pattern leaves an end open: `^x-` reads better as `x-name`. */
function withOpenEnd(root: Term, range: LengthRange, draws: Draws): Term {
  const items = itemsOf(root);
  const last = items.at(-1);
  const isNumber = last?.kind === "chars" && includes(digits, last.set);
  const isComplete = root.kind === "choice" || last?.kind === "repeat" || isNumber;
  const needsMore = widthOf(root).max < range.min || (draws.randomLengths && draws.below(2) === 0);
  if (isComplete && !needsMore) return root;
  const gap: Term[] = last?.kind === "boundary" ? [{ kind: "chars", set: charsOf(" ") }] : [];
  if (!isAnchored(root, "end")) return { kind: "sequence", items: [...items, ...gap, anyText] };
  return isAnchored(root, "start") ? root : { kind: "sequence", items: [anyText, ...items] };
}

function isClass(term: Term | undefined): boolean {
  if (term?.kind === "repeat") return isClass(term.body);
  const style = term?.kind === "chars" ? styleOf(term.set, 1) : "literal";
  return style !== "literal" && style !== "symbol";
}

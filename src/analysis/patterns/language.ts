import type { Spend } from "../../base/budget.js";
import { syntaxOf, termOf } from "../../schema/patterns/parse.js";
import { mayHaveBackreference } from "../../schema/patterns/syntax.js";
import { widthOf } from "../../schema/patterns/term.js";
import { lengthRange } from "./pattern-facts.js";
import { safeTest } from "./safe-test.js";

/** A set of strings. Lengths are in code points. */
export interface Language {
  /** All of these match. */
  readonly patterns?: readonly RegExp[] | undefined;
  /** None of these matches. */
  readonly excluded?: readonly RegExp[] | undefined;
  readonly minLength?: number | undefined;
  readonly maxLength?: number | undefined;
  /** Is given the steps of each search among them, where a larger job has to pay for those. */
  readonly spend?: Spend | undefined;
}

export type FullLanguage = { readonly [Key in keyof Language]-?: NonNullable<Language[Key]> };

/** No longer string is ever built. */
export const longestString = 2 ** 24;
const largestPlainCount = 64;

export function intersection(...languages: readonly Language[]): FullLanguage {
  return {
    patterns: languages.flatMap(({ patterns }) => patterns ?? []),
    excluded: languages.flatMap(({ excluded }) => excluded ?? []),
    minLength: Math.max(0, ...languages.map(({ minLength }) => minLength ?? 0)),
    maxLength: Math.min(...languages.map(({ maxLength }) => maxLength ?? Infinity)),
    spend: (steps) => {
      for (const { spend } of languages) spend?.(steps);
    },
  };
}

/** The same language, with the length bounds that its patterns imply. */
export function withImpliedLengths(language: Language): FullLanguage {
  const ranges = (language.patterns ?? []).map(lengthRange);
  return intersection(
    language,
    ...ranges.map(({ min, max }) => ({ minLength: min, maxLength: max })),
  );
}

/** Asks the real patterns. Undefined if a backreference makes one backtrack for too long. */
export function contains(language: Language, text: string): boolean | undefined {
  const { patterns = [], excluded = [], minLength = 0, maxLength = Infinity } = language;
  const length = text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
  if (length < minLength || length > maxLength) return false;
  const verdicts = patterns.map((pattern) => safeTest(pattern, text));
  const exclusions = excluded.map((pattern) => safeTest(pattern, text));
  if (verdicts.includes(false) || exclusions.includes(true)) return false;
  return verdicts.includes(undefined) || exclusions.includes(undefined) ? undefined : true;
}

/**
 * The same language in pieces that need fewer states: `^(?=a)b` as `^a` and `^b`, and
 * `^a.{1,9999}$` as `^a.*$` with two length bounds.
 */
export function inSmallPieces(language: Language): FullLanguage {
  const split = intersection(
    { ...language, patterns: [] },
    ...(language.patterns ?? []).map(splitLookaheads),
  );
  const folded = split.patterns.map((each) => foldCount(each) ?? { patterns: [each] });
  return intersection({ ...split, patterns: [] }, ...folded);
}

function splitLookaheads(pattern: RegExp): Language {
  const { source, flags } = pattern;
  const [only, ...others] = syntaxOf(pattern)?.alternatives ?? [];
  const [first, ...rest] = only?.elements ?? [];
  if (others.length > 0 || first?.raw !== "^") return { patterns: [pattern] };
  // Groups and the backreferences to them stay in one piece, where they keep their numbers.
  const isTied = (text: string): boolean =>
    mayHaveBackreference(source) && (mayHaveBackreference(text) || /\((?!\?[:=!])/.test(text));
  const pieces: Language[] = [];
  let [end, tied] = [first.end, ""];
  for (const node of rest) {
    if (node.type !== "Assertion" || node.kind !== "lookahead") break;
    end = node.end;
    if (isTied(node.raw)) {
      tied += node.raw;
      continue;
    }
    const body = node.alternatives.map(({ raw }) => raw).join("|");
    const piece = new RegExp(node.alternatives.length > 1 ? `^(?:${body})` : `^${body}`, flags);
    pieces.push(node.negate ? { excluded: [piece] } : { patterns: [piece] });
  }
  const tail = source.slice(end);
  const sources = tied === "" || isTied(tail) ? [tied + tail] : [tied, tail];
  return intersection(...pieces, {
    patterns: sources.map((each) => new RegExp(`^${each}`, flags)),
  });
}

function foldCount(pattern: RegExp): Language | undefined {
  const [only, ...others] = syntaxOf(pattern)?.alternatives ?? [];
  if (!only || others.length > 0 || !pattern.unicode) return undefined;
  if (only.elements[0]?.raw !== "^" || only.elements.at(-1)?.raw !== "$") return undefined;
  for (const node of only.elements) {
    if (node.type !== "Quantifier" || !node.element.type.startsWith("Character")) continue;
    if ((node.max === Infinity ? node.min : node.max) <= largestPlainCount) continue;
    const { source } = pattern;
    const counted = (count: string): RegExp =>
      new RegExp(source.slice(0, node.element.end) + count + source.slice(node.end), "u");
    const rest = termOf(counted("{0}"));
    const width = rest && widthOf(rest);
    if (!width || width.min !== width.max) return undefined;
    const [minLength, maxLength] = [width.min + node.min, width.min + node.max];
    return { patterns: [counted("*")], minLength, maxLength };
  }
  return undefined;
}

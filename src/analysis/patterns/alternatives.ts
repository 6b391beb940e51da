import type { AST } from "@eslint-community/regexpp";
import { LinearRegExp } from "../../schema/patterns/linear-regexp.js";
import { syntaxOf } from "../../schema/patterns/parse.js";
import { mayHaveBackreference } from "../../schema/patterns/syntax.js";

const mostAlternatives = 300;
/** A repeat that may go on for longer has no small range. */
const mostRepeats = 100;

/** The narrower forms of one element of a pattern. */
type Narrow = (node: AST.Element) => string[];

/**
 * Narrower patterns that between them take each alternative of a pattern, and each optional group.
 * None for a pattern with a backreference, which counts groups.
 */
export function alternativesOf(pattern: RegExp): RegExp[] {
  return narrowed(pattern, inChoice);
}

/** Narrower patterns that between them take each small repeat, such as `{2,4}`, at both its ends. */
export function repeatEndsOf(pattern: RegExp): RegExp[] {
  return narrowed(pattern, (alternatives) => alternatives.flatMap(endsInSequence));
}

function narrowed(
  pattern: RegExp,
  sourcesOf: (alternatives: readonly AST.Alternative[]) => string[],
): RegExp[] {
  const syntax = mayHaveBackreference(pattern.source) ? undefined : syntaxOf(pattern);
  const sources = syntax ? sourcesOf(syntax.alternatives) : [];
  return sources
    .slice(0, mostAlternatives)
    .map((source) => new LinearRegExp(source, pattern.flags));
}

/** The sequence with one element at a time narrowed. */
function inSequence({ elements }: AST.Alternative, narrow: Narrow): string[] {
  const rawOf = (some: readonly AST.Element[]): string => some.map((each) => each.raw).join("");
  return elements
    .flatMap((element, index) =>
      narrow(element).map(
        (text) => rawOf(elements.slice(0, index)) + text + rawOf(elements.slice(index + 1)),
      ),
    )
    .slice(0, mostAlternatives);
}

function inChoice(alternatives: readonly AST.Alternative[]): string[] {
  return alternatives.flatMap((alternative) => {
    const inner = inSequence(alternative, inElement);
    return inner.length === 0 && alternatives.length > 1 ? [alternative.raw] : inner;
  });
}

function inElement(node: AST.Element): string[] {
  if (node.type === "Group" || node.type === "CapturingGroup")
    return inChoice(node.alternatives).map((text) => `(?:${text})`);
  if (node.type !== "Quantifier" || node.max === 0) return [];
  const { element, min } = node;
  const inner = inElement(element);
  const isOptionalGroup =
    min === 0 && (element.type === "Group" || element.type === "CapturingGroup");
  const taken = inner.length === 0 && isOptionalGroup ? [element.raw] : inner;
  return [...taken.map((text) => text + laterRounds(node)), ...(isOptionalGroup ? [""] : [])];
}

function endsInSequence(alternative: AST.Alternative): string[] {
  return inSequence(alternative, endsInElement);
}

function endsInElement(node: AST.Element): string[] {
  if (node.type === "Group" || node.type === "CapturingGroup")
    return node.alternatives.flatMap(endsInSequence).map((text) => `(?:${text})`);
  if (node.type !== "Quantifier" || node.max === 0) return [];
  const { element, min, max } = node;
  const counts = min < max && max <= mostRepeats ? [min, max] : [];
  return [
    ...counts.map((count) => `${element.raw}{${count}}`),
    ...endsInElement(element).map((text) => text + laterRounds(node)),
  ];
}

/** Only a repeat's first round is narrowed. Those that must follow are left free. */
function laterRounds({ element, min, max }: AST.Quantifier): string {
  return min > 1 ? `${element.raw}{${min - 1},${max < Infinity ? max - 1 : ""}}` : "";
}

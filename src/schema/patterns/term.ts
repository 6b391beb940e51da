import { memo } from "../../base/memo.js";
import { type CharSet, lastCodePoint } from "./char-set.js";

/** A pattern's structure. Characters are code points under the `u` flag, else code units. */
export type Term =
  | { readonly kind: "chars"; readonly set: CharSet }
  | { readonly kind: "sequence"; readonly items: readonly Term[] }
  | { readonly kind: "choice"; readonly options: readonly Term[] }
  | Repeat
  /** Only groups that a backreference reads are kept. */
  | { readonly kind: "capture"; readonly id: number; readonly body: Term }
  | { readonly kind: "backreference"; readonly id: number }
  | { readonly kind: "start" | "end" }
  | { readonly kind: "boundary"; readonly negate: boolean }
  | { readonly kind: "ahead" | "behind"; readonly negate: boolean; readonly body: Term };

export interface Repeat {
  readonly kind: "repeat";
  readonly body: Term;
  readonly min: number;
  readonly max: number;
  readonly greedy: boolean;
}

export interface LengthRange {
  readonly min: number;
  readonly max: number;
}

export const anyChar: Term = { kind: "chars", set: [[0, lastCodePoint]] };

export function childrenOf(term: Term): readonly Term[] {
  if (term.kind === "sequence") return term.items;
  if (term.kind === "choice") return term.options;
  return "body" in term ? [term.body] : [];
}

export function itemsOf(term: Term): readonly Term[] {
  return term.kind === "sequence" ? term.items : [term];
}

export function someTerm(term: Term, test: (term: Term) => boolean): boolean {
  return test(term) || childrenOf(term).some((child) => someTerm(child, test));
}

export function hasBackreference(term: Term): boolean {
  return someTerm(term, ({ kind }) => kind === "backreference");
}

export function setsIn(term: Term): readonly CharSet[] {
  return term.kind === "chars" ? [term.set] : childrenOf(term).flatMap(setsIn);
}

/** Whether the term's verdict rests on text other than what it consumes, anchors aside. */
export function readsContext({ kind }: Term): boolean {
  return kind === "ahead" || kind === "behind" || kind === "boundary" || kind === "backreference";
}

/** Whether every match touches that edge of the string. May wrongly say no. */
export function isAnchored(term: Term, edge: "start" | "end"): boolean {
  if (term.kind === "sequence") return term.items.some((item) => isAnchored(item, edge));
  if (term.kind === "choice") return term.options.every((option) => isAnchored(option, edge));
  if (term.kind === "capture") return isAnchored(term.body, edge);
  return term.kind === edge;
}

/** Whether the term matches the empty string anywhere, or at `edge`. May wrongly say no. */
export function cannotFail(term: Term, edge?: "start" | "end"): boolean {
  if (term.kind === "sequence") return term.items.every((item) => cannotFail(item, edge));
  if (term.kind === "choice") return term.options.some((option) => cannotFail(option, edge));
  if (term.kind === "repeat") return term.min === 0 || cannotFail(term.body, edge);
  if (term.kind === "capture") return cannotFail(term.body, edge);
  return term.kind === edge;
}

/** Bounds on how many characters the term consumes. */
export const widthOf = memo(measure);

function measure(term: Term): LengthRange {
  switch (term.kind) {
    case "chars":
      return { min: 1, max: 1 };
    case "sequence":
      return term.items
        .map(widthOf)
        .reduce((a, b) => ({ min: a.min + b.min, max: a.max + b.max }), { min: 0, max: 0 });
    case "choice":
      return term.options
        .map(widthOf)
        .reduce((a, b) => ({ min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) }));
    case "repeat": {
      const body = widthOf(term.body);
      // Zero times infinity is zero here.
      return { min: body.min * term.min || 0, max: body.max * term.max || 0 };
    }
    case "capture":
      return widthOf(term.body);
    case "backreference":
      return { min: 0, max: Infinity };
    default:
      return { min: 0, max: 0 };
  }
}

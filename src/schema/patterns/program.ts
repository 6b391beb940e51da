import type { Instruction, Pass, Program } from "../../../templates/runtime/matcher.js";
import { memo } from "../../base/memo.js";
import { type CharSet, union, wordChars } from "./char-set.js";
import { termOf } from "./parse.js";
import { anyChar, childrenOf, hasBackreference, isAnchored, type Term } from "./term.js";

/** The most instructions that a program may have. */
export const largestProgram = 100_000;
/** No string is longer, so a count above this is no limit. */
export const longestText = 2 ** 31 - 1;

const wordChar: Term = { kind: "chars", set: wordChars };

/** The pattern for the vendored matcher. Undefined if it has a backreference or is too large. */
export const programOf = memo((pattern: RegExp): Program | undefined => {
  const term = termOf(pattern);
  if (!term || hasBackreference(term) || programSize(term) > largestProgram) return undefined;
  return compile(term, pattern.unicode);
});

/** About how many instructions the term takes, with its counted repeats written out. */
export function programSize(term: Term): number {
  const inner = childrenOf(term).reduce((sum, child) => sum + programSize(child), 0);
  if (term.kind !== "repeat") return 1 + inner;
  if (singleSet(term.body)) return 1 + term.min;
  return 1 + ((1 + inner) * (term.max > longestText ? term.min + 1 : term.max) || 0);
}

/** The characters that the term matches, if it always takes one, as `.|\n` does. */
function singleSet(term: Term): CharSet | undefined {
  if (term.kind !== "choice") return term.kind === "chars" ? term.set : undefined;
  const sets = term.options.map(singleSet);
  return sets.every((set) => set !== undefined) ? union(sets.flat()) : undefined;
}

function compile(root: Term, unicode: boolean): Program {
  const sets: number[][] = [];
  const setIndexes = new Map<string, number>();
  const passes: Pass[] = [];

  const setIndex = memo((set: CharSet): number => {
    const index = setIndexes.get(String(set)) ?? sets.push(set.flat()) - 1;
    setIndexes.set(String(set), index);
    return index;
  });
  const forwardPass = memo((body: Term) => addPass(body, false));
  const backwardPass = memo((body: Term) => addPass(body, true));

  function addPass(body: Term, backward: boolean): number {
    const code: Instruction[] = [];
    if (!isAnchored(body, backward ? "end" : "start")) emitRepeat(anyChar, 0, Infinity);
    emit(body);
    code.push(["match"]);
    return passes.push({ backward, code }) - 1;

    /** Adds a fork or a jump. Calling the result points it at the next instruction to be added. */
    function branch(op: "fork" | "jump"): () => void {
      const index = code.push([op, 0]) - 1;
      return () => {
        code[index] = [op, code.length];
      };
    }

    function emitChoice(options: readonly Term[]): void {
      const exits = options.slice(0, -1).map((option) => {
        const next = branch("fork");
        emit(option);
        const exit = branch("jump");
        next();
        return exit;
      });
      options.slice(-1).forEach(emit);
      for (const exit of exits) exit();
    }

    function emitRepeat(term: Term, min: number, max: number): void {
      const set = singleSet(term);
      for (let round = 0; round < min; round++) emit(set ? { kind: "chars", set } : term);
      if (max === min) return;
      if (set) {
        code.push(["run", setIndex(set), max > longestText ? -1 : max - min]);
        return;
      }
      const top = code.length;
      const exits = Array.from({ length: max > longestText ? 1 : max - min }, () => {
        const exit = branch("fork");
        emit(term);
        return exit;
      });
      if (max > longestText) code.push(["jump", top]);
      for (const exit of exits) exit();
    }

    function emit(term: Term): void {
      switch (term.kind) {
        case "chars":
          code.push(["char", setIndex(term.set)]);
          break;
        case "sequence":
          (backward ? term.items.toReversed() : term.items).forEach(emit);
          break;
        case "choice":
          emitChoice(term.options);
          break;
        case "repeat":
          emitRepeat(term.body, term.min, term.max);
          break;
        case "start":
        case "end":
          code.push([term.kind]);
          break;
        case "boundary":
          emitChoice([between(true, term.negate), between(false, !term.negate)]);
          break;
        case "ahead":
        case "behind": {
          const pass = (term.kind === "ahead" ? backwardPass : forwardPass)(term.body);
          code.push([term.negate ? "unless" : "if", pass]);
          break;
        }
        case "capture":
        case "backreference":
          throw new Error("A program cannot follow a backreference");
      }
    }
  }

  addPass(root, false);
  return { unicode, sets, passes };
}

/** The places that have, or lack, a word character before them and after them. */
function between(wordBefore: boolean, wordAfter: boolean): Term {
  const items: Term[] = [
    { kind: "behind", negate: !wordBefore, body: wordChar },
    { kind: "ahead", negate: !wordAfter, body: wordChar },
  ];
  return { kind: "sequence", items };
}

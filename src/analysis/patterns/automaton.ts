import type { Spend } from "../../base/budget.js";
import {
  type CharSet,
  has,
  includes,
  lastCodeUnit,
  overlaps,
  surrogates,
  wordChars,
} from "../../schema/patterns/char-set.js";
import { termOf } from "../../schema/patterns/parse.js";
import {
  anyChar,
  childrenOf,
  isAnchored,
  readsContext,
  setsIn,
  someTerm,
  type Term,
} from "../../schema/patterns/term.js";
import { createGoals, failed, type Goal, met } from "./goal.js";

/** A deterministic automaton over code points, whose states are built as they are reached. */
export interface Automaton {
  readonly start: State;
  /** Code points that none of these sets tells apart lead to the same state. */
  readonly sets: readonly CharSet[];
  next(state: State, code: number): State;
  accepts(state: State): boolean;
}

export interface State {
  readonly key: string;
  readonly goal: Goal;
  readonly previous: "nothing" | "word" | "other";
  /** For each lookbehind, the search for a match of its body that ends here. */
  readonly behind: readonly Goal[];
}

const endOfText = -1;
const deepestRecursion = 600;
const anyText: Term = { kind: "repeat", body: anyChar, min: 0, max: Infinity, greedy: false };

/** Undefined for backreferences, assertions inside a lookbehind, and halves of surrogate pairs. */
export function automatonOf(pattern: RegExp, spend: Spend): Automaton | undefined {
  const root = termOf(pattern);
  if (!root || someTerm(root, isUnsupported)) return undefined;
  const sets = setsIn(root);
  const splitsPairs = (set: CharSet): boolean =>
    overlaps(set, surrogates) && !includes(set, surrogates);
  if (!pattern.unicode && sets.some(splitsPairs)) return undefined;
  const hasBoundary = someTerm(root, ({ kind }) => kind === "boundary");
  const lookbehinds = lookbehindsIn(root);
  const { resume, combine, not } = createGoals(spend);
  let depth = 0;

  /** What `goal` still asks for once `code` has been read. */
  function derive(goal: Goal, state: State, code: number): Goal {
    switch (goal.kind) {
      case "all":
      case "some":
        return combine(
          goal.kind,
          goal.parts.map((part) => derive(part, state, code)),
        );
      case "not":
        return not(derive(goal.goal, state, code));
      case "resume":
        return advance(
          goal.term,
          goal.done,
          goal.rest,
          once(() => derive(goal.rest, state, code)),
        );
      default:
        return goal;
    }

    /** `rest` follows if the term takes the character, and `skip` if it matches before it. */
    function advance(term: Term, done: number, rest: Goal, skip: () => Goal): Goal {
      spend(++depth > deepestRecursion ? Infinity : 1);
      const result = advanceTerm(term, done, rest, skip);
      depth--;
      return result;
    }

    function advanceTerm(term: Term, done: number, rest: Goal, skip: () => Goal): Goal {
      const later = (): Goal => advance(term, done + 1, rest, skip);
      const provided = (holds: boolean): Goal => (holds ? skip() : failed);
      switch (term.kind) {
        case "chars":
          return has(term.set, code) ? rest : failed;
        case "sequence": {
          const item = term.items[done];
          return item ? advance(item, 0, resume(term, done + 1, rest), once(later)) : skip();
        }
        case "choice":
          return combine(
            "some",
            term.options.map((option) => advance(option, 0, rest, skip)),
          );
        case "repeat": {
          if (done >= term.max) return skip();
          const counted = term.max === Infinity ? Math.min(done + 1, term.min) : done + 1;
          const again = resume(term, counted, rest);
          if (done < term.min) return advance(term.body, 0, again, once(later));
          return combine("some", [skip(), advance(term.body, 0, again, () => failed)]);
        }
        case "start":
          return provided(state.previous === "nothing");
        case "end":
          return provided(code === endOfText);
        case "boundary":
          return provided(((state.previous === "word") !== has(wordChars, code)) !== term.negate);
        case "ahead": {
          const found = advance(term.body, 0, met, () => met);
          return combine("all", [term.negate ? not(found) : found, skip()]);
        }
        case "behind": {
          const search = state.behind[lookbehinds.indexOf(term.body)] ?? failed;
          return provided((derive(search, state, endOfText) === met) !== term.negate);
        }
        case "capture":
        case "backreference":
          throw new Error("An automaton cannot follow a backreference");
      }
    }
  }

  function step(state: State, code: number): State {
    const goal = derive(state.goal, state, code);
    const behind = state.behind.map((search) => derive(search, state, code));
    const previous = hasBoundary && has(wordChars, code) ? "word" : "other";
    return { key: `${goal.id}${previous}${behind.map(({ id }) => id)}`, goal, previous, behind };
  }

  const goalOf = (...items: Term[]): Goal => resume({ kind: "sequence", items }, 0, met);
  return {
    start: {
      key: "start",
      goal: isAnchored(root, "start") ? goalOf(root) : goalOf(anyText, root),
      previous: "nothing",
      behind: lookbehinds.map((body) => goalOf(anyText, body, { kind: "end" })),
    },
    sets: hasBoundary ? [...sets, wordChars] : sets,
    next: (state, code) =>
      pattern.unicode || code <= lastCodeUnit
        ? step(state, code)
        : step(step(state, 0xd800), 0xdc00),
    accepts: (state) => derive(state.goal, state, endOfText) === met,
  };
}

function isUnsupported(term: Term): boolean {
  if (term.kind !== "behind") return term.kind === "backreference";
  return someTerm(term.body, (inner) => readsContext(inner) || inner.kind === "end");
}

function lookbehindsIn(term: Term): readonly Term[] {
  return term.kind === "behind" ? [term.body] : childrenOf(term).flatMap(lookbehindsIn);
}

function once(compute: () => Goal): () => Goal {
  let goal: Goal | undefined;
  return () => {
    goal ??= compute();
    return goal;
  };
}

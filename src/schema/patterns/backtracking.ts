import { Budget, OutOfBudget } from "../../base/budget.js";
import { memo } from "../../base/memo.js";
import { codeOf, has, wordChars } from "./char-set.js";
import { termOf } from "./parse.js";
import { childrenOf, isAnchored, type Term } from "./term.js";

/** What is left to match: `term` from its `done`th item or round, begun at `from`, then `rest`. */
interface Task {
  readonly term: Term;
  readonly done: number;
  readonly from: number;
  readonly rest: Task | undefined;
}
type Captures = ReadonlyMap<number, readonly number[]>;
type Thread = readonly [task: Task | undefined, position: number, captures: Captures];

const harmlessRoutes = 2e7;
const baseSteps = 100_000;
const stepsPerChar = 40;
/** Once a pattern has overrun on this many texts, further ones get fewer steps. */
const mostOverruns = 10;
const lateSteps = 1000;

/** Thrown where the compiler needs a verdict on a text and cannot have it: backtracking takes too long, or only the user's function knows. */
export class UndecidedMatch extends OutOfBudget {
  /** The pattern, or the name of the imported format. */
  readonly pattern: RegExp | string;
  readonly text: string;

  constructor(pattern: RegExp | string, text: string) {
    super(
      typeof pattern === "string"
        ? `only its own function can check the format ${JSON.stringify(pattern)}`
        : "a pattern with a backreference takes too long",
    );
    this.pattern = pattern;
    this.text = text;
  }
}

/** What `attempt` gives, or what `otherwise` does if that rests on an undecided match. */
export function ifDecided<Result>(
  attempt: () => Result,
  otherwise: (error: UndecidedMatch) => Result,
): Result {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof UndecidedMatch) return otherwise(error);
    throw error;
  }
}

/** `pattern.exec(text)`, or undefined where backtracking would make that take too long. */
export function safeExec(pattern: RegExp, text: string): RegExpExecArray | null | undefined {
  const term = termOf(pattern);
  if (term) {
    const starts = isAnchored(term, "start") ? 1 : text.length + 1;
    const isHarmless = starts * routesThrough(term, text.length) <= harmlessRoutes;
    if (!isHarmless && !isQuick(pattern, term, text, starts)) return undefined;
  }
  try {
    return pattern.exec(text);
  } catch {
    // The engine ran out of stack, or found the pattern too large to compile.
    return undefined;
  }
}

const trialsOf = memo((_: RegExp) => ({
  verdicts: new Map<string, boolean>(),
  overruns: new Budget(mostOverruns),
}));

/** A text that is tried again gets the same answer, whatever came in between. */
function isQuick(pattern: RegExp, term: Term, text: string, starts: number): boolean {
  const { verdicts, overruns } = trialsOf(pattern);
  const known = verdicts.get(text);
  if (known !== undefined) return known;
  const steps = (overruns.isSpent ? lateSteps : baseSteps) + stepsPerChar * text.length;
  const verdict = finishesSoon(term, codesOf(text, pattern), starts, new Budget(steps));
  if (!verdict) overruns.allows();
  verdicts.set(text, verdict);
  return verdict;
}

function codesOf(text: string, { unicode }: RegExp): readonly number[] {
  return Array.from(unicode ? text : text.split(""), codeOf);
}

/** An upper bound on the routes that a backtracking engine can try. */
function routesThrough(term: Term, length: number): number {
  const inner = childrenOf(term).map((child) => routesThrough(child, length));
  if (term.kind === "choice") return inner.reduce((a, b) => a + b, 0);
  const routes = inner.reduce((a, b) => a * b, 1);
  if (term.kind !== "repeat") return routes;
  const optional = Math.min(term.max - term.min, length);
  return (optional + 1) * routes ** (term.min + optional);
}

/** Simulates the engine's search, in its order, and counts the steps. */
function finishesSoon(
  root: Term,
  codes: readonly number[],
  starts: number,
  budget: Budget,
): boolean {
  const isWord = (index: number): boolean => has(wordChars, codes[index] ?? 0);
  const begin = (term: Term, rest?: Task): Task => ({ term, done: 0, from: -1, rest });

  /** The threads that follow from one task, the first to try last. */
  function expand(task: Task, at: number, captures: Captures, direction: 1 | -1): Thread[] {
    const { term, done, from, rest } = task;
    const goOn = (holds: boolean, to = at): Thread[] => (holds ? [[rest, to, captures]] : []);
    const enter = (body: Term): Thread => [
      begin(body, { term, done: done + 1, from: at, rest }),
      at,
      captures,
    ];
    switch (term.kind) {
      case "chars":
        return goOn(has(term.set, codes[direction > 0 ? at : at - 1] ?? -1), at + direction);
      case "sequence": {
        const item = term.items.at(direction > 0 ? done : -1 - done);
        return item ? [enter(item)] : goOn(true);
      }
      case "choice":
        return term.options.map((option): Thread => [begin(option, rest), at, captures]).reverse();
      case "repeat": {
        if (done > term.min && from === at) return [];
        const again = done < term.max ? [enter(term.body)] : [];
        const leave = goOn(done >= term.min);
        return term.greedy ? [...leave, ...again] : [...again, ...leave];
      }
      case "capture": {
        if (done === 0) return [enter(term.body)];
        const text = codes.slice(Math.min(from, at), Math.max(from, at));
        budget.allows(text.length >> 4);
        return [[rest, at, new Map(captures).set(term.id, text)]];
      }
      case "backreference": {
        const text = captures.get(term.id) ?? [];
        const start = direction > 0 ? at : at - text.length;
        const repeats = text.every((code, i) => codes[start + i] === code);
        return goOn(repeats, at + direction * text.length);
      }
      case "start":
        return goOn(at === 0);
      case "end":
        return goOn(at === codes.length);
      case "boundary":
        return goOn((isWord(at - 1) !== isWord(at)) !== term.negate);
      case "ahead":
      case "behind": {
        const found = run(term.body, at, captures, term.kind === "ahead" ? 1 : -1);
        return term.negate ? goOn(!found) : found ? [[rest, at, found]] : [];
      }
    }
  }

  function run(term: Term, at: number, known: Captures, direction: 1 | -1): Captures | undefined {
    const threads: Thread[] = [[begin(term), at, known]];
    for (let thread = threads.pop(); thread && budget.allows(); thread = threads.pop()) {
      const [task, position, captures] = thread;
      if (!task) return captures;
      threads.push(...expand(task, position, captures, direction));
    }
    return undefined;
  }

  for (let at = 0; at < starts && !budget.isSpent; at++) if (run(root, at, new Map(), 1)) break;
  return !budget.isSpent;
}

import type { Rules } from "./description.js";
import type { Fault } from "./fault.js";
import { childPointer } from "./pointer.js";

/** One value under examination. */
export interface Visit {
  readonly value: unknown;
  readonly path: string;
  readonly depth: number;
  /** Where faults go. Without it, the first one ends the check. */
  readonly faults: Fault[] | undefined;
  /** The keys or indices evaluated so far, while an `unevaluated…` keyword is waiting for them. */
  readonly evaluated: Set<string | number> | undefined;
  readonly run: Run;
}

/** A check whose outcome is kept. `ok` is undefined until it has been made. */
interface Task {
  readonly rules: Rules;
  readonly visit: Visit;
  ok?: boolean;
  attempts?: number;
  faults?: Fault[] | undefined;
}

interface Run {
  /** By the array or object that they are about. */
  tasks: Map<unknown, Task[]> | undefined;
  /** Checks that were put off. While some are waiting, verdicts are only provisional. */
  readonly waiting: Task[];
  /** How many more may be put off before the current attempt stops to make them. */
  patience: number;
}

type Check = (rules: Rules, visit: Visit) => boolean;

/** The call stack cannot hold every level that data may have, so it takes this many at a time. */
const levelsAtOnce = 32;

export function member(visit: Visit, key: string | number, value: unknown): Visit {
  const { faults, run } = visit;
  const path = faults ? childPointer(visit.path, key) : "";
  return { value, path, depth: visit.depth + 1, faults, evaluated: undefined, run };
}

export function fail(
  visit: Visit,
  keyword: string,
  rules: Rules,
  details?: readonly unknown[],
): false {
  visit.faults?.push({
    path: visit.path,
    keyword,
    rules,
    value: visit.value,
    ...(details && { details }),
  });
  return false;
}

/** Checks a whole value: first as far as the stack allows, then what was put off, then again. */
export function runCheck(
  check: Check,
  rules: Rules,
  value: unknown,
  depth: number,
  collects: boolean,
): Task {
  const run: Run = { tasks: undefined, waiting: [], patience: 0 };
  const root: Task = {
    rules,
    visit: { value, path: "", depth, faults: collects ? [] : undefined, evaluated: undefined, run },
  };
  const stack = [root];
  for (let task = stack.at(-1); task; task = stack.at(-1)) {
    // Stopping early at first reaches the depth limit at once in cyclic data; stopping later and
    // later keeps wide data from being walked once for each member.
    task.attempts = (task.attempts ?? 0) + 1;
    run.patience = 4 ** (task.attempts - 1);
    try {
      if (task.ok === undefined) perform(check, task);
    } catch (error) {
      if (error !== run) throw error;
    }
    if (task.ok !== undefined) stack.pop();
    for (let next = run.waiting.pop(); next; next = run.waiting.pop()) stack.push(next);
  }
  return root;
}

function perform(check: Check, task: Task): void {
  const { waiting } = task.visit.run;
  const before = waiting.length;
  task.faults = task.visit.faults && [];
  const ok = check(task.rules, { ...task.visit, faults: task.faults });
  if (waiting.length === before) task.ok = ok;
}

/** Whether a member lies where the stack is given a rest. */
export function isPutOff({ depth, value }: Visit): boolean {
  return depth % levelsAtOnce === 0 && typeof value === "object" && value !== null;
}

/**
 * Gives a check's kept outcome, or else makes it now with `check`, or else puts it off. Without
 * kept outcomes, branches that recurse into the same member would take exponential time.
 */
export function checkKept(rules: Rules, visit: Visit, check?: Check): boolean {
  const { run, value, path, depth, faults } = visit;
  run.tasks ??= new Map();
  const known = run.tasks.get(value) ?? [];
  run.tasks.set(value, known);
  const isSame = (task: Task): boolean =>
    task.rules === rules &&
    task.visit.depth === depth &&
    task.visit.path === path &&
    !task.visit.faults === !faults;
  const earlier = known.find(isSame);
  const task = earlier ?? { rules, visit };
  if (!earlier) known.push(task);
  if (task.ok === undefined && check && !earlier) perform(check, task);
  if (task.ok === undefined) run.waiting.push(task);
  else for (const fault of task.faults ?? []) faults?.push(fault);
  if (task.ok === undefined && !check && --run.patience === 0) throw run;
  return task.ok ?? true;
}

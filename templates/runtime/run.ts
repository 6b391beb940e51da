import type { Rules } from "./description.js";
import type { Fault } from "./fault.js";
import { adopt, pathOf, trial, type Visit } from "./visit.js";

/** A check whose outcome is kept. `ok` is undefined until it has been made. */
interface Task {
  readonly rules: Rules;
  visit: Visit;
  ok?: boolean;
  attempts?: number;
}

/** What the visits to one whole value share. */
export interface Run {
  hasStarted: boolean;
  /** By the value that they are about, and then by what else tells them apart. */
  tasks: Map<unknown, Map<string, Task[]>> | undefined;
  /** Checks that were deferred. While some are waiting, verdicts are only provisional. */
  readonly waiting: Task[];
  /** How many more may be deferred before the current attempt stops to make them. */
  deferralsLeft: number;
  // when: recall
  /** Only the compiler sets this. No output has the feature, since a consumer's values can change. */
  recall?: Recall;
}

type Check = (rules: Rules, visit: Visit) => boolean;

/** Gives what `check` would, perhaps from an earlier run. */
export type Recall = (rules: Rules, visit: Visit, check: Check) => boolean;

/** The call stack cannot hold every level that data may have, so it takes this many at a time. */
const levelsAtOnce = 32;

/** Checks a whole value: first as far as the stack allows, then what was deferred, then again. */
export function runCheck(check: Check, rules: Rules, visit: Visit): boolean {
  const { run } = visit;
  run.hasStarted = true;
  const root: Task = { rules, visit };
  const stack = [root];
  for (let task = stack.at(-1); task; task = stack.at(-1)) {
    // Stopping early at first reaches the depth limit at once in cyclic data; stopping later and
    // later keeps wide data from being walked once for each member.
    task.attempts = (task.attempts ?? 0) + 1;
    run.deferralsLeft = 4 ** (task.attempts - 1);
    try {
      if (task.ok === undefined) perform(check, task);
    } catch (error) {
      if (error !== run) throw error;
    }
    if (task.ok !== undefined) stack.pop();
    for (let next = run.waiting.pop(); next; next = run.waiting.pop()) stack.push(next);
  }
  return report(root, visit);
}

function perform(check: Check, task: Task): void {
  const { run, faults } = task.visit;
  const before = run.waiting.length;
  task.visit = trial(task.visit, faults && []);
  const ok = check(task.rules, task.visit);
  if (run.waiting.length === before) task.ok = ok;
}

/** Passes a task's outcome on, each fault once: a schema that is reached twice finds it twice. */
function report(task: Task, visit: Visit): boolean {
  // when: unevaluatedItems
  adopt(visit, task.visit);
  if (task.ok || !visit.faults) return task.ok === true;
  const distinct = new Map<string, Fault>();
  for (const fault of task.visit.faults ?? []) {
    const identity = `${fault.keyword} ${fault.path.length} ${fault.path}${fault.chosenBy}`;
    if (!distinct.has(identity)) distinct.set(identity, fault);
  }
  for (const fault of distinct.values()) visit.faults.push(fault);
  return false;
}

/** Whether a member lies at a level where the stack is emptied. */
export function isDeferred({ depth, value }: Visit): boolean {
  return depth > 0 && depth % levelsAtOnce === 0 && typeof value === "object" && value !== null;
}

/**
 * Gives a check's kept outcome, or else makes it now with `check`, or else defers it. Without kept
 * outcomes, schemas that reach one value along several routes would take exponential time.
 */
export function checkKept(rules: Rules, visit: Visit, check?: Check): boolean {
  const { run, value, depth, faults } = visit;
  run.tasks ??= new Map();
  const byPlace = run.tasks.get(value) ?? new Map<string, Task[]>();
  let place = faults ? pathOf(visit) : `${depth}`;
  // when: unevaluatedItems
  if (visit.evaluated) place = `+${place}`;
  const known = byPlace.get(place) ?? [];
  run.tasks.set(value, byPlace.set(place, known));
  const earlier = known.find((task) => task.rules === rules);
  const task = earlier ?? { rules, visit };
  if (!earlier) known.push(task);
  if (check && !earlier) perform(check, task);
  if (task.ok !== undefined) return report(task, visit);
  run.waiting.push(task);
  if (!check && --run.deferralsLeft === 0) throw run;
  return true;
}

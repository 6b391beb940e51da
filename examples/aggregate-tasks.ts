// Merges the tasks that several reviews of one branch have written into one Markdown list.
import { createReadStream, readdirSync } from "node:fs";
import { join } from "node:path";
import {
  implementationTaskDedupKey,
  readJsonLines,
  type ImplementationTask as Task,
  type TaskPhase,
  validateImplementationTask,
} from "../generated/index.js";

const phases: readonly TaskPhase[] = ["ceo-review", "design-review", "eng-review", "devex-review"];

/** The valid rows of a folder's task files, and a line for each issue of the others. */
export async function readTasks(folder: string): Promise<{ tasks: Task[]; problems: string[] }> {
  const tasks: Task[] = [];
  const problems: string[] = [];
  const names = readdirSync(folder).filter((name) => /^tasks-.+-.+\.jsonl$/i.test(name));
  for (const name of names.sort()) {
    const rows = readJsonLines(createReadStream(join(folder, name)), validateImplementationTask);
    for await (const row of rows) {
      if (row.ok) tasks.push(row.value);
      else {
        for (const { line, path, message } of row.issues)
          problems.push(`${name}:${line}: ${path && `${path}: `}${message}`);
      }
    }
  }
  return { tasks, problems };
}

/** The distinct tasks of each phase's latest run on these commits, by priority and then phase. */
export function aggregate(
  all: readonly Task[],
  branch: string,
  commits: readonly string[],
): Task[] {
  const inScope = all.filter((task) => task.branch === branch && commits.includes(task.commit));
  // A run's id starts with its time, so the latest sorts last.
  const latestRuns = new Map<TaskPhase, string>();
  for (const { phase, run_id } of inScope) {
    if (run_id >= (latestRuns.get(phase) ?? "")) latestRuns.set(phase, run_id);
  }
  const ranked = inScope.filter((task) => task.run_id === latestRuns.get(task.phase)).sort(byRank);

  const best = new Map<string, Task>();
  for (const task of ranked) {
    const key = implementationTaskDedupKey(task);
    if (!best.has(key)) best.set(key, task);
  }
  return [...best.values()];
}

function byRank(left: Task, right: Task): number {
  const byPhase = phases.indexOf(left.phase) - phases.indexOf(right.phase);
  return left.priority.localeCompare(right.priority) || byPhase;
}

export function render(tasks: readonly Task[]): string {
  const items = tasks.flatMap((task, index) => {
    const twin = tasks.slice(0, index).find((earlier) => isNearDuplicate(task, earlier));
    const notes = [
      `Files: ${task.files.join(", ") || "none"}`,
      `Effort: ${task.effort_human} by hand, ${task.effort_cc} with an agent`,
      `Finding: ${task.source_finding}`,
      // Ids are unique only within a run.
      ...(twin ? [`possible-duplicate-of: ${twin.id} (${twin.phase})`] : []),
    ];
    const title = `${task.id} (${task.priority}, ${task.phase}) ${task.component}: ${task.title}`;
    return [`- [ ] ${asText(title)}`, ...notes.map((note) => `  - ${asText(note)}`)];
  });
  const body = items.length > 0 ? items : ["No tasks."];
  return ["## Implementation Tasks (aggregated across phases)", "", ...body, ""].join("\n");
}

function isNearDuplicate(task: Task, other: Task): boolean {
  return task.component === other.component && task.files.some((f) => other.files.includes(f));
}

/** Markdown that shows as the text itself, and cannot leave its list item. */
function asText(text: string): string {
  return text.replace(/[\\`*_[\]<>&~$]/g, "\\$&").replace(/\r\n?|\n/g, "<br>");
}

if (process.argv[1] === import.meta.filename) {
  const [folder, branch, ...commits] = process.argv.slice(2);
  if (folder === undefined || branch === undefined || commits.length === 0) {
    console.error("Usage: aggregate-tasks.ts FOLDER BRANCH COMMIT...");
    process.exit(2);
  }
  const { tasks, problems } = await readTasks(folder);
  process.stdout.write(render(aggregate(tasks, branch, commits)));
  for (const problem of problems) console.error(problem);
  if (problems.length > 0) process.exitCode = 1;
}

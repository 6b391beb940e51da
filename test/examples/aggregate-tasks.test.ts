import { expect, test } from "vitest";
import { aggregate, readTasks, render } from "../../examples/aggregate-tasks.js";
import { scratch } from "../support/project.js";

const task = (id, changes = {}) => ({
  phase: "eng-review",
  run_id: "20250301T100000Z-1",
  branch: "main",
  commit: "c1",
  id,
  priority: "P2",
  component: id,
  files: ["a.ts"],
  effort_human: "2h",
  effort_cc: "10min",
  title: "Fix it",
  source_finding: "It is broken",
  ...changes,
});
const idsOf = (...tasks) => aggregate(tasks, "main", ["c1", "c2"]).map(({ id }) => id);

test("each phase's latest run counts, among the rows of the branch and the window", () => {
  const later = "20250303T100000Z-1";
  const ids = idsOf(
    task("latest", { run_id: "20250302T100000Z-1", commit: "c2" }),
    task("older"),
    task("other-branch", { run_id: later, branch: "next" }),
    task("other-commit", { run_id: later, commit: "c9" }),
    task("other-phase", { phase: "devex-review" }),
  );
  expect(ids).toEqual(["latest", "other-phase"]);
});

test("duplicates keep the best priority, then the earliest phase", () => {
  const same = { component: "auth", files: ["a.ts", "b.ts"] };
  const ids = idsOf(
    task("ceo", { ...same, phase: "ceo-review" }),
    task("devex", { ...same, phase: "devex-review", priority: "P1" }),
    task("eng", { ...same, files: ["b.ts", "a.ts"], priority: "P1" }),
  );
  expect(ids).toEqual(["eng"]);
});

test("tasks are listed by priority, then phase", () => {
  const phases = ["devex", "eng", "design", "ceo"].map((id) => task(id, { phase: `${id}-review` }));
  const urgent = task("urgent", { phase: "devex-review", priority: "P1" });
  expect(idsOf(...phases, urgent)).toEqual(["urgent", "ceo", "design", "eng", "devex"]);
});

test("a near-duplicate needs the same component and a shared file", () => {
  const text = render([
    task("T1", { component: "auth" }),
    task("T2", { component: "auth", files: ["b.ts"] }),
    task("T3", { component: "billing" }),
    task("T4", { component: "auth", files: ["c.ts", "a.ts"] }),
  ]);
  const marks = text.split("- [ ] ").map((item) => /possible-duplicate-of: (\w+)/.exec(item)?.[1]);
  expect(marks.slice(1)).toEqual([undefined, undefined, undefined, "T1"]);
});

test("a title stays text", () => {
  const lines = render([task("T1", { title: 'Say "hi" in C:\\*\r\n## <b>' })]).split("\n");
  expect(lines.slice(0, 3)).toEqual([
    "## Implementation Tasks (aggregated across phases)",
    "",
    '- [ ] T1 (P2, eng-review) T1: Say "hi" in C:\\\\\\*<br>## \\<b\\>',
  ]);
});

test("bad lines are reported and the rest is read, from task files only", async () => {
  const line = (...args) => JSON.stringify(task(...args));
  const lines = [line("T1"), "", line("T2", { priority: "P0" }), '{"phase":', line("T3")];
  const { tasks, problems } = await readTasks(
    scratch({
      "tasks-eng-review-1.JSONL": `\ufeff${lines.join("\r\n")}`,
      "notes.jsonl": line("T4"),
    }),
  );
  expect(tasks.map(({ id }) => id)).toEqual(["T1", "T3"]);
  expect(problems).toEqual([
    expect.stringMatching(/^tasks-eng-review-1.JSONL:3: \/priority: expected/),
    expect.stringMatching(/^tasks-eng-review-1.JSONL:4: invalid JSON/),
  ]);
});

import { describe, expect, it } from "vitest";
import * as ours from "../../generated/index.js";
import { readRecords } from "../support/contracts-corpus.js";
import { mutate } from "../support/mutate.js";
import { generateOk } from "../support/project.js";
import { seeded } from "../support/random-schemas.js";
import { sharedPath } from "../support/shared.js";

const { manifest, load } = await generateOk({ root: sharedPath("seeds") });
const task = {
  phase: "eng-review",
  run_id: "r1",
  branch: "main",
  commit: "abc",
  id: "T1",
  priority: "P1",
  component: "auth",
  files: ["a.ts"],
  effort_human: "2h",
  effort_cc: "5min",
  title: "Fix",
  source_finding: "F1",
};

describe("the contracts as their owners published them", () => {
  it("are five", () => {
    expect(manifest.schemas).toHaveLength(5);
  });

  it.each(manifest.schemas)(
    "$source gives the same verdicts and issues as our restatement",
    ({ module, types }) => {
      const isTask = module === "implementation-task.ts";
      const validate = `validate${isTask ? "ImplementationTask" : types[0].name}`;
      const records = isTask
        ? [task]
        : readRecords(sharedPath("seeds/records", module.replace(".ts", ".jsonl")));
      const random = seeded(2);
      const values = [
        ...records,
        ...Array.from({ length: 3000 }, () => mutate(random.pick(records), random)),
      ];
      const original = values.map((value) => load(module)[validate](value).issues);
      expect(values.map((value) => ours[validate](value).issues)).toEqual(original);
      expect(original.filter(Boolean).length).toBeGreaterThan(500);
    },
  );
});

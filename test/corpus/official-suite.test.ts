import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { issuesOf } from "../../templates/runtime/explain.js";
import { compileSubject } from "../support/project.js";
import { sharedPath } from "../support/shared.js";
import { assignments, below, typeErrors } from "../support/typecheck.js";

const suite = sharedPath("corpus/json-schema-test-suite");
const refs = { "http://localhost:1234/": join(suite, "remotes") };
const drafts = ["4", "6", "7", "2019-09", "2020-12"];

/** Runs the groups of these files through generated code, and lists the tests that go wrong. */
async function run(draft, folder, options) {
  const directory = join(suite, "tests", `draft${draft}`, folder);
  const outcome = { count: 0, failures: [], files: [] };
  for (const file of readdirSync(directory).filter((name) => name.endsWith(".json"))) {
    for (const [index, group] of JSON.parse(
      readFileSync(join(directory, file), "utf8"),
    ).entries()) {
      outcome.count += group.tests.length;
      const label = `${file}: ${group.description}`;
      const compiled = await compileSubject(group.schema, { draft, refs, ...options }).catch(
        (error) => error,
      );
      if (compiled instanceof Error) {
        outcome.failures.push(`${label}: ${compiled.message}`);
        continue;
      }
      const { isSubject, validateSubject, _SubjectDescription } = compiled.api;
      for (const { description, data, valid } of group.tests) {
        const verdicts = [
          isSubject(data),
          validateSubject(data).ok,
          issuesOf(_SubjectDescription, data).length === 0,
        ];
        if (verdicts.some((verdict) => verdict !== valid))
          outcome.failures.push(`${label}: ${description}: ${verdicts}`);
      }
      const valid = group.tests.filter((test) => test.valid).map((test) => test.data);
      outcome.files.push(
        ...below(`${file}-${index}`, compiled.files, {
          "uses.ts": assignments("subject", "Subject", valid),
        }),
      );
    }
  }
  return outcome;
}

describe("the official test suite", () => {
  const counts = [];

  it.each(drafts)(
    "passes every required test of draft %s, with types that take the valid data",
    async (draft) => {
      const { count, failures, files } = await run(draft, "", { formats: "annotate" });
      counts.push(count);
      expect(failures).toEqual([]);
      expect(typeErrors(new Map(files))).toEqual([]);
    },
  );

  it("has 4,942 required tests", () => {
    expect(counts.reduce((sum, count) => sum + count, 0)).toBe(4942);
  });

  it("passes all 764 format tests of 2020-12", async () => {
    const { count, failures } = await run("2020-12", "optional/format", {});
    expect({ count, failures }).toEqual({ count: 764, failures: [] });
  });

  it("passes the other optional tests of 2020-12", async () => {
    const { count, failures } = await run("2020-12", "optional", {});
    expect(count).toBeGreaterThan(100);
    expect(failures).toEqual([]);
  });
});

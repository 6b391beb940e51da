import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { issuesOf } from "../templates/runtime/explain.js";
import { isUnexplained } from "./runtime/is-unexplained.js";
import { generateOk } from "./support/project.js";
import { repoRoot } from "./support/shared.js";
import { assignments, below, typeErrors } from "./support/typecheck.js";

const folder = join(repoRoot, "test/cases");
const cases = await Promise.all(
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(async ({ name }) => ({
      name,
      ...JSON.parse(readFileSync(join(folder, name, "case.json"), "utf8")),
      ...(await generateOk({ root: join(folder, name) })),
    })),
);

describe("schemas of kinds that break generators", () => {
  it.each(cases)(
    "$name: the guard, the issues and the builder agree with the labels",
    ({ valid, invalid, load }) => {
      const { isSubject, validateSubject, buildSubject, _SubjectDescription } = load("subject");
      expect(
        valid.filter(
          (value) => !isSubject(value) || issuesOf(_SubjectDescription, value).length > 0,
        ),
      ).toEqual([]);
      expect(
        invalid.filter((value) => isSubject(value) || isUnexplained(validateSubject(value).issues)),
      ).toEqual([]);
      expect(valid.filter((value) => !isSubject(buildSubject(value)))).toEqual([]);
    },
  );

  // After a change to the output, `npx vitest run test/cases.test.ts -u` rewrites these.
  it.each(cases)("$name: the modules are those in expected/", async ({ name, files, manifest }) => {
    const modules = manifest.schemas.map(({ module }) => module);
    for (const module of modules)
      await expect(files.get(module)).toMatchFileSnapshot(join(folder, name, "expected", module));
  });

  it("gives modules that compile, with types that take the valid data and refuse what TypeScript can see", {
    tags: "long",
  }, () => {
    const files = cases.flatMap(({ name, files, valid, typeRejects }) =>
      below(name, files, {
        "value.ts": assignments("subject", "Subject", valid, typeRejects),
        "init.ts": assignments("subject", "SubjectInit", valid),
      }),
    );
    expect(typeErrors(new Map(files))).toEqual([]);
  });
});

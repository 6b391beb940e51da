import { expect, test } from "vitest";
import { compileSubject } from "../../support/project.js";
import { typeErrors } from "../../support/typecheck.js";

const words = "^(\\w+\\s?)*$";
const base64 = "^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$";
const hasMatcher = (files) => files.get("subject.ts").includes("linearPattern(");

test("an ambiguous loop gets fixtures, verdicts and issues, with no warning", async () => {
  const schema = {
    type: "string",
    pattern: words,
    maxLength: 100,
    examples: [`${"a".repeat(90)}!`],
  };
  const { api, diagnostics, files } = await compileSubject(schema, {
    emit: ["guards", "fixtures"],
  });
  const { valid, invalid } = JSON.parse(files.get("fixtures/subject/subject.cases.json"));
  expect(valid.length).toBeGreaterThan(0);
  expect(invalid.map(({ keyword }) => keyword)).toContain("pattern");
  expect(diagnostics.filter(({ code }) => code === "slow-pattern")).toEqual([]);
  expect(api.isSubject("two words")).toBe(true);
  expect(api.validateSubject(`${"a".repeat(90)}!`).issues).toMatchObject([
    { keyword: "pattern", message: expect.stringContaining(words) },
  ]);
});

test("keys are matched safely too, in code that compiles", { tags: "long" }, async () => {
  const { api, files } = await compileSubject({
    type: "object",
    patternProperties: { [words]: { type: "string", pattern: "^(?!-)(\\p{L}+-?)+\\b.{2,}" } },
    additionalProperties: false,
  });
  const key = "a".repeat(90);
  expect(api.isSubject({ [key]: "ab, c" })).toBe(true);
  expect(api.validateSubject({ [`${key}!`]: "" }).issues[0].keyword).toBe("additionalProperties");
  expect(typeErrors(files)).toEqual([]);
});

test.each([
  [base64, "QUJD", 1_200_000, true],
  ["^[^\\r\\n]+$", "日本", 5_000_000, false],
  ["^([a-z]{4,})$", "ab", 5_000_000, false],
])(
  "%s gives verdicts and issues on megabytes of text",
  { tags: "long" },
  async (pattern, unit, count, needsMatcher) => {
    const { api, files } = await compileSubject({ type: "string", pattern });
    const text = unit.repeat(count);
    expect(api.isSubject(text)).toBe(true);
    expect(api.validateSubject(`${text}\n日`).issues[0].keyword).toBe("pattern");
    expect(hasMatcher(files)).toBe(needsMatcher);
  },
);

test("a backreference gets a warning only if it can be slow", async () => {
  const codes = async (pattern) =>
    (await compileSubject({ type: "string", pattern })).diagnostics.map(({ code }) => code);
  expect(await codes("^([\"']).*\\1$")).toEqual([]);
  expect(await codes("^(\\w+\\s?)*\\1$")).toEqual(["slow-pattern"]);
});

test("the anchors of Python and Ruby are anchors in a guard", async () => {
  const { api } = await compileSubject({ type: "string", pattern: "\\A[A-Z]{3}\\Z" });
  expect(["ABC", "AABCZ", "ABC\n"].filter(api.isSubject)).toEqual(["ABC"]);
});

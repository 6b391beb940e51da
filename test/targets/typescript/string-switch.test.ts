import { describe, expect, it } from "vitest";
import { compileSubject } from "../../support/project.js";
import { typeErrors } from "../../support/typecheck.js";

/** Two names of each length from 1 to 15, and some whose length is easy to get wrong. */
const names = [
  ...Array.from({ length: 15 }, (_, index) => ["a", "b"].map((it) => it.repeat(index + 1))).flat(),
  "",
  "😀😀",
  "length",
];
const strangers = Array.from({ length: 20 }, (_, index) => "z".repeat(index + 1));

const unionOf = (tags) => ({
  oneOf: tags.map((tag, index) => ({
    type: "object",
    required: ["tag", "size"],
    properties: { tag: { const: tag }, size: { type: "number", minimum: index } },
  })),
});

describe("a wide object", () => {
  const properties = Object.fromEntries(names.map((key, index) => [key, { const: index % 5 }]));

  it.each([
    ["open", {}, [true, true]],
    ["closed", { additionalProperties: false }, [false, false]],
    ["patterned", { patternProperties: { "^z": { type: "string" } } }, [true, false]],
  ])("that is %s checks keys of every length", async (_, others, verdicts) => {
    const { api } = await compileSubject({ properties, required: ["aaaaaaaaa"], ...others });
    expect(String(api.isSubject)).toContain("key.length");
    const base = { aaaaaaaaa: properties.aaaaaaaaa.const };
    const tried = (key, values) => values.map((value) => api.isSubject({ ...base, [key]: value }));
    for (const [index, key] of names.entries())
      expect(tried(key, [index % 5, (index + 1) % 5]), key).toEqual([true, false]);
    for (const key of strangers) expect(tried(key, ["text", 1]), key).toEqual(verdicts);
    expect(api.isSubject({ a: 0 })).toBe(false);
  });
});

describe("a wide tagged union", () => {
  it.each([
    ["of many lengths and types", [...names, 7, null, true], true],
    ["of one length", names.map((_, index) => `t${index + 10}`), false],
  ])("finds the branch for tags %s", async (_, tags, isSplit) => {
    const { api } = await compileSubject(unionOf(tags));
    expect(String(api.isSubject).includes("tagLength")).toBe(isSplit);
    for (const [index, tag] of tags.entries()) {
      const verdicts = [index, index - 1].map((size) => api.isSubject({ tag, size }));
      expect(verdicts, String(tag)).toEqual([true, false]);
    }
    const unknown = [...strangers, 8, undefined, ["a"], { length: 1 }];
    expect(unknown.filter((tag) => api.isSubject({ tag, size: 99 }))).toEqual([]);
  });
});

it("wide switches compile", { tags: "long" }, async () => {
  const { files } = await compileSubject({
    properties: Object.fromEntries(names.map((key) => [key, { $ref: "#/$defs/union" }])),
    patternProperties: { "^z{1,3}$": { type: "string", pattern: "^[0-9a-f]{16}$" } },
    propertyNames: { pattern: "^[a-z]{0,20}$" },
    $defs: { union: unionOf([...names, 7, null, true]) },
  });
  expect(typeErrors(files)).toEqual([]);
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { hyperjumpJudge } from "../support/hyperjump.js";
import { compileSubject, generateOk } from "../support/project.js";
import { repoRoot } from "../support/shared.js";

const standardOf = async (schema) =>
  (await compileSubject(schema)).api.SubjectStandardSchema["~standard"];

describe("validate", () => {
  const schema = {
    type: "object",
    properties: {
      list: { type: "array", items: { type: "object", required: ["a/b~"] } },
      map: { type: "object", additionalProperties: { type: "string" } },
    },
  };

  test("gives valid data back as it is, with no issues", async () => {
    const standard = await standardOf(schema);
    const value = { list: [] };
    expect(standard).toMatchObject({ version: 1, vendor: "schemawright" });
    expect(standard.validate(value)).toStrictEqual({ value });
    expect(standard.validate(value).value).toBe(value);
  });

  test("gives paths as arrays, with numbers for the indices of arrays only", async () => {
    const { validate } = await standardOf(schema);
    const paths = (value) => validate(value).issues.map(({ path }) => path);
    expect(paths({ list: [{}], map: { 0: 1 } })).toEqual([
      ["list", 0, "a/b~"],
      ["map", "0"],
    ]);
    expect(paths(null)).toEqual([[]]);
    expect(validate(undefined).issues[0].message).toContain("object");
  });
});

describe("jsonSchema", () => {
  const folder = join(repoRoot, "test/cases");
  const source = "schemas/subject.schema.json";

  test.each(readdirSync(folder).filter((name) => name !== "README.md"))(
    "stands alone and keeps the verdicts of %s",
    { tags: "long" },
    async (name) => {
      const options = { names: { [source]: "Subject" }, entries: [source], emit: ["guards"] };
      const { load } = await generateOk({ root: join(folder, name), ...options });
      const { input, output } = load("subject").SubjectStandardSchema["~standard"].jsonSchema;
      const { valid, invalid } = JSON.parse(readFileSync(join(folder, name, "case.json"), "utf8"));
      const exported = input({ target: "draft-2020-12" });
      expect(JSON.parse(JSON.stringify(exported))).toEqual(output({ target: "draft-2020-12" }));
      const judge = await hyperjumpJudge(exported);
      expect(valid.filter((data) => !judge(data))).toEqual([]);
      expect(invalid.filter(judge)).toEqual([]);
    },
  );

  test("restates tuples, dependencies and references for draft 7", async () => {
    const { jsonSchema } = await standardOf({
      type: "object",
      properties: {
        pair: { type: "array", prefixItems: [{ type: "string" }], items: false },
        day: { $ref: "#/$defs/day", pattern: "^2" },
      },
      dependentRequired: { pair: ["day"] },
      dependentSchemas: { day: { maxProperties: 2 } },
      $defs: { day: { type: "string", format: "date" } },
    });
    const ajv = addFormats(new Ajv({ strictTypes: false, strictTuples: false }));
    const check = ajv.compile(jsonSchema.input({ target: "draft-07" }));
    const day = "2020-01-02";
    expect(check({ pair: ["a"], day })).toBe(true);
    const invalid = [
      { pair: ["a", "b"], day },
      { pair: [1], day },
      { pair: [] },
      { day, a: 1, b: 2 },
      { day: "1999-01-02" },
      { day: "2" },
    ];
    expect(invalid.filter((data) => check(data))).toEqual([]);
  });

  test("throws for a target that is unknown or cannot say it", async () => {
    const { jsonSchema } = await standardOf({ contains: { const: 1 }, minContains: 2 });
    expect(() => jsonSchema.input({ target: "openapi-3.0" })).toThrow("not supported");
    expect(() => jsonSchema.input({ target: "draft-07" })).toThrow("minContains");
  });

  test("gives a copy that the caller may edit", async () => {
    const { jsonSchema, validate } = await standardOf({ enum: ["a"] });
    jsonSchema.input({ target: "draft-07" }).enum.push("b");
    expect(jsonSchema.input({ target: "draft-07" }).enum).toEqual(["a"]);
    expect(validate("b").issues).toHaveLength(1);
  });
});

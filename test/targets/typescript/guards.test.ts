import { describe, expect, it } from "vitest";
import { isUnexplained } from "../../runtime/is-unexplained.js";
import { hyperjumpJudge } from "../../support/hyperjump.js";
import { compileSubject } from "../../support/project.js";
import { taggedTrials } from "../../support/tagged-schemas.js";
import { below, typeErrors } from "../../support/typecheck.js";

const text = { type: "string" };
const tagged = (kind) => ({
  type: "object",
  required: ["name"],
  properties: { name: { const: kind } },
});

describe("guards", () => {
  // The emitter reads keys in a different way for each of these.
  describe.each([
    [
      "a few keys",
      { type: "object", required: ["name"], properties: { name: text, age: { type: "integer" } } },
    ],
    [
      "many keys",
      {
        type: "object",
        required: ["name"],
        properties: { name: text, age: { type: "integer" }, b: text, c: text, d: text },
      },
    ],
    [
      "a closed object",
      {
        type: "object",
        required: ["name"],
        properties: { name: text },
        additionalProperties: false,
      },
    ],
    ["a tagged union", { oneOf: [tagged("x"), tagged("y")], properties: { age: false } }],
    ["a condition", { if: tagged("x"), then: { not: { required: ["age"] } }, else: false }],
  ])("of %s", (_, schema) => {
    it("count only own properties, and take undefined as absent", async () => {
      const { api } = await compileSubject(schema);
      const inheriting = (inherited, own) => Object.assign(Object.create(inherited), own);
      const verdicts = (value) => [
        api.isSubject(value),
        !isUnexplained(api.validateSubject(value).issues),
      ];
      expect(verdicts(inheriting({ name: "x" }, {}))).toEqual([false, true]);
      expect(verdicts({ name: undefined })).toEqual([false, true]);
      expect(verdicts(inheriting({ age: "old" }, { name: "x" }))).toEqual([true, true]);
      expect(verdicts(inheriting({ name: 1 }, { name: "x" }))).toEqual([true, true]);
      expect(verdicts(inheriting(null, { name: "x", age: undefined }))).toEqual([true, true]);

      Object.defineProperty(Object.prototype, "name", {
        value: "x",
        enumerable: true,
        configurable: true,
        writable: true,
      });
      const polluted = api.isSubject({});
      delete Object.prototype.name;
      expect(polluted).toBe(false);
    });
  });

  it("pass over a map's inherited and undefined values", async () => {
    const { api } = await compileSubject({ type: "object", additionalProperties: text });
    expect([Object.create({ a: 1 }), { a: undefined }, { a: 1 }].map(api.isSubject)).toEqual([
      true,
      true,
      false,
    ]);
  });

  it("take excluded values out of a referenced enum", async () => {
    const { api } = await compileSubject({
      allOf: [{ $ref: "#/$defs/all" }, { not: { enum: ["b"] } }],
      $defs: { all: { enum: ["a", "b"] } },
    });
    expect(["a", "b", "c"].filter(api.isSubject)).toEqual(["a"]);
  });

  it("refuse NaN and Infinity as numbers", async () => {
    for (const schema of [
      { type: "number" },
      { type: "integer" },
      { type: "number", minimum: 0 },
      { type: "number", not: { maximum: 0 } },
    ]) {
      const { api } = await compileSubject(schema);
      expect([Number.NaN, Infinity, -Infinity, 1].filter(api.isSubject)).toEqual([1]);
    }
  });

  it("never throw on what is not JSON", async () => {
    const { api } = await compileSubject({
      type: "array",
      uniqueItems: true,
      items: { enum: [{ a: 1 }, 2] },
    });
    for (const odd of [undefined, 1n, Symbol("s"), () => 1, Object.create(null), new Map()]) {
      expect([
        api.isSubject(odd),
        api.isSubject([odd, odd]),
        api.validateSubject([odd, odd]).ok,
      ]).toEqual([false, false, false]);
    }
  });

  it("narrow for filter, and do not narrow a failed string to never", async () => {
    const { files } = await compileSubject({
      type: "string",
      minLength: 2,
      $defs: { count: { type: "integer" } },
    });
    const use = `import { isCount, isSubject } from "./subject.js";
      export const kept: string[] = ([] as unknown[]).filter(isSubject);
      export const size = (text: string, count: number) => (isSubject(text) || isCount(count) ? 0 : text.length + count.toFixed().length);
      export const upper = (value: unknown) => (isSubject(value) ? value.toUpperCase() : "");`;
    expect(typeErrors(new Map([...files, ["use.ts", use]]))).toEqual([]);
  });
});

it("guards compile where TypeScript would narrow, or expect an inherited member", {
  tags: "long",
}, async () => {
  const tagged = (name) => ({
    type: "object",
    required: ["constructor"],
    properties: { constructor: { const: name } },
  });
  const schemas = [
    {
      properties: { k: { type: "string" } },
      allOf: [
        { if: { required: ["a"] }, then: { $ref: "#/$defs/d" } },
        { if: { required: ["b"] }, then: { not: { const: "" } } },
      ],
      $defs: { d: { type: ["object", "null"], required: ["c"] } },
    },
    { type: "object", properties: { toString: { const: "a" } } },
    { oneOf: [tagged("a"), tagged("b")] },
    { enum: [{ toString: 1 }] },
  ];
  const results = await Promise.all(schemas.map((schema) => compileSubject(schema)));
  expect(results.map(({ api }) => api.validateSubject("").ok)).toEqual([
    false,
    false,
    false,
    false,
  ]);
  expect(
    typeErrors(new Map(results.flatMap(({ files }, index) => below(`s${index}`, files)))),
  ).toEqual([]);
});

it("guards that turn on a key's value agree with JSON's view of the data, and compile", async () => {
  const files = [];
  for (const { seed, schema, values } of taggedTrials(24)) {
    const { api, files: generated } = await compileSubject(schema, { emit: ["is"] });
    const judge = await hyperjumpJudge(schema);
    const objects = values.filter((value) => value?.constructor === Object);
    const disguised = objects.flatMap(({ kind, ...own }) => [
      Object.assign(Object.create({ kind }), own),
      { ...own, kind: undefined },
    ]);
    const isWrong = (value) => api.isSubject(value) !== judge(JSON.parse(JSON.stringify(value)));
    expect([...values, ...disguised].filter(isWrong), seed).toEqual([]);
    files.push(...below(seed, generated));
  }
  expect(typeErrors(new Map(files))).toEqual([]);
});

it("a guard tries one branch of a long union whose tag is optional", async () => {
  const names = ["a", "b", "c", "d", "e", "f", "g"];
  const branch = (name) => ({ properties: { size: { maxLength: 1 }, kind: { const: name } } });
  const { api } = await compileSubject({
    anyOf: names.map((name) => ({ $ref: `#/$defs/${name}` })),
    $defs: Object.fromEntries(names.map((name) => [name, branch(name)])),
  });
  let reads = 0;
  const size = { enumerable: true, get: () => String(++reads) };
  expect(api.isSubject(Object.defineProperty({ kind: "g" }, "size", size))).toBe(true);
  expect(reads).toBe(1);
});

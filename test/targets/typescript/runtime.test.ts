import { describe, expect, it } from "vitest";
import { withNeededFeatures } from "../../../src/targets/runtime-features.js";
import {
  runtimeDeclarations,
  symbolOf,
} from "../../../src/targets/typescript/runtime/declarations.js";
import { vendorRuntime } from "../../../src/targets/typescript/runtime/vendor.js";
import { build } from "../../../templates/runtime/build.js";
import { randomTrials } from "../../support/model.js";
import { compileSubject, generateOk, scratch } from "../../support/project.js";
import { typeErrors } from "../../support/typecheck.js";

const note = {
  type: "object",
  required: ["version", "title"],
  additionalProperties: false,
  properties: {
    version: { const: 1 },
    title: { type: "string", maxLength: 80 },
    status: { enum: ["draft", "published"], default: "draft" },
  },
};
const generateNote = (options) =>
  generateOk({ root: scratch({ "schemas/note.schema.json": note }), ...options });
const runtimeOf = ({ files }) =>
  [...files].flatMap(([path, text]) => (path.startsWith("runtime/") ? text : [])).join("\n");

describe("the vendored runtime", () => {
  it("compiles, with nothing unused, for no feature, for each one alone and for all", {
    tags: "long",
  }, () => {
    const declarations = [...runtimeDeclarations("ts").values()];
    const tested = declarations.flatMap(({ parts }) =>
      parts.flatMap(({ when = [] }) => when.flat()),
    );
    const features = [...new Set(tested)].filter((each) => !["export", "compiler"].includes(each));
    expect(features.length).toBeGreaterThan(40);
    const roots = "explain build buildBy sample standardSchema parseJson canonicalSha256".split(
      " ",
    );
    const symbols = declarations.filter(({ name }) => roots.includes(name)).map(symbolOf);
    const decode = symbolOf(declarations.find(({ name }) => name === "decode"));
    const files = [[], ...features.map((each) => [each]), features].flatMap((used) => {
      const usage = { symbols, features: withNeededFeatures(used) };
      const decoding = {
        symbols: [...symbols, decode],
        features: withNeededFeatures([...used, "decoders"]),
      };
      const folder = used.length === 1 ? used[0] : `${used.length}-features`;
      return [usage, decoding].flatMap((each, index) =>
        [...vendorRuntime(each, "ts", ".js")].map(([module, text]) => [
          `${folder}-${index}/${module}.ts`,
          text,
        ]),
      );
    });
    expect(typeErrors(new Map(files))).toEqual([]);
  });

  it.each([
    [/multipleOf/i, { multipleOf: 0.1 }],
    [/uniqueItems/i, { uniqueItems: true }],
    [/anyOf|oneOf/, { anyOf: [{ minimum: 1 }, { maxLength: 1 }] }],
    [/details/, { dependentRequired: { a: ["b"] } }],
    [/isEmail/, { format: "email" }],
    [/unevaluated/, { unevaluatedProperties: false }],
  ])("has code for %s only if a schema uses it", async (code, schema) => {
    expect(runtimeOf(await generateNote())).not.toMatch(code);
    expect(runtimeOf(await compileSubject(schema))).toMatch(code);
  });

  it("names no result only to return it", async () => {
    expect(runtimeOf(await generateNote())).not.toMatch(/const (\w+) = .*;\s+return \1;/);
  });

  it("gives an issue where only a key that is not enumerable makes the guard refuse", async () => {
    const { validateNote } = (await generateNote()).load("index");
    const value = Object.defineProperty({ version: 1 }, "title", { value: "Hidden" });
    expect(validateNote(value).issues).toEqual([
      { path: "", keyword: "json", message: "expected JSON data, found a hidden key" },
    ]);
  });

  it.each([
    [undefined, 20, 1800],
    [["guards"], 10, 1000],
    [["is"], 4, 150],
  ])(
    "keeps the README's schema with emit %j within %i files and %i lines",
    async (emit, most, lines) => {
      const { files } = await generateNote({ emit });
      expect(files.size).toBeLessThanOrEqual(most);
      expect([...files.values()].join("").split("\n").length - 1).toBeLessThanOrEqual(lines);
    },
  );
});

it("each word of `emit` gives its part and what that needs, and compiles", async () => {
  const validators = ["isNote", "validateNote", "assertNote"];
  const parts = {
    is: ["isNote"],
    validate: validators,
    parse: [...validators, "parseNote"],
    "standard-schema": [...validators, "NoteStandardSchema"],
    "json-lines": [...validators, "readJsonLines"],
    samples: [...validators, "fixtures/note.ts"],
    cases: ["fixtures/note/note.cases.json"],
  };
  const probes = [...new Set([...Object.values(parts).flat(), "buildNote", "sha256Note"])];
  const all = [];
  for (const [part, expected] of Object.entries(parts)) {
    const { files, load } = await generateNote({ emit: [part] });
    expect(
      probes.filter((name) => name in load("index") || files.has(name)),
      part,
    ).toEqual(expected);
    all.push(...[...files].map(([path, text]) => [`${part}/${path}`, text]));
  }
  expect(typeErrors(new Map(all))).toEqual([]);
});

it("a builder with a fixed filling gives what the general builder gives", {
  tags: "long",
}, async () => {
  const outcome = (make) => {
    try {
      return make();
    } catch (error) {
      if (error.name !== "SchemaError") throw error;
      return error.issues;
    }
  };
  let fixed = 0;
  for (const { seed, schema, values } of randomTrials("300-380")) {
    const { api, files } = await compileSubject(schema);
    if (files.get("subject.ts").includes("buildBy(")) fixed++;
    const general = (value) => build(api._SubjectDescription, value, api.isSubject);
    const outcomes = (builder) => values.map((value) => outcome(() => builder(value)));
    expect(outcomes(api.buildSubject), `seed ${seed}`).toEqual(outcomes(general));
  }
  expect(fixed).toBeGreaterThan(20);
});

it.each([
  [
    "no constant from `unevaluatedProperties` under a key that another schema evaluates",
    {
      allOf: [{ additionalProperties: { type: "object" } }],
      unevaluatedProperties: { required: ["kind"], properties: { kind: { const: 1 } } },
    },
    { ab: {} },
  ],
  [
    "a constant that only some of the patterns give together",
    {
      patternProperties: {
        "^a": { required: ["kind"] },
        b$: { properties: { kind: { const: 1 } } },
        "^c": { type: "string" },
      },
    },
    { ab: { kind: 1 } },
  ],
])("a builder fills %s", async (_, rules, expected) => {
  const { api } = await compileSubject({ type: "object", ...rules });
  expect(api.buildSubject({ ab: {} })).toEqual(expected);
});

it("a long enum is spelt out for the type, and once for all the code", async () => {
  const members = Array.from({ length: 12 }, (_, index) => `member${index}`);
  const schema = { type: "object", properties: { kind: { enum: members } } };
  const { files, api } = await compileSubject(schema);
  expect(files.get("subject.ts").match(/"member11"/g)).toHaveLength(2);
  expect(["member11", "other"].map((kind) => api.validateSubject({ kind }).ok)).toEqual([
    true,
    false,
  ]);
});

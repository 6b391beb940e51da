import { describe, expect, it } from "vitest";
import { compileSubject, generateOk, scratch } from "../../support/project.js";
import { typeErrors } from "../../support/typecheck.js";

const decoderOf = async (schema) => {
  const { api } = await compileSubject(schema, { emit: ["decoders"] });
  return (input, options) => {
    const result = api.decodeSubject(input, options);
    return result.ok
      ? result.value
      : result.issues.map(({ path, keyword }) => `${path} ${keyword}`);
  };
};
const object = (properties, rest) => ({ type: "object", properties, ...rest });
const [integer, string] = [{ type: "integer" }, { type: "string" }];
const tagged = (kind, properties) =>
  object(
    { kind: { const: kind }, ...properties },
    { required: ["kind"], additionalProperties: false },
  );
const pet = {
  oneOf: [
    tagged("cat", { lives: { ...integer, default: 9 } }),
    tagged("dog", { age: integer, good: { type: "boolean", default: true } }),
  ],
};

describe("defaults", () => {
  it("are filled, with those inside them, but constants are not", async () => {
    const page = object({ size: { ...integer, default: 20 } }, { default: {} });
    const decode = await decoderOf(
      object({ page, version: { const: 1 } }, { required: ["version"] }),
    );
    expect(decode({ version: 1 })).toEqual({ version: 1, page: { size: 20 } });
    expect(decode({ version: 1 }, { defaults: false })).toEqual({ version: 1 });
    expect(decode({})).toEqual(["/version required"]);
  });

  it("are never shared between results", async () => {
    const decode = await decoderOf(object({ tags: { type: "array", default: [] } }));
    for (const options of [{}, { coerce: true }]) {
      decode({}, options).tags.push(1);
      expect(decode({}, options)).toEqual({ tags: [] });
    }
  });

  it("come only from the branch that the data takes, at every depth", async () => {
    const decode = await decoderOf(
      object({ pet, children: { type: "array", items: { $ref: "#" } } }),
    );
    expect(decode({ pet: { kind: "dog" }, children: [{ pet: { kind: "cat" } }] })).toEqual({
      pet: { kind: "dog", good: true },
      children: [{ pet: { kind: "cat", lives: 9 } }],
    });
  });

  it("are not optional in the result's type, unless they may be turned off", {
    tags: "long",
  }, async () => {
    const schema = object({
      limit: { ...integer, default: 10 },
      pets: { type: "array", items: pet },
    });
    const { files } = await compileSubject(schema, { emit: ["decoders"] });
    const use = `import { decodeSubject } from "./index.js";
      const [filled, bare] = [decodeSubject({}, { coerce: true }), decodeSubject({}, { defaults: false })];
      export const limit: number = filled.ok ? filled.value.limit : 0;
      export const lives: number[] | undefined = filled.ok ? filled.value.pets?.map((it) => (it.kind === "cat" ? it.lives : 1)) : [];
      // @ts-expect-error
      export const maybe: number = bare.ok ? bare.value.limit : 0;`;
    expect(typeErrors(new Map([...files, ["use.ts", use]]))).toEqual([]);
  });
});

describe("a default that may be left out is optional in the result's type", () => {
  const point = object({ x: { ...integer, default: 1 } });
  const [named, hasX] = [{ $ref: "#/$defs/Point" }, { required: ["x"] }];
  const list = (rest) => ({ type: "array", ...rest });

  it.each([
    ["uniqueItems", (it) => list({ items: it, uniqueItems: true }), [{}, { x: 1 }]],
    ["contains", (it) => list({ items: it, contains: { not: hasX } }), [{}]],
    ["unevaluatedItems", (it) => list({ unevaluatedItems: it }), [{}]],
    ["maxProperties", (it) => ({ allOf: [it], maxProperties: 0 }), {}],
    ["a narrower part", (it) => ({ allOf: [it], properties: { x: { minimum: 5 } } }), {}],
    [
      "a narrower branch",
      (it) => ({ allOf: [it], if: { required: ["y"] }, then: object({ x: { minimum: 5 } }) }),
      { y: 1 },
    ],
    ["oneOf", (it) => ({ oneOf: [it, object({}, hasX)] }), {}],
    [
      "a not above it",
      (it) => object({ it }, { not: { properties: { it: { ...hasX, type: "object" } } } }),
      { it: {} },
    ],
  ])("under %s", { tags: "long" }, async (_, around, value) => {
    const schema = object(
      { inline: around(point), named: around(named), sure: { oneOf: [named, { type: "null" }] } },
      { $defs: { Point: point } },
    );
    const { api, files } = await compileSubject(schema, { emit: ["decoders"] });
    const result = api.decodeSubject({ inline: value, named: value, sure: {} }).value;
    expect(result).toEqual({ inline: value, named: value, sure: { x: 1 } });
    const use = `import type { SubjectDecoded } from "./index.js";
      export const result: SubjectDecoded = ${JSON.stringify(result)};
      // @ts-expect-error
      export const unfilled: SubjectDecoded = { sure: {} };`;
    expect(typeErrors(new Map([...files, ["use.ts", use]]))).toEqual([]);
  });

  it("inside itself, unless it is an empty list", { tags: "long" }, async () => {
    const trees = (fallback) => list({ items: { $ref: "#" }, default: fallback });
    const { api, files } = await compileSubject(object({ none: trees([]), one: trees([{}]) }), {
      emit: ["decoders"],
    });
    const use = `import type { SubjectDecoded } from "./index.js";
      export const result: SubjectDecoded = ${JSON.stringify(api.decodeSubject({}).value)};
      export const count: number = result.none.length;`;
    expect(typeErrors(new Map([...files, ["use.ts", use]]))).toEqual([]);
  });
});

describe("coercion", () => {
  it.each([
    [integer, "8080", 8080],
    [{ type: "number" }, "-1.5e2", -150],
    [{ type: "boolean" }, "false", false],
    [{ type: ["integer", "null"] }, "null", null],
    [{ type: ["integer", "string"] }, "5", "5"],
    [{ anyOf: [{ enum: ["all"] }, integer] }, "5", 5],
    [{ type: "array", items: integer }, "5", [5]],
    [{ type: "array", items: string }, "5", ["5"]],
    [{ type: "integer", minimum: 10 }, "5", [" minimum"]],
    [string, 5, [" type"]],
    [{ type: "boolean" }, "on", [" type"]],
    ...["", " 5", "05", "0x10", "+5", "1e999", "9007199254740993"].map((text) => [
      { type: "number" },
      text,
      [" type"],
    ]),
  ])("under %j reads %j as %j", async (schema, input, result) => {
    expect((await decoderOf(schema))(input, { coerce: true })).toEqual(result);
  });

  it("follows the branch of a union", async () => {
    const decode = await decoderOf({
      oneOf: [tagged(1, { id: integer }), tagged(2, { id: string })],
    });
    expect(decode({ kind: "1", id: "7" }, { coerce: true })).toEqual({ kind: 1, id: 7 });
    expect(decode({ kind: "2", id: "7" }, { coerce: true })).toEqual({ kind: 2, id: "7" });
    expect(decode({ kind: 1, id: "7" })).toEqual(["/id type"]);
  });

  it("is on for a query and a form, where `on` is true and a refused empty field is absent", async () => {
    const tags = { type: "array", items: string };
    const limit = { ...integer, default: 10 };
    const decode = await decoderOf(
      object({ tags, limit, note: string, agree: { type: "boolean" } }),
    );
    const query = new URLSearchParams("tags=a&tags=b&limit=&note=&agree=on");
    const form = new FormData();
    for (const [key, value] of query) form.append(key, value);
    for (const input of [query, form])
      expect(decode(input)).toEqual({ tags: ["a", "b"], limit: 10, note: "", agree: true });
    expect(decode(new URLSearchParams("limit=1&limit=2"))).toEqual(["/limit type"]);
    expect(decode(new URLSearchParams("limit=1"), { coerce: false })).toEqual(["/limit type"]);
    expect(Object.keys(decode(new URLSearchParams("__proto__=x")))).toContain("__proto__");
  });

  it("reads a plain object as a form if it is asked to", async () => {
    const decode = await decoderOf(
      object({ limit: { ...integer, default: 10 }, agree: { type: "boolean" } }),
    );
    const fields = { limit: "", agree: "on" };
    expect(decode(fields, { coerce: "form" })).toEqual({ limit: 10, agree: true });
    expect(decode(fields, { coerce: true })).toEqual(["/limit type", "/agree type"]);
  });

  it("refuses a URL, a map and a promise, which would pass for empty objects", async () => {
    const decode = await decoderOf(object({ limit: { ...integer, default: 10 } }));
    for (const input of [new URL("https://example.com/?limit=1"), new Map(), Promise.resolve({})])
      expect(decode(input)).toEqual([" json"]);
  });

  it("reads the environment", async () => {
    const decode = await decoderOf(object({ SCHEMAWRIGHT_TEST_PORT: integer }));
    process.env.SCHEMAWRIGHT_TEST_PORT = "8080";
    const settings = decode(process.env, { coerce: true, unknownKeys: "strip" });
    expect(decode(process.env)).toEqual(["/SCHEMAWRIGHT_TEST_PORT type"]);
    delete process.env.SCHEMAWRIGHT_TEST_PORT;
    expect(settings).toEqual({ SCHEMAWRIGHT_TEST_PORT: 8080 });
  });
});

describe("stripping", () => {
  const strip = { unknownKeys: "strip" };

  it("drops what the data's branch does not declare, in open and closed objects", async () => {
    const decode = await decoderOf(object({ pet, labels: { type: "object" } }));
    const input = { pet: { kind: "cat", age: 3 }, labels: { any: 1 }, added: true };
    expect(decode(input, strip)).toEqual({ pet: { kind: "cat", lives: 9 }, labels: { any: 1 } });
    expect(decode(input)).toEqual(["/pet/age additionalProperties"]);
  });

  it.each([
    {
      if: { properties: { kind: { const: "a" } }, required: ["kind"] },
      then: object({ b: integer }),
    },
    { dependentSchemas: { kind: object({ b: integer }) } },
    { dependentRequired: { kind: ["b"] } },
  ])("keeps the key that chooses the branch of %j", async (rest) => {
    const decode = await decoderOf(object({ a: integer }, rest));
    expect(decode({ a: 1, kind: "a", b: 2, c: 3 }, strip)).toEqual({ a: 1, kind: "a", b: 2 });
  });

  it("takes linear time, however many keys the sender adds", { tags: "long" }, async () => {
    const items = object({ a: integer }, { minProperties: 2 });
    const decode = await decoderOf(object({ n: integer, list: { type: "array", items } }));
    const many = Object.fromEntries(Array.from({ length: 150_000 }, (_, at) => [`k${at}`, 1]));
    expect(decode({ ...many, n: "" }, strip)).toEqual(["/n type"]);
    const list = Array.from({ length: 150 }, (_, at) => ({ [`b${at}`]: 1, [`c${at}`]: 1 }));
    expect(decode({ list: list.slice(0, 2) }, strip)).toEqual({ list: list.slice(0, 2) });
    expect(decode({ list }, strip)).toEqual([" limit"]);
  });

  it("keeps the keys of every part, and those that a pattern declares", async () => {
    const parts = [object({ a: integer }), object({ b: integer })];
    const decode = await decoderOf({ allOf: parts, patternProperties: { "^x-": string } });
    expect(decode({ a: 1, b: 2, c: 3, "x-id": "" }, strip)).toEqual({ a: 1, b: 2, "x-id": "" });
  });
});

it("a decoder refuses a cycle and deep data, and never throws", async () => {
  const decode = await decoderOf(object({ next: { $ref: "#" } }));
  const cycle = {};
  cycle.next = cycle;
  const deep = Array.from({ length: 600 }).reduce((next) => ({ next }), {});
  for (const options of [{}, { coerce: true }, { unknownKeys: "strip" }])
    for (const input of [cycle, deep]) expect(decode(input, options).join()).toMatch(/ depth$/);
});

it("nested unions that all match take polynomial time", { tags: "long" }, async () => {
  const branch = (key) => object({ next: { $ref: "#" }, [key]: integer }, { required: [key] });
  const decode = await decoderOf({ anyOf: ["a", "b", "c"].map(branch) });
  const nest = (depth, c) => (depth === 0 ? { c } : { c, next: nest(depth - 1, c) });
  expect(decode(nest(40, "1"), { coerce: true })).toEqual(nest(40, 1));
});

it("a union whose branches wrap a member or do not takes polynomial time", {
  tags: "long",
}, async () => {
  const branch = (key, next) => object({ next, [key]: integer }, { required: [key] });
  const self = { $ref: "#" };
  const decode = await decoderOf({
    anyOf: [branch("a", self), branch("b", { type: "array", items: self })],
  });
  const nest = (depth, b, wrap) =>
    depth === 0 ? { b } : { b, next: wrap(nest(depth - 1, b, wrap)) };
  expect(
    decode(
      nest(30, "1", (it) => it),
      { coerce: true },
    ),
  ).toEqual(nest(30, 1, (it) => [it]));
});

describe("an operation's parameters", () => {
  const list = { type: "array", items: integer };
  const point = object({ x: integer, y: integer });
  // Each row is a place, a style, `explode`, and the text for the list [1, 2] and for a point.
  it.each([
    ["path", "simple", false, "1,2", "x,1,y,2"],
    ["path", "simple", true, "1,2", "x=1,y=2"],
    ["path", "label", false, ".1,2", ".x,1,y,2"],
    ["path", "label", true, ".1.2", ".x=1.y=2"],
    ["path", "matrix", false, ";list=1,2", ";point=x,1,y,2"],
    ["path", "matrix", true, ";list=1;list=2", ";x=1;y=2"],
    ["query", "form", false, "list=1,2", "point=x,1,y,2"],
    ["query", undefined, undefined, "list=1&list=2", "x=1&y=2"],
    ["query", "spaceDelimited", false, "list=1%202", "point=x%201%20y%202"],
    ["query", "pipeDelimited", false, "list=1%7C2", "point=x%7C1%7Cy%7C2"],
    ["query", "deepObject", true, "list=1&list=2", "point%5Bx%5D=1&point%5By%5D=2"],
    ["header", undefined, undefined, "1, 2", "x,1,y,2"],
  ])("in the %s follow the style %s with explode %s", async (place, style, explode, ...texts) => {
    const parameters = Object.entries({ list, point }).map(([name, schema]) => {
      return { name, in: place, required: true, style, explode, schema };
    });
    const get = { operationId: "find", parameters, responses: {} };
    const paths = { [place === "path" ? "/{list}/{point}" : "/"]: { get } };
    const api = { openapi: "3.1.0", info: { title: "", version: "1" }, paths };
    const root = scratch({ "schemas/api.json": api });
    const { decodeFindParams, decodeFindQuery, decodeFindHeaders } = (
      await generateOk({ root, emit: ["decoders"] })
    ).load("index");
    const [decode, input] = {
      path: () => [decodeFindParams, { list: texts[0], point: texts[1] }],
      query: () => [decodeFindQuery, new URLSearchParams(texts.join("&"))],
      header: () => [decodeFindHeaders, { LIST: texts[0], Point: texts[1] }],
    }[place]();
    const result = { ok: true, value: { list: [1, 2], point: { x: 1, y: 2 } } };
    expect(decode(input)).toEqual(result);
    expect(decode(result.value)).toEqual(result);
  });
});

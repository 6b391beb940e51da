import { describe, expect, it } from "vitest";
import { formatDiagnostics } from "../../src/base/diagnostics/format.js";
import { runCli } from "../support/cli.js";
import { generateIn, scratch } from "../support/project.js";

const draft7 = '"$schema": "http://json-schema.org/draft-07/schema#"';
const emit = ["guards"];

async function only(text, name = "a.json", more = {}, options = {}) {
  const { diagnostics, files } = await generateIn(
    { [`schemas/${name}`]: text, ...more },
    { emit, ...options },
  );
  expect(diagnostics).toHaveLength(1);
  const [{ severity, line, column, message, help }] = diagnostics;
  expect(files.size === 0).toBe(severity === "error");
  return `${severity} ${line}:${column} ${message} ${help}`;
}

describe("errors", () => {
  it.each([
    [
      `{${draft7},\n "properties": {"a": {"required": true}}}`,
      /^error 2:35 "required" must be an array.*parent object/,
    ],
    ['{\n  "type": "strng"\n}', /^error 2:11 .*Did you mean "string"/],
    ['{"type": ["string", null]}', /^error 1:21 .*in quotes/],
    ['{"properties": {"a": "string"}}', /^error 1:22 .*Write \{ "type": "string" \}/],
    ['{"minLength": -1}', /^error 1:15 .*whole number/],
    ['{"pattern": "("}', /^error 1:13 This pattern is invalid/],
    ['{"type": "object",\r\n "type": "array"}', /^error 2:2 Duplicate key "type"/],
    ['Here is the schema:\n{"type": "object"}', /^error 1:1 There is stray text above the JSON/],
    ['{"type": "object"\n "title": "a"}', /^error 2:2 Expected a comma/],
    ["{\n<<<<<<< HEAD\n}", /^error 2:1 .*merge conflict/],
    ["\n", /^error 1:1 The file is empty/],
    [Buffer.from('\ufeff{"type": "object"}', "utf16le"), /^error 1:1 .*not UTF-8/],
    ['{"$schema": "http://json-schema.org/draft-03/schema#"}', /^error 1:13 .*not supported/],
    [
      '{"allOf": [{"$ref": "#/$defs/a"}],\n"$defs": {"a": {"$ref": "#"}}}',
      /^error 1:21 .*loops without consuming/,
    ],
    [
      JSON.stringify({
        $defs: Object.fromEntries(
          [0, 1, 2, 3, 4, 5, 6].map((at) => [`d${at}`, { $ref: `#/$defs/d${(at + 1) % 7}` }]),
        ),
      }),
      /loops without consuming.*d4 and 2 more\./,
    ],
    [
      '{"$ref": "#/definitions/Adress", "$defs": {"Address": {}}}',
      /^error 1:10 .*Did you mean "#\/\$defs\/Address"/,
    ],
    ['{"$ref": "https://example.com/s/a.json"}', /"refs": \{ "https:\/\/example.com\/s\/": /],
  ])("have a position and say what to do (%#)", async (text, expected) => {
    expect(await only(text)).toMatch(expected);
  });

  it("have positions in YAML too", async () => {
    expect(await only("properties:\n  a:\n    type: strng\n", "a.yaml")).toMatch(/^error 3:11 /);
    expect(await only("type: object\ntype: array\n", "a.yml")).toMatch(
      /^error 2:1 Duplicate key "type"/,
    );
    expect(await only("type: number\nmaximum: .inf\n", "a.yml")).toMatch(
      /^error 2:10 JSON cannot hold/,
    );
    expect(await only("type: object\n---\ntype: array\n", "a.yml")).toMatch(
      /^error 3:1 .*several YAML documents/,
    );
  });

  it("name both holders of a duplicate $id", async () => {
    const schema = { $id: "urn:example:a", type: "string" };
    expect(await only(schema, "b.json", { "schemas/a.json": schema })).toMatch(
      /^error 2:10 Duplicate \$id.*schemas\/a.json:2:10/,
    );
  });

  it("suggest the nearest file for a reference", async () => {
    expect(await only({ $ref: "adress.json" }, "a.json", { "schemas/address.json": {} })).toContain(
      'Did you mean "address.json"?',
    );
  });

  it("suggest no file that shares only its ending with a reference", async () => {
    expect(await only({ $ref: "note.schema.json" }, "b.schema.json")).toContain("Correct the path");
    const files = { "schemas/note.schema.json": {} };
    expect(await only({ $ref: "note.schema.jsn" }, "b.schema.json", files)).toContain(
      'Did you mean "note.schema.json"?',
    );
  });

  it("blame a broken file once, not each reference to it", async () => {
    expect(await only("{", "b.json", { "schemas/a.json": { $ref: "b.json" } })).toMatch(/closing/);
  });

  it("all come in one run, each with its line shown, and no stack trace", { tags: "long" }, () => {
    const root = scratch({
      "schemas/a.json": '{"type": "strng", "items": {"$ref": "#/nope"}}',
      "schemas/b.json": "{,}",
    });
    const { status, stdout, stderr } = runCli(root, ["gen"]);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr.match(/^schemas\/\w\.json:1:\d+: error/gm)).toHaveLength(3);
    expect(stderr).toContain(
      '  1 | {"type": "strng", "items": {"$ref": "#/nope"}}\n    |          ^\n',
    );
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

describe("warnings", () => {
  it.each([
    ['{"type": "object", "requierd": ["a"]}', /^warning 1:20 .*Did you mean "required"/],
    ['{"type": "string", "minlength": 1}', /Did you mean "minLength"/],
    ['{"type": "integer", "minimum": 2, "maximum": 1}', /^warning 1:1 No value can satisfy/],
    [
      '{"type": "object", "required": ["a"],\n"properties": {"a": {"type": "string", "enum": [1]}}}',
      /^warning 2:21 No value/,
    ],
    [
      '{"type": "object", "required": ["a"], "additionalProperties": false}',
      /^warning 1:1 No value/,
    ],
    ['{"type": "string", "oneOf": [{"minLength": 1}, {"minLength": 1}]}', /^warning 1:1 No value/],
    ['{"type": "string", "pattern": "^a{5}$", "maxLength": 3}', /^warning 1:1 No value/],
    [
      '{"type": "object", "required": ["next"], "properties": {"next": {"$ref": "#"}}}',
      /^warning 1:1 No value/,
    ],
    ['{"pattern": "^(a+)+\\\\1$"}', /^warning 1:13 .*backtrack exponentially/],
    ['{"pattern": "a\\\\z"}', /^warning 1:13 .*is read as \/a\$\/u/],
    ['{"pattern": "a\\\\-b"}', /^warning 1:13 .*runs without it/],
    [
      '{"anyOf": [{"format": "color"}, {"format": "color"}]}',
      /^warning 1:23 The format "color" is unknown/,
    ],
    ['{"type": "integer", "default": "1"}', /^warning 1:32 This default breaks/],
    [`{${draft7}, "prefixItems": [{}]}`, /not a keyword of draft 7/],
    [`{${draft7}, "items": {"$ref": "#", "minItems": 1}}`, /ignores "minItems" beside "\$ref"/],
    ['{"id": "7", "type": "checkpoint", "author": "a"}', /looks like data.*"!schemas\/a.json"/],
    ["[1, 2]", /looks like data/],
    [
      '{"type": "string", "allOf": [{"pattern": "^a"}, {"pattern": "^b"}]}',
      /^warning 1:1 No value/,
    ],
    [
      '{"properties": {"email": {}}, "required": ["emial"]}',
      /^warning 1:44 .*Did you mean "email"/,
    ],
    [
      '{"discriminator": {"propertyName": "t"}, "oneOf": [{"required": ["a"]}, {"required": ["b"]}]}',
      /^warning 1:2 .*decides no verdict/,
    ],
    [`{${draft7}, "type": "string", "nullable": true}`, /belongs to OpenAPI/],
  ])("have a position and say what to do (%#)", async (text, expected) => {
    expect(await only(text)).toMatch(expected);
  });

  it("are given for JSDoc tags that are misspelt or on the wrong type", {
    tags: "long",
  }, async () => {
    expect(await only("/** @minimun 1 */\nexport type A = number;", "a.ts")).toMatch(
      /^warning 1:.*Write @minimum/,
    );
    expect(await only("/** @maxLength 3 */\nexport type A = string[];", "a.ts")).toMatch(
      /^warning 1:.*constrains only strings/,
    );
  });

  it("are not given for unknown keywords, or for false", async () => {
    const schema = {
      type: "object",
      "x-requierd": 1,
      markdownDescription: "",
      note: "",
      version: 2,
      properties: { a: false, b: { not: {} } },
    };
    expect((await generateIn({ "schemas/a.json": schema }, { emit })).diagnostics).toEqual([]);
  });

  it("ask for no pattern beside an unknown format that has one", async () => {
    expect(await only({ format: "cuid2" })).toContain('replace it with a "pattern"');
    expect(await only({ format: "cuid2", pattern: "^[a-z]+$" })).toContain("remove it if");
  });

  it("are grouped when they repeat", async () => {
    const files = Object.fromEntries(
      Array.from({ length: 40 }, (_, index) => [
        `schemas/s${index}.json`,
        { type: "object", requierd: [] },
      ]),
    );
    const text = formatDiagnostics((await generateIn(files, { emit })).diagnostics);
    expect(text.match(/: warning:/g)).toHaveLength(3);
    expect(text).toContain("37 more misspelt-keyword warnings in 37 files");
  });

  it("become errors under --strict", { tags: "long" }, () => {
    const root = scratch({ "schemas/a.json": { type: "object", requierd: [] } });
    expect(runCli(root, ["gen", "--strict"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(": error: "),
    });
    expect(runCli(root, ["gen"]).status).toBe(0);
  });
});

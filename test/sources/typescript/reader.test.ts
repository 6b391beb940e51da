import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { Project } from "ts-morph";
import { describe, expect, test } from "vitest";
import { disk } from "../../../src/node/disk.js";
import { createTypeScriptReader } from "../../../src/sources/typescript/reader.js";
import { scratch } from "../../support/project.js";

/** Writes the files and reads the first. */
function read(files: Record<string, string>) {
  const root = scratch(files);
  const reported = [];
  const reader = createTypeScriptReader(root, disk, (diagnostic) => reported.push(diagnostic));
  const document = reader.read(join(root, Object.keys(files)[0]));
  const faults = Object.fromEntries(document?.faults ?? []);
  return { root, reader, reported, document, faults, defs: document?.value.$defs };
}

describe("faults", () => {
  test("what JSON cannot hold is an error at its position, with a suggestion", () => {
    const members = [
      ["a: RegExp", "`RegExp`", "@format regex"],
      ["b: Map<string, 1>[]", "`Map`", "Record"],
      ["c: Set<1> | null", "`Set`", "@uniqueItems"],
      ["d(): void", "a method", "@hidden"],
      ["e?: () => void", "a function", "@hidden"],
      ["f: bigint", "`bigint`", "integer"],
      ["g: Uint8Array", "`Uint8Array`", "base64"],
      ["h: Readonly<RegExp>", "`RegExp`", "regex"],
      ["i: symbol", "`symbol`", "strings"],
    ];
    const body = members.map(([member]) => `  ${member};\n`).join("");
    const { faults, defs, reported } = read({
      "a.ts": `export interface Bad {\n${body}}\nexport type Good = string;`,
    });
    expect(reported).toEqual([]);
    expect(defs.Bad.properties.a).toBe(true);
    expect(faults).toEqual({
      "/$defs/Bad": members.map(([member, name, help], index) =>
        expect.objectContaining({
          severity: "error",
          message: `JSON cannot hold ${name}`,
          help: expect.stringContaining(help),
          file: "a.ts",
          line: index + 2,
          excerpt: `  ${member};`,
        }),
      ),
    });
    expect(faults["/$defs/Bad"][0].column).toBe(6);
  });

  test("a member that is omitted, hidden or retyped is no fault", () => {
    const { faults, defs } = read({
      "a.ts": `interface Raw { at: Date; file: Buffer; id: string }
        export type Slim = Omit<Raw, "at" | "file">;
        export interface Tagged {
          /** @hidden */ run(): void;
          /** @asType string @format date */ at: Date;
          /** @ref ./money.json */ price: bigint;
        }`,
    });
    expect(faults).toEqual({});
    expect(defs.Slim.required).toEqual(["id"]);
    expect(defs.Tagged.properties).toEqual({
      at: { type: "string", format: "date" },
      price: { $ref: "./money.json" },
    });
  });

  test("what does not resolve never passes for `any`", () => {
    const { faults } = read({
      "a.ts": `import type { Gone } from "./gone.js";
        import type { Typo } from "./b.js";
        export interface Holds { a: Gone[] }
        export interface Extends extends Gone { a: 1 }
        export type Maps = Partial<Gone>;
        export type Omits = Omit<Extends, "a">;
        export type Keys = keyof Gone;
        export type Misspelt = Typo | null;
        export type Global = { url: URL };
        export type Circular = Circular;
        export type { Lost } from "./gone.js";
        export type Meant = { a: any };`,
      "b.ts": "export type Type = 1;",
    });
    const codes = Object.entries(faults).map(([at, [fault]]) => [at.slice(7), fault.code]);
    expect(Object.fromEntries(codes)).toEqual({
      Holds: "unresolved-import",
      Extends: "unresolved-import",
      Maps: "unresolved-import",
      Omits: "unresolved-import",
      Keys: "unresolved-import",
      Lost: "unresolved-import",
      Misspelt: "unresolved-type",
      Global: "unresolved-type",
      Circular: "unresolved-type",
    });
    expect(faults["/$defs/Holds"][0]).toMatchObject({ line: 1, column: 27 });
  });

  test("a bad tag value is an error, and a miscased tag a warning", () => {
    const { faults } = read({
      "a.ts":
        "/**\n * @minLength -1\n * @default {a:\n * @maxlength 3\n */\nexport type A = string;",
    });
    expect(faults["/$defs/A"]).toMatchObject([
      { severity: "error", code: "jsdoc-tag", line: 2, column: 4 },
      { severity: "error", code: "jsdoc-tag", line: 3 },
      { severity: "warning", help: "Write @maxLength.", line: 4 },
    ]);
  });

  test("endless generics and tuples with a rest in the middle are errors", () => {
    const { faults, defs } = read({
      "a.ts": `interface Grows<T> { a: Grows<T[]>; b: Grows<[T]> }
        export type Endless = Grows<string>;
        export type Middle = [...string[], number];`,
    });
    expect(faults["/$defs/Endless"]).toMatchObject([{ code: "endless-type", line: 1 }]);
    expect(faults["/$defs/Middle"]).toMatchObject([{ code: "unsupported-type", line: 3 }]);
    expect(defs.Endless).toBe(true);
  });

  test("a syntax error is reported at once", () => {
    const { document, reported } = read({ "a.ts": "export type A = 1;\nexport type B = {;" });
    expect(document).toBeUndefined();
    expect(reported[0]).toMatchObject({ code: "syntax", file: "a.ts", line: 2 });
  });
});

test("functions, values and generics are passed over, a class waits, and nothing is run", () => {
  const { defs, root } = read({
    "a.ts": `import { writeFileSync } from "node:fs";
      writeFileSync(new URL("ran", import.meta.url), "");
      export function run() {}
      export const limit = 1;
      export class Service { start() {} }
      export type Handler = () => void;
      export type Box<T> = { value: T };
      export default interface Kept { a: 1 }`,
  });
  const { Service, ...others } = defs;
  expect(Object.keys(others)).toEqual(["Kept"]);
  expect(Service).toMatchObject({ "x-internal": true, "x-supplement": true });
  expect(existsSync(join(root, "ran"))).toBe(false);
});

test("a BOM, CRLF and an upper-case extension change nothing", () => {
  const text =
    "// Two\n// lines.\n\n/**\n * One\n * more.\n * @pattern ^a$\n */\nexport type A = string;\n";
  const clean = read({ "a.ts": text }).document;
  const saved = read({ "a.TS": `\uFEFF${text.replaceAll("\n", "\r\n")}` }).document;
  expect(clean.value).toMatchObject({
    description: "Two\nlines.",
    $defs: { A: { description: "One\nmore.", pattern: "^a$" } },
  });
  expect(saved.value).toEqual(clean.value);
  expect(saved.locate("/$defs/A")).toEqual({ ...clean.locate("/$defs/A"), file: "a.TS" });
});

test.each([
  ["/** File. */\n\nexport type A = 1;", "File.", { const: 1 }],
  ["/** Type. */\nexport type A = 1;", undefined, { const: 1, description: "Type." }],
  ["// Copyright 2024\n\nexport type A = 1;", undefined, { const: 1 }],
  ["/** @minimum 1 */\n\nexport type A = number;", undefined, { type: "number", minimum: 1 }],
])("the opening comment of %j goes where it belongs", (text, description, schema) => {
  const { document, defs } = read({ "a.ts": text });
  expect([document.value.description, defs.A]).toEqual([description, schema]);
});

test("pointers lead back to declarations, properties and tags", () => {
  const { document } = read({
    "a.ts": `import type { B } from "./b";\nexport interface A extends B {\n  /** @minimum 1 */\n  "a/b": number;\n}`,
    "b.ts": "export interface B { id: string }",
  });
  const at = (pointer: string) => Object.values(document.locate(pointer)).slice(0, 3).join(":");
  expect(at("/$defs/A")).toBe("a.ts:2:18");
  expect(at("/$defs/A/properties/a~1b/type")).toBe("a.ts:4:3");
  expect(at("/$defs/A/properties/a~1b/minimum")).toBe("a.ts:3:7");
  expect(at("/$defs/A/properties/id")).toBe("b.ts:1:22");
  expect(at("/nowhere")).toBe("a.ts:1:1");
});

test("paths come through `references` and `extends`, and what was consulted is listed", () => {
  const files = {
    "src/a.ts": `import type { B } from "~/b c";\nexport type A = B[];`,
    "base.json": '\uFEFF{ "compilerOptions": { "paths": { "~/*": ["./lib/*"] } }, /* note */ }',
    "lib/b c.ts": "type Inner = 1;\nexport type { Inner as B };",
    "tsconfig.app.json": '{ "extends": "./base.json", "include": ["src"] }',
    "tsconfig.json": '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
  };
  const { defs, reader, root, reported } = read(files);
  expect(reported).toEqual([]);
  expect(defs.A.items).toEqual({ $ref: "../lib/b%20c.ts#/$defs/B" });
  const listed = reader.dependencies().map((path) => relative(root, path).replaceAll("\\", "/"));
  expect(listed).toEqual(Object.keys(files).sort());
});

test("a broken tsconfig is a warning that names it", () => {
  const { reported, defs } = read({ "a.ts": "export type A = 1;", "tsconfig.json": "{ nope" });
  expect(reported).toMatchObject([{ severity: "warning", file: "tsconfig.json" }]);
  expect(defs.A).toEqual({ const: 1 });
});

test.each([
  ["./gone.json", "note"],
  ["@tsconfig/gone", "warning"],
])("a tsconfig that extends the missing %s gives a %s with a line", (base, severity) => {
  const tsconfig = JSON.stringify({ extends: base });
  const { reported } = read({ "a.ts": "export type A = 1;", "tsconfig.json": tsconfig });
  const message = expect.stringContaining("gone");
  expect(reported).toMatchObject([{ severity, message, file: "tsconfig.json", line: 1 }]);
});

test("a package's types become internal, and a clash of names keeps both apart", () => {
  const { defs } = read({
    "a.ts": `import type { Item as Theirs } from "shop";\nexport interface Item { theirs: Theirs }`,
    "node_modules/shop/index.d.ts": "export interface Item { sku: string }",
  });
  const name = defs.Item.properties.theirs.$ref.replace("#/$defs/", "");
  expect(name).toMatch(/^Item_[0-9a-f]{6}$/);
  expect(defs[name]).toMatchObject({ required: ["sku"], "x-internal": true });
});

test("a constrained name is not kept where the type has become wider", () => {
  const { defs } = read({
    "a.ts": `/** @minLength 9 */ export type Long = string;
      type Inner<T> = T extends (infer U)[] ? U : Long;
      export type Inferred = Inner<string[]>;
      export type Either = Long | string;
      export type Odd = { __proto__: Long };`,
  });
  expect(defs.Inferred.anyOf ?? [defs.Inferred]).toContainEqual({ type: "string" });
  expect(defs.Either.anyOf).toContainEqual({ type: "string" });
  expect(Object.keys(defs.Odd.properties)).toEqual(["__proto__"]);
});

test("a template's pattern matches just the strings that TypeScript assigns to it", {
  tags: "long",
}, () => {
  const holes = ["number", "string"].map((hole) => `\${${hole}}`);
  const templates = holes.flatMap((first) =>
    holes.flatMap((second) => ["", "-", ".", " ", "x"].map((text) => first + text + second)),
  );
  templates.push(`${holes[1]}-x${holes[0]}`);
  const source = templates.map((text, index) => `export type T${index} = \`${text}\`;`).join("\n");
  const { defs } = read({ "a.ts": source });

  const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
  const aliases = project.createSourceFile("a.ts", source).getTypeAliases();
  const checker = project.getTypeChecker().compilerObject;
  const extend = (texts: string[]) => texts.flatMap((text) => [..."01-.x e"].map((c) => text + c));
  const texts = [1, 2, 3, 4].reduce((all) => ["", ...extend(all)], [""]);
  for (const alias of aliases) {
    const { pattern = "" } = defs[alias.getName()];
    const expression = new RegExp(pattern, "u");
    const type = alias.getType().compilerType;
    const assigns = (text) => checker.isTypeAssignableTo(checker.getStringLiteralType(text), type);
    const differing = texts.filter((text) => expression.test(text) !== assigns(text));
    expect(differing, alias.getText()).toEqual([]);
  }
});

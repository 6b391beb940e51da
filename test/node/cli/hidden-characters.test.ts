import { expect, test } from "vitest";
import { runCli } from "../../support/cli.js";
import { generateOk, scratch } from "../../support/project.js";
import { typeErrors } from "../../support/typecheck.js";

const odd = "a\u202e\u2066\u200f\u061c\u007f\u0085\u009b\u2028z";
const hidden = /[^\P{Cc}\n]|[\p{Bidi_Control}\p{Zl}\p{Zp}]/u;
const schema = {
  title: odd,
  description: odd,
  type: "object",
  required: [odd],
  properties: { [odd]: { enum: [odd, "b"], default: odd }, other: { const: { [odd]: odd } } },
  patternProperties: { [`^x${odd}`]: { type: "string" } },
  $defs: { [`d${odd}`]: { const: odd } },
};

test.each([true, false])("no generated file has one raw, with format: %s", async (format) => {
  const { files } = await generateOk({
    sources: { [`schemas/${odd}.json`]: JSON.stringify(schema) },
    targets: ["declarations", "json-schema", "docs", "python", "rust", "go"],
    declarations: { format, unreachableDefinitions: true },
  });
  // Go is laid out with tabs.
  const hasOne = ([path, text]) =>
    hidden.test(path.endsWith(".go") ? text.replaceAll("\t", "") : text);
  expect([...files].filter(hasOne).map(([path]) => path)).toEqual([]);

  const [{ source, module }] = JSON.parse(files.get("manifest.json")).schemas;
  const stem = module.replace(/\.ts$/, "");
  expect(source).toBe(`schemas/${odd}.json`);
  expect(JSON.parse(files.get(`json-schema/${stem}.schema.json`)).required).toEqual([odd]);
  const types = files.get(`declarations/${stem}.d.ts`);
  const [, name] = /export interface (\w+)/.exec(types);
  const literal = JSON.stringify(odd).replace("\u2028", "\\u2028");
  const use = `${types}\nexport const value: ${name}[${literal}] = ${literal};`;
  expect(typeErrors(new Map([["use.ts", use]]))).toEqual([]);
});

test.each([
  ["infer", "data.json"],
  ["validate", "schemas/a.json", "data.json", "--json"],
  ["validate", "schemas/a.json", `${odd}.json`, "--json"],
  ["digest", "data.json", "--canonical", "--json"],
  ["diff", "old.json", "schemas/a.json", "--json"],
  ["diff", "old.json", `${odd}.json`, "--json"],
  ["gen", "--json"],
  ["init", "--json", "--language", "js", "--out", odd],
])("%s %s prints JSON that has them escaped (%#)", (...args) => {
  const root = scratch({
    "schemas/a.json": { ...schema, $ref: args[0] === "gen" ? `#/${odd}` : undefined },
    "package.json": { type: "commonjs" },
    "old.json": { type: "object", properties: { [odd]: { type: "string" } } },
    "data.json": { [odd]: `${odd}!` },
  });
  const { stdout, stderr } = runCli(root, args);
  expect(stdout + stderr).not.toMatch(hidden);
  expect(JSON.stringify(JSON.parse(stdout))).toContain("\u202e");
});

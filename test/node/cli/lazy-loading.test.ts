import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../support/cli.js";
import { scratch } from "../../support/project.js";

const heavy = [
  "ts-morph",
  "quicktype-core",
  "json-schema-to-typescript",
  "yaml",
  "chokidar",
  "unplugin",
];

const recorder = {
  "hooks.mjs": `
    import { appendFileSync } from "node:fs";
    export function resolve(specifier, context, next) {
      appendFileSync("loaded.txt", specifier + "\\n");
      return next(specifier, context);
    }`,
  "record.mjs": `
    import { appendFileSync } from "node:fs";
    import { createRequire, register } from "node:module";
    register("./hooks.mjs", import.meta.url);
    const { cache } = createRequire(import.meta.url);
    process.on("exit", () => appendFileSync("loaded.txt", Object.keys(cache).join("\\n")));`,
};

function heavyPackagesLoaded(schemas) {
  const cwd = scratch({ ...recorder, ...schemas });
  const env = { ...process.env, NODE_OPTIONS: "--import ./record.mjs" };
  expect(runCli(cwd, ["gen"], { env }).status).toBe(0);
  const segments = readFileSync(join(cwd, "loaded.txt"), "utf8").split(/[\n/\\]/);
  return heavy.filter((name) => segments.includes(name));
}

test("a run with only JSON sources and no targets loads no heavy package", { tags: "long" }, () => {
  const schema = { properties: { id: { type: "string", pattern: "^a+$", format: "uri" } } };
  expect(heavyPackagesLoaded({ "schemas/a.json": schema })).toEqual([]);
});

test("a TypeScript source loads ts-morph alone", { tags: "long" }, () => {
  expect(heavyPackagesLoaded({ "schemas/a.ts": "export type A = 1;" })).toEqual(["ts-morph"]);
});

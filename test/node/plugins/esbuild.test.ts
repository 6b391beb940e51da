import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { context } from "esbuild";
import { expect, onTestFinished, test, vi } from "vitest";
import schemawright from "../../../src/node/plugins/esbuild.js";
import { scratch, writeFiles } from "../../support/project.js";

const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

const loadsEverything = {
  name: "loads-everything",
  setup: (build) =>
    build.onLoad({ filter: /^/ }, ({ path }) => ({ contents: readFileSync(path), loader: "ts" })),
};

test.each([
  ["alone", [], { enum: ["crimson"] }],
  ["alone, from a broken schema", [], "{"],
  ["after a plugin that loads every module", [loadsEverything], { enum: ["crimson"] }],
  ["after such a plugin, from a broken schema", [loadsEverything], "{"],
])("follows a schema without a warning %s", async (_, earlier, schema) => {
  const root = scratch({
    "schemas/colour.json": schema,
    "main.ts": 'export { isColour } from "./generated/index.js";',
  });
  const results = [];
  const record = {
    name: "record",
    setup: (build) => build.onEnd((each) => void results.push(each)),
  };
  const builder = await context({
    entryPoints: [join(root, "main.ts")],
    bundle: true,
    write: false,
    logLevel: "silent",
    plugins: [...earlier, schemawright({ root, emit: ["is"] }), record],
  });
  onTestFinished(() => builder.dispose());
  await builder.watch();
  await eventually(() => expect(results).not.toEqual([]));
  writeFiles(root, { "schemas/colour.json": { enum: ["teal"] } });
  await eventually(() => expect(results.at(-1).outputFiles?.[0]?.text).toContain("teal"));
  expect(results.flatMap(({ warnings }) => warnings)).toEqual([]);
});

test.each([
  ["another schema", { enum: ["crimson"] }, { enum: ["teal"] }, 1],
  ["the rest of a half-saved schema", "", { enum: ["teal"] }, 1],
  ["another error", "", "{", 1],
  ["the same schema", { enum: ["crimson"] }, { enum: ["crimson"] }, 0],
])("a save during a build asks for another only if it matters: %s", async (_, from, to, count) => {
  const root = scratch({ "schemas/colour.json": from, "main.ts": "" });
  const temporary = scratch({});
  for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, temporary);
  onTestFinished(() => vi.unstubAllEnvs());
  const saves = {
    name: "saves",
    setup: (build) =>
      build.onLoad({ filter: /^/ }, () => void writeFiles(root, { "schemas/colour.json": to })),
  };
  const builder = await context({
    entryPoints: [join(root, "main.ts")],
    write: false,
    logLevel: "silent",
    plugins: [saves, schemawright({ root, emit: ["is"] })],
  });
  await builder.rebuild().catch(() => {});
  const triggers = readdirSync(temporary);
  await builder.dispose();
  expect(triggers).toHaveLength(count);
  await eventually(() => expect(readdirSync(temporary)).toEqual([]));
});

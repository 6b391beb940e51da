import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join, normalize, relative } from "node:path";
import { build, context } from "esbuild";
import { expect, onTestFinished, test, vi } from "vitest";
import schemawright from "../../../src/node/plugins/esbuild.js";
import { scratch, writeFiles } from "../../support/project.js";

const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

const teal = { enum: ["teal"] };

const project = (schema) =>
  scratch({
    "schemas/colour.json": schema,
    "main.ts": 'export { isColour } from "./generated/index.js";',
  });

const settings = (root, earlier, later = []) => ({
  entryPoints: [join(root, "main.ts")],
  bundle: true,
  write: false,
  logLevel: "silent",
  plugins: [...earlier, schemawright({ root, emit: ["is"] }), ...later],
});

/** Gives a list that gains each build's result. */
async function watch(root, earlier, more) {
  const results = [];
  const record = {
    name: "record",
    setup: (build) => build.onEnd((each) => void results.push(each)),
  };
  const builder = await context({ ...settings(root, earlier, [record]), ...more });
  onTestFinished(() => builder.dispose());
  await builder.watch();
  return results;
}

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
  const root = project(schema);
  const results = await watch(root, earlier);
  await eventually(() => expect(results).not.toEqual([]));
  writeFiles(root, { "schemas/colour.json": teal });
  await eventually(() => expect(results.at(-1).outputFiles?.[0]?.text).toContain("teal"));
  expect(results.flatMap(({ warnings }) => warnings)).toEqual([]);
});

const alias = {
  name: "alias",
  setup: (build) =>
    build.onResolve({ filter: /^@contracts$/ }, ({ kind, resolveDir }) =>
      build.resolve("./generated/index.js", { kind, resolveDir }),
    ),
};

const wraps = {
  name: "wraps",
  setup: (build) =>
    build.onResolve({ filter: /^\./ }, ({ path, pluginData, ...request }) =>
      pluginData ? undefined : build.resolve(path, { ...request, pluginData: true }),
    ),
};

test.each([
  ["an alias", [alias]],
  ["every import", [alias, wraps]],
])("follows a schema beside a plugin that calls resolve for %s", async (_, earlier) => {
  const root = project({ enum: ["crimson"] });
  writeFiles(root, { "main.ts": 'export { isColour } from "@contracts";' });
  const results = await watch(root, earlier);
  await eventually(() => expect(results).not.toEqual([]));
  writeFiles(root, { "schemas/colour.json": teal });
  await eventually(() => expect(results.at(-1).outputFiles?.[0]?.text).toContain("teal"));
});

test.each([
  ["an entry point without its extension", "generated/colour", ""],
  ["a class", "main.ts", 'export * from "./generated/runtime/index.js";'],
  ["an optional import", "main.ts", 'import("./generated/absent.js").catch(() => {});'],
])("gives the bundle that esbuild alone would: %s", async (_, entryPoint, main) => {
  const root = project(teal);
  const compilerOptions = { alwaysStrict: true, target: "ES2020" };
  writeFiles(root, { "main.ts": main, "tsconfig.json": { compilerOptions } });
  const entryPoints = [join(root, entryPoint)];
  const bundled = async (plugins) =>
    (await build({ ...settings(root, []), entryPoints, plugins })).outputFiles[0].text;
  const ours = await bundled([schemawright({ root }), { name: "later", setup() {} }]);
  expect(ours).toBe(await bundled([]));
});

test("leaves every module to the plugins after it", async () => {
  const root = project(teal);
  const [resolved, loaded] = [new Set(), new Set()];
  const later = {
    name: "later",
    setup(build) {
      build.onResolve({ filter: /^/ }, ({ path }) => void resolved.add(basename(path)));
      build.onLoad({ filter: /^/ }, ({ path }) => void loaded.add(relative(root, path)));
    },
  };
  const more = { absWorkingDir: root, metafile: true };
  const { metafile } = await build({ ...settings(root, [], [later]), ...more });
  expect([...loaded].sort()).toEqual(Object.keys(metafile.inputs).map(normalize).sort());
  expect([...resolved]).toEqual(expect.arrayContaining(["main.ts", "index.js", "colour.js"]));
});

test("follows a schema whose types alone are imported, and prints its errors", async () => {
  const root = project({ enum: ["crimson"] });
  writeFiles(root, { "main.ts": 'export type { Colour } from "./generated/index.js";' });
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const results = await watch(root, [], { logLevel: "error" });
  await eventually(() => expect(results).not.toEqual([]));
  writeFiles(root, { "schemas/colour.json": "\n{" });
  await eventually(() => expect(printed.mock.calls.join()).toContain("schemas/colour.json:2:"));
  writeFiles(root, { "schemas/colour.json": teal });
  await eventually(() =>
    expect(readFileSync(join(root, "generated/colour.ts"), "utf8")).toContain("teal"),
  );
});

const asEntryPoint = () => ({ entryPoints: ["generated/colour.ts"] });
const fromStdin = (resolveDir) => ({
  entryPoints: [],
  stdin: { contents: 'export * from "./generated/colour.js";', resolveDir },
});

test.each([
  ["an entry point, whose schema is broken", asEntryPoint, { "schemas/colour.json": "{" }],
  ["an entry point, which has no schema yet", asEntryPoint, {}],
  ["an import of stdin, which has no schema yet", fromStdin, {}],
])("keeps watching if a generated module is missing: %s", async (_, startFrom, files) => {
  const root = scratch({ "schemas/size.json": { enum: ["large"] }, ...files });
  const results = await watch(root, [], { absWorkingDir: root, ...startFrom(root) });
  await eventually(() => expect(results).not.toEqual([]));
  expect(results[0].errors.map(({ text }) => text).join()).toContain("Could not resolve");
  writeFiles(root, { "schemas/colour.json": teal });
  await eventually(() => expect(results.at(-1).outputFiles?.[0]?.text).toContain("teal"));
  expect(results.flatMap(({ warnings }) => warnings)).toEqual([]);
});

/** Its `onLoad` runs after the schemas are read, and before esbuild records them. */
function savingLate(root, schemaFor) {
  let builds = 0;
  const save = () => {
    const schema = schemaFor(builds++);
    if (schema) writeFiles(root, { "schemas/colour.json": schema });
  };
  return { name: "saves", setup: (build) => build.onLoad({ filter: /main\.ts$/ }, save) };
}

function useTemporaryFolder(folder) {
  for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, folder);
  onTestFinished(() => vi.unstubAllEnvs());
}

test.each([
  ["another schema", { enum: ["crimson"] }],
  ["a half-saved schema", ""],
])("follows a save that esbuild cannot see, after %s", async (_, schema) => {
  const root = project(schema);
  const results = await watch(root, [savingLate(root, (index) => index === 0 && teal)]);
  await eventually(() => expect(results.at(-1)?.outputFiles?.[0]?.text).toContain("teal"));
});

test("warns rather than ask for two builds in a row, and leaves no file behind", async () => {
  const [root, temporary] = [project(teal), scratch({})];
  useTemporaryFolder(temporary);
  const builder = await context(settings(root, [savingLate(root, (index) => ({ enum: [index] }))]));
  const counts = [];
  while (counts.length < 3) {
    const { warnings } = await builder.rebuild();
    counts.push([readdirSync(temporary).length, warnings.length]);
  }
  await builder.dispose();
  expect(counts).toEqual([
    [1, 0],
    [0, 1],
    [1, 0],
  ]);
  await eventually(() => expect(readdirSync(temporary)).toEqual([]));
});

test("lets another plugin remove the output at the end", async () => {
  const [root, temporary] = [project(teal), scratch({})];
  useTemporaryFolder(temporary);
  const out = join(root, "generated");
  const removes = {
    name: "removes",
    setup: (build) => build.onEnd(() => rmSync(out, { recursive: true })),
  };
  const builder = await context(settings(root, [removes]));
  onTestFinished(() => builder.dispose());
  await builder.rebuild();
  expect(existsSync(out)).toBe(false);
  expect(readdirSync(temporary)).toEqual([]);
});

test("warns of a late save if it cannot ask for a build", async () => {
  const root = project({ enum: ["crimson"] });
  useTemporaryFolder(join(root, "main.ts"));
  const { warnings } = await build(settings(root, [savingLate(root, () => teal)]));
  expect(warnings).toMatchObject([{ text: expect.stringContaining("saved during the build") }]);
});

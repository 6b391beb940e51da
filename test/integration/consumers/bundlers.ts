import { describe, expect, test } from "vitest";
import { writeFiles } from "../../support/project.js";
import { consumer, eventually, read, run, start, succeed } from "./workspace.js";

const bundlers = {
  vite: {
    build: "vite build",
    config: (options) => ({
      "vite.config.js": `
        import schemawright from "schemawright/vite";
        export default {
          plugins: [schemawright(${options})],
          build: { lib: { entry: "main.js", formats: ["es"], fileName: "main" } },
        };`,
    }),
  },
  rollup: {
    build: "rollup -c",
    config: (options) => ({
      "rollup.config.js": `
        import schemawright from "schemawright/rollup";
        export default { input: "main.js", output: { dir: "dist" }, plugins: [schemawright(${options})] };`,
    }),
  },
  esbuild: {
    build: "node build.js",
    config: (options) => ({
      "build.js": `
        import { build, context } from "esbuild";
        import schemawright from "schemawright/esbuild";
        const settings = {
          entryPoints: ["main.js"], bundle: true, outdir: "dist", logLevel: "info",
          plugins: [schemawright(${options})],
        };
        if (process.argv.includes("--watch")) await (await context(settings)).watch();
        else await build(settings).catch(() => process.exit(1));`,
    }),
  },
  webpack: {
    build: "node build.cjs",
    config: (options) => ({
      "build.cjs": `
        const webpack = require("webpack");
        const schemawright = require("schemawright/webpack");
        const watch = process.argv.includes("--watch");
        const mode = watch ? "development" : "production";
        const plugins = [schemawright(${options})];
        webpack({ entry: "./main.js", mode, devtool: false, watch, plugins }, (error, stats) => {
          console.log(error ?? stats.toString("minimal"));
          process.exitCode = error || stats.hasErrors() ? 1 : 0;
        });`,
    }),
  },
};

const colour = (name) => ({ enum: [name] });

function project(bundler, files = {}, options = "") {
  return consumer({
    ...bundler.config(options),
    "schemawright.config.json": { language: "js", emit: ["guards"] },
    "schemas/colour.json": colour("crimson"),
    "main.js": `
      import { isColour } from "./generated/index.js";
      console.log(isColour(process.argv[2]), isColour("none"));`,
    ...files,
  });
}

function watching(folder, build) {
  const output = start(folder, `${build} --watch`);
  const rest = () =>
    eventually(async () => {
      const before = output();
      await new Promise((resolve) => setTimeout(resolve, 700));
      expect(output()).toBe(before);
    });
  const saves = async (files, check) => {
    await rest();
    writeFiles(folder, files);
    await eventually(check);
  };
  const bundled = (name) => () => expect(read(folder, "dist/main.js"), output()).toContain(name);
  return { output, rest, saves, bundled };
}

/** Preloaded, it saves the schema again just after the compiler has read one of these texts. */
const saveAfterReading = (next) => `
  const fs = require("node:fs");
  const { readFileSync } = fs;
  const next = ${JSON.stringify(next)};
  fs.readFileSync = (path, ...rest) => {
    const read = readFileSync(path, ...rest);
    if (String(path).endsWith("colour.json") && next[read]) fs.writeFileSync(path, next[read]);
    return read;
  };
  require("node:module").syncBuiltinESMExports();`;

export function bundlerSuite() {
  describe.each(Object.entries(bundlers))("%s", (_, bundler) => {
    test("generates before it builds, and passes warnings on", async () => {
      const folder = project(bundler, { "schemas/data.json": { some: "data" } });
      const { failed, output } = await run(folder, bundler.build);
      expect(failed, output).toBe(false);
      expect(output).toContain("looks like data");
      expect(output).not.toContain("watchFiles");
      expect(await succeed(folder, "node dist/main.js crimson")).toBe("true false\n");
      await succeed(folder, "schemawright gen --check");
    });

    test("takes a root, a config and keys that win over the config's", async () => {
      const files = {
        "api/other.json": { inputs: ["v2"], language: "js", out: "unused" },
        "api/v2/colour.json": colour("teal"),
      };
      const options = '{ root: "api", config: "other.json", out: "../generated" }';
      const folder = project(bundler, files, options);
      await succeed(folder, bundler.build);
      expect(await succeed(folder, "node dist/main.js teal")).toBe("true false\n");
    });

    test("fails on a broken schema with its position, though the old output would build", async () => {
      const folder = project(bundler);
      await succeed(folder, "schemawright gen");
      writeFiles(folder, { "schemas/colour.json": { type: "strnig" } });
      const { failed, output } = await run(folder, bundler.build);
      expect(failed).toBe(true);
      expect(output).toMatch(/schemas\/colour\.json:2:1[01]/);
    });

    test("in watch mode follows edits, broken saves and new files, then rests", async () => {
      const folder = project(bundler, { "schemas/colour.json": "{" });
      const { output, rest, saves, bundled } = watching(folder, bundler.build);

      await eventually(() => expect(output()).toContain("schemas/colour.json:1:"));
      await saves({ "schemas/colour.json": colour("teal") }, bundled("teal"));
      await saves({ "schemas/colour.json": "\n\n{" }, () =>
        expect(output()).toContain("schemas/colour.json:3:"),
      );
      await saves({ "schemas/colour.json": colour("olive") }, bundled("olive"));
      await saves({ "schemas/new/size.json": colour("large") }, () =>
        expect(read(folder, "generated/new/size.js")).toContain("large"),
      );
      await rest();
    });

    test("in watch mode follows a save that lands while it generates", async () => {
      const [crimson, teal, olive] = ["crimson", "teal", "olive"].map((name) =>
        JSON.stringify(colour(name)),
      );
      const folder = project(bundler, {
        "schemas/colour.json": crimson,
        "save.cjs": saveAfterReading({ [crimson]: teal, "{": olive, "[": "\n\n{ 1" }),
      });
      const build = `env NODE_OPTIONS=--require=./save.cjs ${bundler.build}`;
      const { output, rest, saves, bundled } = watching(folder, build);

      await eventually(bundled("teal"));
      await saves({ "schemas/colour.json": "{" }, bundled("olive"));
      await saves({ "schemas/colour.json": "[" }, () =>
        expect(output()).toContain("schemas/colour.json:3:"),
      );
      await rest();
    });
  });

  test("webpack has an edit in the very next build, not one later", async () => {
    const script = `
      import { readFileSync, writeFileSync } from "node:fs";
      import schemawright from "schemawright/webpack";
      import webpack from "webpack";
      const compiler = webpack({ entry: "./main.js", mode: "development", plugins: [schemawright()] });
      const edit = () => writeFileSync("schemas/colour.json", '{ "enum": ["teal"] }');
      const has = (path) => readFileSync(path, "utf8").includes("teal");
      let timer;
      compiler.watch({}, () => {
        clearTimeout(timer);
        timer = setTimeout(edit, 1000);
        if (has("generated/colour.js")) process.exit(has("dist/main.js") ? 0 : 1);
      });`;
    const folder = project({ config: () => ({ "watch.js": script }) });
    expect(await run(folder, "node watch.js")).toMatchObject({ failed: false });
  });
}

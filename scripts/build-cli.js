import { execFileSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";

// A small `gen` spends most of its time finding and compiling code. So the command is one script,
// which holds the small packages that every run needs and comes with V8's compiled form of it.
const inlined = ["commander", "fastest-levenshtein", "jsonc-parser", "tinyglobby"];

export async function buildCli() {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const { metafile } = await build({
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli-script.cjs",
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20.19",
    mainFields: ["module", "main"],
    external: Object.keys(dependencies).filter((name) => !inlined.includes(name)),
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "scriptUrl" },
    banner: { js: '(function (require, scriptUrl) {\n"use strict";' },
    footer: { js: "})" },
    metafile: true,
  });
  writeFileSync("dist/cli-script.licences.txt", licencesOf(Object.keys(metafile.inputs)));
  copyFileSync("scripts/cli.cjs", "dist/cli.cjs");
  chmodSync("dist/cli.cjs", 0o755);
}

/** V8 compiles a function on its first call, so the compiled form is saved after a real run. */
export function saveCompiledCli() {
  const out = mkdtempSync(join(tmpdir(), "schemawright-"));
  const save = `
    const { Script } = require("node:vm");
    const { readFileSync, writeFileSync } = require("node:fs");
    const path = require("node:path").resolve("dist/cli-script.cjs");
    const script = new Script(readFileSync(path, "utf8"), { filename: path });
    process.on("exit", () => writeFileSync("dist/cli-script.bin", script.createCachedData()));
    script.runInThisContext()(require, require("node:url").pathToFileURL(path).href);`;
  writeFileSync(join(out, "config.json"), "{}");
  execFileSync(process.execPath, [
    "-e",
    save,
    "gen",
    "schemas/*.json",
    "--out",
    join(out, "out"),
    "--config",
    join(out, "config.json"),
  ]);
  rmSync(out, { recursive: true });
}

function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []));
  const texts = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.replace(/^.*\//, "")}\n\n${readFileSync(join(folder, file), "utf8")}`;
  });
  return texts.join("\n\n");
}

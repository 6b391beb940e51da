import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const manifestPath = createRequire(import.meta.url).resolve("typescript/package.json");
const tscPath = join(dirname(manifestPath), JSON.parse(readFileSync(manifestPath, "utf8")).bin.tsc);

function tsc(...flags) {
  execFileSync(process.execPath, [tscPath, "--noCheck", ...flags], { stdio: "inherit" });
}

rmSync("dist", { recursive: true, force: true });

// One bundle starts far sooner than a hundred modules do.
await build({
  entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
});
chmodSync("dist/cli.js", 0o755);

tsc("-p", "tsconfig.build.json");
// What `language: "js"` vendors.
tsc(
  "-p",
  "templates/runtime",
  "--noEmit",
  "false",
  "--declaration",
  "--rootDir",
  "templates/runtime",
  "--outDir",
  "dist/runtime",
);

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

/** Runs a package's command through Node, which needs neither a shell nor `PATH`. */
function tool(packageName, command) {
  const manifest = createRequire(import.meta.url).resolve(`${packageName}/package.json`);
  const script = join(dirname(manifest), JSON.parse(readFileSync(manifest, "utf8")).bin[command]);
  return (args, cwd) => promisify(execFile)(process.execPath, [script, ...args], { cwd });
}

export const tsc = tool("typescript", "tsc");
export const biome = tool("@biomejs/biome", "biome");

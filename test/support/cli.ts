import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { repoRoot } from "./shared.js";

export const cliPath = join(repoRoot, "dist/cli.cjs");

/** Runs the built command line in a folder. */
export function runCli(cwd, args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath, ...args], {
    cwd,
    encoding: "utf8",
    ...options,
  });
  return { status, stdout, stderr };
}

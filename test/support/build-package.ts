import { execFileSync } from "node:child_process";
import { repoRoot } from "./shared.js";

/** Tests of the command line and of JavaScript output need `dist` to be current. */
export default function buildPackage() {
  execFileSync(process.execPath, ["scripts/build.js"], { cwd: repoRoot, stdio: "inherit" });
}

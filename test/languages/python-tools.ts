import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { sha256Hex } from "../../templates/runtime/sha256.js";
import { repoRoot } from "../support/shared.js";
import { run } from "./harness.js";

const requirements = join(import.meta.dirname, "python-requirements.txt");
const parent = join(repoRoot, "build/python-tools");

/** A link to a complete install of these very requirements. */
const environment = join(parent, sha256Hex(readFileSync(requirements, "utf8")).slice(0, 16));
const isInstalled = () => existsSync(join(environment, "bin/python"));

/**
 * Test files may install at once, and an install may be interrupted. So each has a folder of its own,
 * and is linked only when it is complete. It cannot be moved instead, since its scripts hold its path.
 */
async function install() {
  if (isInstalled()) return;
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "install-"));
  try {
    await run("python3", ["-m", "venv", folder]);
    await run(join(folder, "bin/pip"), ["install", "-q", "-r", requirements]);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
  if (isInstalled()) return rmSync(folder, { recursive: true });
  // A rename also replaces a link that leads nowhere.
  symlinkSync(folder, join(folder, "link"));
  renameSync(join(folder, "link"), environment);
}

let installed: Promise<void> | undefined;

/** Runs one of the tools that python-requirements.txt lists. */
export async function pythonTool(cwd, tool, ...args) {
  installed ??= install();
  await installed;
  const env = { ...process.env, PYRIGHT_PYTHON_IGNORE_WARNINGS: "1", PYTHONDONTWRITEBYTECODE: "1" };
  return run(join(environment, "bin", tool), args, { cwd, env });
}

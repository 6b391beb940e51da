import { existsSync } from "node:fs";
import { join } from "node:path";
import { functionStem, moduleTree, snakeIdentifier } from "../../src/targets/models/modules.js";
import { keywords, python } from "../../src/targets/python/python.js";
import { repoRoot } from "../support/shared.js";
import { run } from "./harness.js";

const environment = join(repoRoot, "build/python-tools");
let installed: Promise<unknown> | undefined;

/** Runs one of the tools that python-requirements.txt lists. */
export async function pythonTool(cwd, tool, ...args) {
  installed ??= (async () => {
    if (!existsSync(environment)) await run("python3", ["-m", "venv", environment]);
    const requirements = join(import.meta.dirname, "python-requirements.txt");
    await run(join(environment, "bin/pip"), ["install", "-q", "-r", requirements]);
  })();
  await installed;
  const env = { ...process.env, PYRIGHT_PYTHON_IGNORE_WARNINGS: "1", PYTHONDONTWRITEBYTECODE: "1" };
  return run(join(environment, "bin", tool), args, { cwd, env });
}

/** With the standard library alone, and warnings as errors. PYTHON names another interpreter. */
export function runPython(cwd, args, input) {
  return run(process.env.PYTHON ?? "python3", ["-ISB", "-Werror", "-Xutf8", ...args], {
    cwd,
    input,
    timeout: 120_000,
  });
}

export async function lintPython(cwd, path) {
  await pythonTool(
    cwd,
    "ruff",
    "check",
    "--no-cache",
    "--output-format=concise",
    "--target-version=py310",
    path,
  );
  await pythonTool(cwd, "mypy", "--strict", "--python-version=3.10", "--cache-dir=/dev/null", path);
  await pythonTool(cwd, "pyright", "--pythonversion", "3.10", path);
}

export const pythonRunner = {
  target: "python",
  abilities: python,
  lint: (folder) => lintPython(folder, "python"),
  run(folder, project, entries, input) {
    const tree = moduleTree(project.sources, keywords);
    const names = entries.map(({ source, definition, recipes }) => [
      ["python", ...tree.pathOf(source)].join("."),
      functionStem(definition, source),
      recipes.map(({ label }) => snakeIdentifier(label)),
    ]);
    const script = join(import.meta.dirname, "python-runner.py");
    return runPython(folder, [script], `${JSON.stringify(names)}\n${input}`);
  },
};

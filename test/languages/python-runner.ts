import { join } from "node:path";
import { functionStem, moduleTree, snakeIdentifier } from "../../src/targets/models/modules.js";
import { keywords, python } from "../../src/targets/python/python.js";
import { run } from "./harness.js";
import { pythonTool } from "./python-tools.js";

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

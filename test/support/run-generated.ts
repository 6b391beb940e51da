import { posix } from "node:path";
import { transformSync } from "esbuild";

const runtimeFactories = new Map();

function factoryOf(path, text) {
  const known = runtimeFactories.get(text);
  if (known) return known;
  const { code } = transformSync(text, { loader: "ts", format: "cjs", sourcefile: path });
  const factory = new Function("module", "require", `"use strict";${code}`);
  if (path.startsWith("runtime/")) runtimeFactories.set(text, factory);
  return factory;
}

/** Runs generated TypeScript from memory: `load("agent-role")` gives that module's exports. */
export function loadGenerated(files) {
  const modules = new Map();
  const load = (name) => {
    const path = `${name.replace(/\.[jt]s$/, "")}.ts`;
    if (!files.has(path)) throw new Error(`${path} was not generated`);
    if (!modules.has(path)) {
      modules.set(path, { exports: {} });
      const require = (specifier) => load(posix.join(posix.dirname(path), specifier));
      factoryOf(path, files.get(path))(modules.get(path), require);
    }
    return modules.get(path).exports;
  };
  return load;
}

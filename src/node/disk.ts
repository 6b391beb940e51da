import { lstatSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { createRequire } from "node:module";
import { globSync } from "tinyglobby";
import type { ts } from "ts-morph";
import type { GlobOptions, Host } from "../base/host.js";

const require = createRequire(import.meta.url);

/** The machine's own file system. */
export const disk: Host = {
  stat(path) {
    try {
      const stats = statSync(path);
      if (stats.isDirectory()) return { kind: "folder", size: 0 };
      return stats.isFile() ? { kind: "file", size: stats.size } : undefined;
    } catch {
      return undefined;
    }
  },
  read: (path) => readFileSync(path),
  realPath: (path) => realpathSync.native(path),
  glob: (folder, pattern, options) => globSync(pattern, globOptions(folder, options)),
  packages: {
    yaml: () => require("yaml"),
    jsonSchemaToTypeScript: () => require("json-schema-to-typescript"),
  },
};

/** The compiler is slow to load, so this waits until it is needed. */
export function loadTypeScript(): typeof ts {
  return require("ts-morph").ts;
}

/** The options as tinyglobby takes them. */
export function globOptions(
  cwd: string,
  { ignore = [], dot = false, ignoreCase = false }: GlobOptions = {},
) {
  return { cwd, ignore, dot, caseSensitiveMatch: !ignoreCase };
}

/** What is at a path, without following a link there. Undefined if nothing is, or if it cannot be seen. */
export function statsAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { globSync } from "tinyglobby";
import type { Config } from "../../base/config/config.js";
import { isExclusion, isFile } from "../../base/host.js";
import { findInputs, inputBase } from "../../sources/inputs.js";
import { disk } from "../disk.js";

/** What a run depends on. Paths are absolute, and need not exist. */
export interface Sources {
  readonly files: readonly string[];
  /** Where a new file, at any depth, may become a source. */
  readonly folders: readonly string[];
}

/** The sources that a config names by itself, before any reference is followed. */
export function configuredSources(config: Config): Sources {
  const { root, inputs, templates } = config;
  const layouts = templates === undefined ? [] : [resolve(root, templates)];
  const bases = inputs
    .filter((input) => !isExclusion(input))
    .map((input) => resolve(inputBase(root, input, disk)));
  const folders = [...new Set([...bases, ...layouts])].filter((path) => !isFile(disk, path));
  const files = [
    ...findInputs(config, () => {}).map(({ path }) => resolve(path)),
    ...layouts.flatMap((cwd) =>
      globSync("**/*.hbs", { cwd, ...templateGlob }).map((path) => resolve(cwd, path)),
    ),
  ];
  return { files, folders };
}

const templateGlob = { dot: true, caseSensitiveMatch: false, ignore: ["**/node_modules/**"] };

/** Differs whenever a file was written, replaced, created or removed. */
export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "absent";
  }
}

export function changedSince(path: string, time: number): boolean {
  return isFile(disk, path) && statSync(path).ctimeMs >= time;
}

import { dirname, join, relative, resolve } from "pathe";
import { configFileName } from "../../base/config/config.js";
import { resolveConfig } from "../../base/config/resolve-config.js";
import type { Diagnostic, Report } from "../../base/diagnostics/diagnostic.js";
import { isFile } from "../../base/host.js";
import { withPulled } from "../../sources/upstreams/pulled-files.js";
import type { Side } from "../../tools/diff/compare.js";
import { disk } from "../disk.js";
import { loadConfig } from "../load-config.js";
import {
  compileSide,
  type DiffOptions,
  type DiffOutcome,
  emptySide,
  type Label,
  labelling,
  matchesFiles,
  outcomeOf,
} from "./sides.js";

export { diffAgainst } from "./against.js";
export type { DiffOptions };

/** Compares two files or two folders. */
export async function diffPaths(
  old: string,
  next: string,
  options: DiffOptions,
): Promise<DiffOutcome> {
  const { cwd, draft, formats, openapi, select } = options;
  const overrides = { draft, formats, openapi, select };
  const diagnostics: Diagnostic[] = [];
  const report: Report = (diagnostic) => diagnostics.push(diagnostic);
  const areFiles = areBothFiles(old, next, cwd, report);
  const local = loadConfig(cwd, options.config, overrides, report);
  if (areFiles === undefined || !local) return outcomeOf(undefined, undefined, diagnostics);

  // A folder without schemas is a version too, so long as the other folder has some.
  const isBare = (given: string): boolean =>
    !areFiles && !matchesFiles(disk, cwd, resolve(cwd, given));
  const load = async (given: string): Promise<Side | undefined> => {
    const path = resolve(cwd, given);
    // A file such as 1.0.0.json takes its folder's name, so that folder must lie below the root.
    const root = areFiles ? dirname(dirname(path)) : path;
    const label: Label = (source) => relative(cwd, resolve(root, source));
    if (isBare(given) && ![old, next].every(isBare)) return emptySide(label);
    const own = labelling(label, report);
    // The rest of the local config names its own sources, which these are not.
    const refs = mapValues(local.refs, (folder) => resolve(local.root, folder));
    const reading = {
      draft: local.draft,
      formats: local.formats,
      customFormats: local.customFormats,
      openapi: local.openapi,
      refs,
      select,
    };
    const hasConfig = !areFiles && isFile(disk, join(root, configFileName));
    const config = hasConfig
      ? loadConfig(root, undefined, overrides, own)
      : resolveConfig({ ...reading, root, inputs: [path] }, disk, own);
    const pulled = hasConfig ? undefined : withPulled(local, report).pulled;
    return (
      config &&
      (
        await compileSide({ ...config, ...(pulled && { pulled }) }, label, report, {
          mustBeSchema: areFiles,
          mayLackSelected: given === old,
        })
      ).side
    );
  };
  return outcomeOf(await load(old), await load(next), diagnostics, areFiles);
}

/** Undefined unless both are files or both are folders. */
function areBothFiles(old: string, next: string, cwd: string, report: Report): boolean | undefined {
  const refuse = (message: string, help: string): undefined => {
    report({ severity: "error", code: "no-input", message, help });
  };
  const [before, after] = [old, next].map((given) => {
    const kind = disk.stat(resolve(cwd, given))?.kind;
    if (kind) return kind;
    const help = 'Check the path. To compare with a commit, use "diff --against GIT-REF".';
    return refuse(`There is no file or folder ${JSON.stringify(given)}.`, help);
  });
  if (!before || !after) return undefined;
  if (before === after) return before === "file";
  const message = `${JSON.stringify(old)} is a ${before}, but ${JSON.stringify(next)} is a ${after}.`;
  return refuse(message, "Give two files or two folders.");
}

function mapValues(
  record: Readonly<Record<string, string>>,
  change: (value: string) => string,
): Record<string, string> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

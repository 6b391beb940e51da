import { join, relative, resolve } from "pathe";
import type { Config, Options } from "../../base/config/config.js";
import { configFileName } from "../../base/config/config.js";
import { resolveConfig } from "../../base/config/resolve-config.js";
import type { Diagnostic, Report } from "../../base/diagnostics/diagnostic.js";
import { type Host, isExclusion, isFile, isWithin } from "../../base/host.js";
import { findInputs } from "../../sources/inputs.js";
import type { Side } from "../../tools/diff/compare.js";
import { disk } from "../disk.js";
import { commitOf, GitError, repositoryOf } from "../git.js";
import { loadConfig } from "../load-config.js";
import { CommitHost } from "./commit-host.js";
import { CommitTree } from "./commit-tree.js";
import { checkAgainstManifest } from "./old-manifest.js";
import { builtPaths } from "./packages.js";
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

/** Compares the configured inputs, or the given ones, with what they were in a commit. */
export async function diffAgainst(
  ref: string,
  inputs: readonly string[],
  options: DiffOptions,
): Promise<DiffOutcome> {
  const cwd = resolve(disk.realPath(options.cwd));
  const diagnostics: Diagnostic[] = [];
  const report: Report = (diagnostic) => diagnostics.push(diagnostic);
  const { draft, formats, openapi, select } = options;
  const overrides = {
    draft,
    formats,
    openapi,
    select,
    inputs: inputs.length > 0 ? inputs : undefined,
  };
  const today = loadConfig(cwd, options.config, overrides, report);
  if (!today) return outcomeOf(undefined, undefined, diagnostics);
  const label: Label = (source) => relative(cwd, resolve(today.root, source));
  const oldLabel: Label = (source) => `${ref}:${label(source)}`;

  try {
    const repository = resolve(disk.realPath(repositoryOf(today.root)));
    const tree = new CommitTree(repository, commitOf(repository, ref));
    const remaining = withoutDeleted(today, new CommitHost(tree, []));
    const isBare = matching(today.inputs, disk, today.root).every(isExclusion);
    const { side, dependencies } = isBare
      ? { side: emptySide(label), dependencies: [] }
      : await compileSide(remaining, label, report, { mayLackSelected: true });

    const host = new CommitHost(tree, builtPaths(repository, today.root, dependencies));
    const oldErrors: Diagnostic[] = [];
    const reportOld: Report = (diagnostic) => oldErrors.push(diagnostic);
    const config = configThen(today, overrides, host, labelling(oldLabel, reportOld));
    const old = config && (await compileThen(config, host, dependencies, oldLabel, reportOld));
    // Where git failed, the old side's own errors only follow from that.
    const failures = gitFailures(tree, config);
    diagnostics.push(...(failures.length > 0 ? failures : oldErrors));
    // With no schemas on either side, the inputs are wrong.
    if (isBare && diagnostics.length === 0 && old?.project.sources.length === 0)
      findInputs(today, report);
    // Likewise, a selection that finds nothing on either side is wrong.
    if (!isBare && [old, side].every((each) => each?.project.sources.length === 0))
      await compileSide(remaining, label, report);
    return outcomeOf(old, side, diagnostics);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return outcomeOf(undefined, undefined, [...diagnostics, diagnosticOf(error)]);
  }
}

/** An input whose schemas have all been deleted since the commit is a finding, and no mistake. */
function withoutDeleted(today: Config, then: Host): Config {
  const isKept = (input: string): boolean =>
    isExclusion(input) ||
    matchesFiles(disk, today.root, input) ||
    !matchesFiles(then, today.root, input);
  return { ...today, inputs: today.inputs.filter(isKept) };
}

/** The commit's own config, without the inputs that match nothing in that commit. */
function configThen(
  today: Config,
  overrides: Options,
  host: Host,
  report: Report,
): Config | undefined {
  const { root, draft, formats, customFormats, openapi, refs } = today;
  const file = today.file?.path ?? join(root, configFileName);
  const hadConfig = isFile(host, file);
  const config = hadConfig
    ? loadConfig(root, file, { ...overrides, inputs: undefined }, report, host)
    : resolveConfig({ root, draft, formats, customFormats, openapi, refs }, host, report);
  if (!config) return undefined;
  const isPartial = overrides.inputs !== undefined;
  // Before there was a config, the schemas were where they are today, or else in the default folder.
  const isAsToday =
    isPartial || (!hadConfig && !matching(today.inputs, host, root).every(isExclusion));
  return {
    ...config,
    inputs: matching((isAsToday ? today : config).inputs, host, root),
    isPartial,
  };
}

/** `dependencies` are those of today's schemas, most of which the old ones had too. */
async function compileThen(
  config: Config,
  host: CommitHost,
  dependencies: readonly string[],
  label: Label,
  report: Report,
): Promise<Side | undefined> {
  host.preload([...findInputs(config, () => {}).map(({ path }) => path), ...dependencies]);
  const side = config.inputs.every(isExclusion)
    ? emptySide(label)
    : (await compileSide(config, label, report, { mayLackSelected: true })).side;
  return side && { ...side, doubts: checkAgainstManifest(side.project, config, host, report) };
}

/** What git could not give, apart from submodules that the inputs exclude whole. */
function gitFailures(tree: CommitTree, config: Config | undefined): Diagnostic[] {
  const folderOf = (exclusion: string): string => exclusion.slice(1).replace(/\/\*\*(\/\*)?$/, "");
  const isExcluded = (path: string): boolean =>
    tree.entryAt(path)?.kind === "submodule" &&
    config?.inputs
      .filter(isExclusion)
      .some((input) => isWithin(resolve(config.root, folderOf(input)), path)) === true;
  return [...tree.failures].flatMap(([path, error]) =>
    isExcluded(path) ? [] : diagnosticOf(error),
  );
}

function diagnosticOf({ message, help }: GitError): Diagnostic {
  return { severity: "error", code: "git", message, help };
}

function matching(inputs: readonly string[], host: Host, root: string): string[] {
  return inputs.filter((input) => isExclusion(input) || matchesFiles(host, root, input));
}

import { resolve } from "node:path";
import type { Config, Options } from "../../base/config/config.js";
import { configFileName } from "../../base/config/config.js";
import { resolveConfig } from "../../base/config/resolve-config.js";
import type { Diagnostic, Report } from "../../base/diagnostics/diagnostic.js";
import { RunCache } from "../../schema/reuse/reuse.js";
import { manifestPath } from "../../targets/manifest.js";
import { disk } from "../disk.js";
import { loadConfig } from "../load-config.js";
import { failedOutcome, type GenOutcome, runGen } from "../run-gen.js";
import { changedSince, configuredSources, type Sources, stampOf } from "./sources.js";

/** The arguments of `loadConfig`, which are applied anew on each run. */
export interface GenRequest {
  readonly cwd: string;
  readonly configPath: string | undefined;
  readonly overrides: Options;
}

export interface Run {
  /** Undefined if the config is broken. */
  readonly config: Config | undefined;
  readonly outcome: GenOutcome;
  readonly sources: Sources;
}

type Write = (config: Config, cache: RunCache) => Promise<GenOutcome>;

/**
 * Keeps `out` up to date in a process that lives on. File events only prompt it to look: the
 * sources' stamps decide whether to run, so neither our own output nor a stray file starts a run.
 */
export class Regenerator {
  private readonly request: GenRequest;
  private readonly write: Write;
  private readonly cache = new RunCache();
  private queue: Promise<unknown> = Promise.resolve();
  private last: Run | undefined;
  private stamps = new Map<string, string>();

  constructor(
    request: GenRequest,
    write: Write = (config, cache) => runGen(config, "write", { cache }),
  ) {
    this.request = request;
    this.write = write;
  }

  /** Generates if a source has changed; else gives the very same `Run` as last time. */
  refresh(): Promise<Run> {
    const run = this.queue.then(() => this.runIfStale());
    this.queue = run.catch(() => {});
    return run;
  }

  /** Whether a source was saved, added or removed since the last run read it. */
  hasLateSave(): boolean {
    if (!this.last) return false;
    const { config, sources } = this.last;
    const paths = [...sources.files, ...(config ? configuredSources(config).files : [])];
    return paths.some((path) => this.stamps.get(path) !== stampOf(path));
  }

  private async runIfStale(): Promise<Run> {
    const { cwd, configPath } = this.request;
    const started = Date.now();
    const configFile = resolve(cwd, configPath ?? configFileName);
    // Stamps are taken before reading, so that a save during the run makes it stale.
    const before = new Map(
      [configFile, ...this.stamps.keys()].map((path) => [path, stampOf(path)]),
    );
    const diagnostics: Diagnostic[] = [];
    const config = this.loadConfig((diagnostic) => diagnostics.push(diagnostic));
    const { files, folders } = config ? configuredSources(config) : { files: [], folders: [] };
    for (const path of files) before.set(path, before.get(path) ?? stampOf(path));
    const isUnchanged = [...before].every(([path, stamp]) => this.stamps.get(path) === stamp);
    const standing = isUnchanged ? this.last : undefined;
    if (standing && !wasKeptFromWriting(standing.outcome)) return standing;

    const outcome = config ? await this.write(config, this.cache) : failedOutcome(diagnostics);
    if (standing && wasKeptFromWriting(outcome)) return standing;
    const read = [...new Set([configFile, ...files, ...outcome.dependencies])];
    const stampWhenRead = (path: string): string =>
      before.get(path) ?? (changedSince(path, started) ? "unknown" : stampOf(path));
    this.stamps = new Map(read.map((path) => [path, stampWhenRead(path)]));
    if (config) {
      // Deleting the output, or checking another one out, also calls for a run.
      const manifest = resolve(config.root, config.out, manifestPath);
      this.stamps.set(manifest, stampOf(manifest));
    }
    this.last = { config, outcome, sources: { files: read, folders } };
    return this.last;
  }

  private loadConfig(report: Report): Config | undefined {
    const { cwd, configPath, overrides } = this.request;
    // A plugin's options can be of any shape, so they are checked before their paths are rebased.
    return resolveConfig(overrides, disk, report) && loadConfig(cwd, configPath, overrides, report);
  }
}

/** No stamp shows when an obstacle in `out` has gone, so such a run is tried again. */
function wasKeptFromWriting({ diagnostics }: GenOutcome): boolean {
  return diagnostics.some(({ code }) => code === "output");
}

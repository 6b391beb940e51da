import { join, resolve } from "node:path";
import { relative } from "pathe";
import prettyBytes from "pretty-bytes";
import type { Config, Options } from "../../base/config/config.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { printable } from "../../base/diagnostics/format.js";
import { counted } from "../../base/phrases.js";
import { lockDriftCode } from "../../sources/upstreams/drift.js";
import { visibleJson } from "../../targets/json-text.js";
import { loadConfig } from "../load-config.js";
import { driftCount } from "../output/compare.js";
import { failedOutcome, type GenOutcome, runGen } from "../run-gen.js";
import { withProgress } from "./progress.js";
import {
  type ExitCode,
  exitCodes,
  printDiagnostics,
  printFailure,
  printResult,
} from "./terminal.js";

export interface GenFlags {
  readonly out?: string;
  readonly config?: string;
  readonly select?: readonly string[];
  readonly check?: boolean;
  readonly watch?: boolean;
  readonly strict?: boolean;
  readonly json?: boolean;
  readonly verbose?: boolean;
}

export async function genCommand(inputs: readonly string[], flags: GenFlags): Promise<ExitCode> {
  const diagnostics: Diagnostic[] = [];
  const config = loadConfig(process.cwd(), flags.config, overridesOf(inputs, flags), (diagnostic) =>
    diagnostics.push(diagnostic),
  );
  const outcome = config
    ? await withProgress((onStep) => runGen(config, flags.check ? "check" : "write", { onStep }))
    : failedOutcome(diagnostics);
  return printOutcome(outcome, config, flags);
}

export function overridesOf(inputs: readonly string[], { out, strict, select }: GenFlags): Options {
  return { inputs: inputs.length > 0 ? inputs : undefined, out, strict, select };
}

export function printOutcome(
  { diagnostics, drift, strays, isTouched, fileCount, staleBytes }: GenOutcome,
  config: Config | undefined,
  flags: GenFlags,
): ExitCode {
  printDiagnostics(diagnostics, flags.verbose);
  const { changed = [], missing = [], orphaned = [] } = drift ?? {};
  const stale = drift ? driftCount(drift) : 0;
  const unlocked = diagnostics.filter(({ code }) => code === lockDriftCode).length;
  const isFinding = stale > 0 || unlocked > 0 || (strays.length > 0 && config?.strict);
  const code = !drift
    ? exitCodes.badInput
    : flags.check && isFinding
      ? exitCodes.finding
      : exitCodes.fine;
  if (flags.json) {
    const files = flags.check
      ? { changed, missing, orphaned }
      : { written: [...changed, ...missing].sort(), deleted: orphaned, bytes: staleBytes };
    const result = { ok: code === exitCodes.fine, ...files, stray: strays, diagnostics };
    // While watching, a line a run lets a reader tell the results apart.
    printResult(visibleJson(result, flags.watch ? 0 : 2));
    return code;
  }
  if (!drift || !config) {
    const state = isTouched
      ? "The output is partly written; the next run repairs it."
      : "Nothing was written.";
    printFailure(diagnostics, state);
    return code;
  }

  const shown = (path: string): string =>
    printable(relative(process.cwd(), join(resolve(config.root, config.out), path)) || ".");
  if (flags.check) for (const path of strays) printResult(`${"stray".padEnd(9)}${shown(path)}`);
  if (flags.check && unlocked > 0) {
    printResult(`${counted(unlocked, "difference")} from the lock. Run "schemawright pull".`);
    if (stale === 0) return code;
  }
  if (stale === 0 && strays.length > 0)
    printResult(
      `${shown("")} has nothing to update, but holds ${counted(strays.length, "stray file")}.`,
    );
  else if (stale === 0) printResult(`${shown("")} is up to date (${counted(fileCount, "file")}).`);
  else if (flags.check) {
    for (const [state, paths] of Object.entries(drift)) {
      for (const path of paths) printResult(`${state.padEnd(9)}${shown(path)}`);
    }
    printResult(
      `${counted(stale, "file")} out of date. Run "schemawright gen" and commit the result.`,
    );
  } else {
    const deleted = orphaned.length > 0 ? `, deleted ${orphaned.length}` : "";
    printResult(
      `Wrote ${changed.length + missing.length} of ${counted(fileCount, "file")} in ${shown("")} (${prettyBytes(staleBytes)})${deleted}.`,
    );
  }
  return code;
}

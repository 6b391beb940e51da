import { visibleJson } from "../../targets/json-text.js";
import { failuresOf, type Gate } from "../../tools/diff/report.js";
import { type DiffOptions, diffAgainst, diffPaths } from "../diff/run-diff.js";
import { diffMarkdown } from "./diff-markdown.js";
import { diffText } from "./diff-text.js";
import {
  type ExitCode,
  exitCodes,
  paintFor,
  printDiagnostics,
  printFailure,
  printResult,
} from "./terminal.js";

export interface DiffFlags extends Omit<DiffOptions, "cwd"> {
  readonly against?: string;
  readonly direction: Gate["direction"];
  readonly failOnUnknown?: boolean;
  readonly failOnRename?: boolean;
  readonly json?: boolean;
  readonly markdown?: boolean;
  readonly verbose?: boolean;
}

export async function diffCommand(paths: readonly string[], flags: DiffFlags): Promise<ExitCode> {
  const {
    against,
    direction,
    failOnUnknown = false,
    failOnRename = false,
    verbose = false,
  } = flags;
  const options = { ...flags, cwd: process.cwd() };
  const [old = "", next = ""] = paths;
  const { report, diagnostics } = await (against === undefined
    ? diffPaths(old, next, options)
    : diffAgainst(against, paths, options));
  printDiagnostics(diagnostics);
  if (!report) {
    if (flags.json) printResult(visibleJson({ ok: false, diagnostics }, 2));
    else printFailure(diagnostics, "Nothing was compared.");
    return exitCodes.badInput;
  }

  const failures = failuresOf(report, { direction, failOnUnknown, failOnRename });
  const ok = failures.length === 0;
  if (flags.json) printResult(visibleJson({ ok, ...report }, 2));
  else if (flags.markdown) printResult(diffMarkdown(report, failures, verbose));
  else printResult(diffText(report, failures, paintFor(process.stdout), verbose));
  return ok ? exitCodes.fine : exitCodes.finding;
}

import { relative, resolve } from "pathe";
import { type Diagnostic, finishDiagnostics } from "../../base/diagnostics/diagnostic.js";
import { visibleJson } from "../../targets/json-text.js";
import { loadConfig } from "../load-config.js";
import type { UpstreamChange } from "../pull/changes.js";
import { runPull } from "../pull/run-pull.js";
import { failuresIn, pullMarkdown, pullText } from "./pull-wording.js";
import {
  type ExitCode,
  exitCodes,
  paintFor,
  printDiagnostics,
  printFailure,
  printResult,
} from "./terminal.js";

export interface PullFlags {
  readonly update?: boolean;
  readonly check?: boolean;
  readonly json?: boolean;
  readonly markdown?: boolean;
  readonly verbose?: boolean;
  readonly config?: string;
}

export async function pullCommand(names: readonly string[], flags: PullFlags): Promise<ExitCode> {
  const cwd = process.cwd();
  const found: Diagnostic[] = [];
  const report = (diagnostic: Diagnostic): number => found.push(diagnostic);
  const mode = flags.check ? "check" : flags.update ? "update" : "restore";
  const config = loadConfig(cwd, flags.config, {}, report);
  const pulled = config && (await runPull(config, { mode, names, cwd }, report));
  const diagnostics = finishDiagnostics(found, false);
  printDiagnostics(diagnostics, flags.verbose);
  if (!config || !pulled) {
    if (flags.json) printResult(visibleJson({ ok: false, diagnostics }, 2));
    else printFailure(diagnostics, "Nothing was written.");
    return exitCodes.badInput;
  }

  const changes = pulled.map((each) => ({
    ...each,
    files: each.files.map((it) => ({ ...it, path: relative(cwd, resolve(config.root, it.path)) })),
  }));
  const ok = mode !== "check" || changes.every(({ files }) => files.length === 0);
  const style = { isCheck: mode === "check", showsAll: flags.verbose === true };
  if (flags.json) printResult(visibleJson({ ok, upstreams: changes.map(asJson), diagnostics }, 2));
  else if (flags.markdown) printResult(pullMarkdown(changes, diagnostics, style));
  else printResult(pullText(changes, style, paintFor(process.stdout)));
  return ok ? exitCodes.fine : exitCodes.finding;
}

function asJson({ name, old, next, files, diff }: UpstreamChange): object {
  const verdict = diff && { diff: { ok: failuresIn(diff).length === 0, ...diff } };
  return { name, from: old?.commit, to: next?.commit, files, ...verdict };
}

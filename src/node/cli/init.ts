import { hasErrors } from "../../base/diagnostics/diagnostic.js";
import { printable } from "../../base/diagnostics/format.js";
import { visibleJson } from "../../targets/json-text.js";
import { init } from "../init/init.js";
import { type ExitCode, exitCodes, printDiagnostics, printResult } from "./terminal.js";

export interface InitFlags {
  readonly out?: string;
  readonly language?: "ts" | "js";
  readonly json?: boolean;
}

export function initCommand(inputs: readonly string[], flags: InitFlags): ExitCode {
  const { out, language } = flags;
  const options = { inputs: inputs.length > 0 ? inputs : undefined, out, language };
  const { changes, choices, diagnostics, command } = init(process.cwd(), options);
  const ok = !hasErrors(diagnostics);
  printDiagnostics(diagnostics);
  if (flags.json) printResult(visibleJson({ ok, changes, choices, diagnostics }, 2));
  else {
    for (const { action, file, purpose } of changes)
      printResult(`${action} ${printable(file)}: ${purpose}`);
    for (const { key, value, reason } of choices)
      printResult(`picked "${key}": ${printable(JSON.stringify(value))}. ${reason}.`);
    const state = changes.length > 0 ? "Next, run" : "Nothing to set up. Run";
    if (ok) printResult(`${state} "${command}" and commit the output.`);
  }
  return ok ? exitCodes.fine : exitCodes.badInput;
}

import { styleText } from "node:util";
import { type Diagnostic, errorsIn } from "../../base/diagnostics/diagnostic.js";
import { formatDiagnostics, type Paint } from "../../base/diagnostics/format.js";
import { counted } from "../../base/phrases.js";

export const exitCodes = { fine: 0, finding: 1, badInput: 2, bug: 3 } as const;
export type ExitCode = (typeof exitCodes)[keyof typeof exitCodes];

/** Colours for a stream, unless it is a pipe or `NO_COLOR` is set. */
export function paintFor(stream: NodeJS.WriteStream): Paint {
  const isColoured = stream.isTTY && !process.env["NO_COLOR"] && stream.hasColors();
  return (style, text) => (isColoured ? styleText(style, text, { validateStream: false }) : text);
}

export function printDiagnostics(diagnostics: readonly Diagnostic[], showsAll = false): void {
  if (diagnostics.length > 0)
    process.stderr.write(
      `${formatDiagnostics(diagnostics, paintFor(process.stderr), showsAll)}\n\n`,
    );
}

/** The last line of a command that failed: how many errors it had, and what state it leaves. */
export function printFailure(diagnostics: readonly Diagnostic[], state: string): void {
  process.stderr.write(`${counted(errorsIn(diagnostics).length, "error")}. ${state}\n`);
}

export function printResult(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Whether a write failed only because nobody reads the stream any more. */
export function isClosedPipe({ code }: NodeJS.ErrnoException): boolean {
  return code === "EPIPE";
}

export function printBug(error: unknown): void {
  console.error("This is a bug in Schemawright. Please report it with the trace below.\n", error);
}

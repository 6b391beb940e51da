import { formatIssue } from "../../../templates/runtime/schema-error.js";
import { type Diagnostic, errorsIn, finishDiagnostics } from "../../base/diagnostics/diagnostic.js";
import { printable } from "../../base/diagnostics/format.js";
import type { PlacedIssue } from "../../tools/data/record.js";
import { type ExitCode, exitCodes, printDiagnostics } from "./terminal.js";

const batchLength = 65_536;

/** The output of a command that streams: in batches, in order, and no faster than it is read. */
export class DataOutput {
  code: ExitCode = exitCodes.fine;
  private pending = "";
  private flushed: Promise<unknown> = Promise.resolve();

  /**
   * When the reader leaves, as `head` does, a command that only prints stops. One that checks reads
   * on until it has a finding, since to stop sooner would pass data that it never saw.
   */
  constructor(purpose: "check" | "print") {
    process.stdout.on("error", () => {
      if (purpose === "print" || this.code !== exitCodes.fine) process.exit();
    });
    process.stderr.on("error", () => {
      if (this.code === exitCodes.badInput) process.exit();
    });
  }

  /** Keeps the worst code. It is set at once, since a closed pipe ends the process where it stands. */
  raise(code: ExitCode): void {
    if (code > this.code) this.code = code;
    process.exitCode = this.code;
  }

  async result(text: string): Promise<void> {
    // The event loop turns only while input is awaited, so a slow producer gets its answers at once.
    if (this.pending === "") setImmediate(() => this.flush());
    this.pending += text;
    if (this.pending.length >= batchLength) this.flush();
    if (process.stdout.writableNeedDrain) await this.flushed;
  }

  async note(line: string): Promise<void> {
    this.flush();
    const noted = write(process.stderr, `${line}\n`);
    if (process.stderr.writableNeedDrain) await noted;
  }

  /** Prints the errors among these. Warnings about schemas are for `gen` to give. */
  errors(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const errors = errorsIn(finishDiagnostics(diagnostics, false));
    if (errors.length > 0) this.raise(exitCodes.badInput);
    this.flush();
    printDiagnostics(errors);
    return errors;
  }

  flush(): void {
    if (this.pending !== "") this.flushed = write(process.stdout, this.pending);
    this.pending = "";
  }
}

/** Settles once the text is written or lost. A closed pipe would never send `drain`. */
function write(stream: NodeJS.WriteStream, text: string): Promise<unknown> {
  return new Promise((settle) => stream.write(text, settle));
}

export function issueLine(issue: PlacedIssue, severity?: Diagnostic["severity"]): string {
  const label = severity === undefined ? "" : `${severity}: `;
  return printable(`${issue.file}:${issue.line}:${issue.column}: ${label}${formatIssue(issue)}`);
}

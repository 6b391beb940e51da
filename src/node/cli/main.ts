import { CommanderError } from "commander";
import { printable } from "../../base/diagnostics/format.js";
import { type ExitCode, exitCodes, isClosedPipe, printBug } from "./terminal.js";
import { createProgram } from "./usage/program.js";

// A reader that has seen enough, such as `head`, changes no verdict. Any other lost output is a failure.
process.stdout.on("error", (error) => {
  if (isClosedPipe(error)) return;
  process.stderr.write(`The result cannot be printed: ${error.message}\n`);
  process.exit(exitCodes.badInput);
});
process.stderr.on("error", (error) => {
  if (!isClosedPipe(error)) process.exit(exitCodes.badInput);
});

// Node's own exit code for this is 1, which would pass for a finding.
process.on("uncaughtException", (error) => process.exit(reportFailure(error)));

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    process.exitCode = reportFailure(error);
  });

function reportFailure(error: unknown): ExitCode {
  if (error instanceof CommanderError)
    return error.exitCode === 0 ? exitCodes.fine : exitCodes.badInput;
  if (error instanceof Error && "syscall" in error) {
    console.error(`The system refused an operation: ${printable(error.message)}`);
    return exitCodes.badInput;
  }
  printBug(error);
  return exitCodes.bug;
}

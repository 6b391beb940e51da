import { runGen } from "../run-gen.js";
import { Regenerator } from "../watch/regenerator.js";
import { watchSources } from "../watch/watch.js";
import { type GenFlags, overridesOf, printOutcome } from "./gen.js";
import { withProgress } from "./progress.js";
import { paintFor, printBug } from "./terminal.js";

/** Returns after the first run; the watcher then keeps the process alive until it is stopped. */
export async function watchCommand(inputs: readonly string[], flags: GenFlags): Promise<void> {
  // Nothing else would end `gen --watch | head`.
  process.stdout.on("error", () => process.exit());
  const regenerator = new Regenerator(
    { cwd: process.cwd(), configPath: flags.config, overrides: overridesOf(inputs, flags) },
    (config, cache) => withProgress((onStep) => runGen(config, "write", { onStep, cache })),
  );
  await watchSources(regenerator, {
    onRun: ({ outcome, config }) => printOutcome(outcome, config, flags),
    onError: (error) => {
      if (error instanceof Error && "syscall" in error)
        console.error(`Some changes may go unnoticed: ${error.message}`);
      else printBug(error);
    },
  });
  const notice = "Watching for changes. Press Ctrl+C to stop.";
  process.stderr.write(`${paintFor(process.stderr)("dim", notice)}\n`);
}

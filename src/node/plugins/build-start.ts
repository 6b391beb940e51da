import type { Regenerator } from "../watch/regenerator.js";
import { narrowFolders, reportOf, settledRun } from "./bridge.js";

/** What Rollup's plugin context and Vite's have in common. */
interface BuildContext {
  addWatchFile(path: string): void;
  /** Since Rollup 3.25. */
  info?(message: string): void;
  warn(message: string): void;
  error(error: { message: string; stack: string }): never;
}

export async function generateAtBuildStart(
  regenerator: Regenerator,
  context: BuildContext,
): Promise<void> {
  const run = await settledRun(regenerator);
  for (const path of [...run.sources.files, ...narrowFolders(run)]) context.addWatchFile(path);
  // As a warning, a note would fail a build under `--failAfterWarnings`.
  const notes = reportOf(run, "note");
  if (notes) context.info?.(notes);
  const warnings = reportOf(run, "warning");
  if (warnings) context.warn(warnings);
  const errors = reportOf(run, "error");
  if (errors) context.error({ message: errors, stack: "" });
}

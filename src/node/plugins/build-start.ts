import type { Regenerator, Run } from "../watch/regenerator.js";
import { narrowFolders, reportOf } from "./bridge.js";

/** What Rollup's plugin context and Vite's have in common. */
interface BuildContext {
  readonly meta: { readonly watchMode: boolean };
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
  const run = await (context.meta.watchMode ? settled(regenerator) : regenerator.refresh());
  for (const path of [...run.sources.files, ...narrowFolders(run)]) context.addWatchFile(path);
  // As a warning, a note would fail a build under `--failAfterWarnings`.
  const notes = reportOf(run, "note");
  if (notes) context.info?.(notes);
  const warnings = reportOf(run, "warning");
  if (warnings) context.warn(warnings);
  const errors = reportOf(run, "error");
  if (errors) context.error({ message: errors, stack: "" });
}

/** A file is watched only after the build that first names it, so a save until then raises no event. */
async function settled(regenerator: Regenerator, previous?: Run): Promise<Run> {
  const run = await regenerator.refresh();
  return run === previous ? run : settled(regenerator, run);
}

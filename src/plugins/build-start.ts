import type { Generator } from "../watch/generator.js";
import { isWithin } from "../watch/sources.js";
import { reportOf } from "./bridge.js";

/** What Rollup's plugin context and Vite's have in common. */
interface BuildContext {
  addWatchFile(path: string): void;
  warn(message: string): void;
  error(error: { message: string; stack: string }): never;
}

export async function generateAtBuildStart(
  generator: Generator,
  context: BuildContext,
): Promise<void> {
  const run = await generator.refresh();
  const { files, folders } = run.sources;
  // Watching the whole project would include the bundle, so each build would start the next.
  const narrow = folders.filter((folder) => !isWithin(folder, run.config?.root ?? folder));
  for (const path of [...files, ...narrow]) context.addWatchFile(path);
  const warnings = reportOf(run, "warning");
  if (warnings) context.warn(warnings);
  const errors = reportOf(run, "error");
  if (errors) context.error({ message: errors, stack: "" });
}

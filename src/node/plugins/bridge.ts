import { resolve } from "node:path";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { formatDiagnostics } from "../../base/diagnostics/format.js";
import { isWithin } from "../../base/host.js";
import { Regenerator, type Run } from "../watch/regenerator.js";
import type { PluginOptions } from "./options.js";

export const name = "schemawright";

export function regeneratorFor({
  root = ".",
  config,
  ...overrides
}: PluginOptions = {}): Regenerator {
  return new Regenerator({ cwd: resolve(root), configPath: config, overrides });
}

/** A source that never stops changing must not hold up the build. */
const mostRuns = 10;

/** Refreshes until no save came during the run, since a bundler may not be watching yet. */
export async function settledRun(regenerator: Regenerator): Promise<Run> {
  for (let runs = 1; ; runs++) {
    const run = await regenerator.refresh();
    if (runs === mostRuns || !regenerator.hasLateSave()) return run;
  }
}

/** A run's diagnostics of one severity as the command line prints them, if there are any. */
export function reportOf({ outcome }: Run, severity: Diagnostic["severity"]): string | undefined {
  const found = outcome.diagnostics.filter((diagnostic) => diagnostic.severity === severity);
  return found.length > 0 ? formatDiagnostics(found) : undefined;
}

/** Watching the whole project would take in the bundle too, so each build would start the next. */
export function narrowFolders({ config, sources }: Run): string[] {
  return sources.folders.filter((folder) => !isWithin(folder, config?.root ?? folder));
}

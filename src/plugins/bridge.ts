import { resolve } from "node:path";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { formatDiagnostics } from "../diagnostics/format.js";
import { Generator, type Run } from "../watch/generator.js";
import type { PluginOptions } from "./options.js";

export const name = "schemawright";

export function generatorFor({ root = ".", config, ...overrides }: PluginOptions = {}): Generator {
  return new Generator({ cwd: resolve(root), configPath: config, overrides });
}

/** A run's diagnostics of one severity as the command line prints them, if there are any. */
export function reportOf({ outcome }: Run, severity: Diagnostic["severity"]): string | undefined {
  const found = outcome.diagnostics.filter((diagnostic) => diagnostic.severity === severity);
  return found.length > 0 ? formatDiagnostics(found) : undefined;
}

import { dirname, relative, resolve } from "pathe";
import type { Config, Options } from "../base/config/config.js";
import { configFileName } from "../base/config/config.js";
import { configDiagnostics, configSchema } from "../base/config/config-schema.js";
import { resolveConfig } from "../base/config/resolve-config.js";
import { maskCredentials } from "../base/credentials.js";
import type { Locatable, Position, Report } from "../base/diagnostics/diagnostic.js";
import { type Host, isExclusion, isFile } from "../base/host.js";
import { isRecord } from "../base/json.js";
import { readDocument } from "../sources/reader.js";
import { disk } from "./disk.js";

/**
 * The config of a command that runs in `cwd`: the named file, else the one in that folder, else the
 * defaults. Paths in `overrides` are relative to `cwd`, and those in the file to its own folder.
 */
export function loadConfig(
  cwd: string,
  configPath: string | undefined,
  overrides: Options,
  report: Report,
  host: Host = disk,
): Config | undefined {
  const path = resolve(cwd, configPath ?? configFileName);
  const root = dirname(path);
  const fromRoot = (given: string): string =>
    root === resolve(cwd) ? given : relative(root, resolve(cwd, given)) || ".";
  const { inputs, out } = overrides;
  const rebased: Options = {
    ...overrides,
    inputs: inputs?.map((input) =>
      isExclusion(input) ? `!${fromRoot(input.slice(1))}` : fromRoot(input),
    ),
    out: out && fromRoot(out),
  };
  const given = Object.fromEntries(
    Object.entries(rebased).filter(([, value]) => value !== undefined),
  );
  if (configPath === undefined && !isFile(host, path))
    return resolveConfig({ ...given, root }, host, report);

  const read = readDocument(path, relative(cwd, path), host, (each) => report(masked(each)));
  if (!read) return undefined;
  const file: Locatable = { ...read, locate: (...place) => masked(read.locate(...place)) };
  const diagnostics = configDiagnostics(configSchema, file.value, file);
  diagnostics.forEach(report);
  if (!isRecord(file.value) || diagnostics.length > 0) return undefined;
  const config = resolveConfig({ ...file.value, ...given, root }, host, report, file);
  return config && { ...config, isPartial: inputs !== undefined };
}

/** The line that a diagnostic shows may hold an upstream's address. */
function masked<Place extends Partial<Position>>(place: Place): Place {
  return place.excerpt ? { ...place, excerpt: maskCredentials(place.excerpt) } : place;
}

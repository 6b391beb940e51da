import { join } from "pathe";
import type { Config } from "../../base/config/config.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { compile } from "../../schema/compile.js";
import { findInputs } from "../../sources/inputs.js";
import { withPulled } from "../../sources/upstreams/pulled-files.js";
import type { UpstreamChange } from "./changes.js";
import { pathsOf } from "./snapshot.js";

/** What the files that a pull has written mean for the rest of the project. */
export async function adviceAfter(
  changes: readonly UpstreamChange[],
  config: Config,
): Promise<Diagnostic[]> {
  return [
    ...changes.flatMap((each) => unusedNote(each, config)),
    ...(await newFaults(changes, config)),
  ];
}

/** A document from a URL is often there only to be referred to, so it gets no such note. */
function unusedNote({ name, old, next }: UpstreamChange, config: Config): Diagnostic[] {
  if (next?.git === undefined || old?.into === next.into) return [];
  const inputs = new Set(findInputs(config, () => {}).map(({ path }) => path));
  if (pathsOf(next).some((path) => inputs.has(join(config.root, path)))) return [];
  const message = `${name}: These files are no inputs, so "gen" compiles only those that your schemas refer to.`;
  const help = `To compile them all, add ${JSON.stringify(next.into)} to "inputs".`;
  return [{ severity: "note", code: "pull", message, help }];
}

/**
 * Compiles the whole project, for two faults that no upstream shows by itself: an `$id` that two
 * upstreams bring, and a reference of the user's to a file that is no longer pulled.
 */
async function newFaults(changes: readonly UpstreamChange[], given: Config): Promise<Diagnostic[]> {
  const kinds = new Set(changes.flatMap(({ files }) => files.map(({ change }) => change)));
  const hasDeleted = kinds.has("deleted");
  if (!hasDeleted && !(kinds.has("added") && Object.keys(given.upstreams).length > 1)) return [];
  const config = withPulled(given, () => {});
  const { diagnostics } = await compile(config);
  return diagnostics.flatMap((each): Diagnostic[] => {
    const isPulled = config.pulled?.at(join(config.root, each.file ?? "")) !== undefined;
    const warning = (help: string): Diagnostic[] => [{ ...each, severity: "warning", help }];
    if (each.code === "duplicate-id" && isPulled)
      return warning(
        '"gen" will refuse this. If two upstreams bring it, give them the same "into".',
      );
    if (each.code === "unresolved-ref" && !isPulled && hasDeleted)
      return warning(
        'If it names a file that is pulled no longer, add that to its upstream\'s "files".',
      );
    return [];
  });
}

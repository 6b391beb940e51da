import { closeSync, type Dirent, openSync, readdirSync, readSync } from "node:fs";
import { join, posix } from "node:path";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { compareText } from "../../base/json.js";
import { manifestPath } from "../../targets/manifest.js";
import { hasOurHeader, headerLength } from "../../targets/templates/notice.js";
import { statsAt } from "../disk.js";
import { modulesOfFixture } from "./compare.js";
import { isWorkFolder } from "./lock.js";
import { readPreviousOutput } from "./previous-output.js";

/**
 * The generated files below `out` that no source makes and that the manifest has forgotten, as after
 * a merge conflict. A file is known by its header, and a fixture by its module's. They may be copies
 * that someone wants, so they are only named.
 */
export function findStrays(
  out: string,
  known: ReadonlySet<string>,
  sources: readonly string[],
): string[] {
  const spellings = new Map([...known].map((path) => [folded(path), path]));
  const read = new Set(sources);
  const isAccountedFor = (path: string): boolean =>
    known.has(path) ||
    // A template holds the header that it writes.
    read.has(join(out, path)) ||
    // `tsc` without an `outDir` puts its results beside our modules, comments and all.
    known.has(path.replace(/\.(?:js|d\.ts)$/, ".ts")) ||
    isSameFile(path, spellings.get(folded(path)));
  const isSameFile = (path: string, other: string | undefined): boolean =>
    other !== undefined && statsAt(join(out, path))?.ino === statsAt(join(out, other))?.ino;

  const unknown = filesBelow(out, ".").filter((path) => !isAccountedFor(path));
  const headed = new Set(unknown.filter((path) => hasOurHeader(headOf(join(out, path)))));
  return unknown
    .filter((path) =>
      [path, ...modulesOfFixture(path)].some((each) => headed.has(each) || known.has(each)),
    )
    .sort(compareText);
}

/** One warning names them all, since a run of like warnings is cut short. */
export function strayWarning(strays: readonly string[], shownOut: string): Diagnostic {
  const paths = strays.map((path) => posix.join(shownOut, path)).join(", ");
  return {
    severity: "warning",
    code: "stray-output",
    message: `No source makes these generated files, and the manifest does not list them: ${paths}`,
    help: "Delete them, or move any that you want to keep out of the output folder.",
  };
}

/** Some file systems keep an old spelling of a name that differs only in these ways. */
function folded(path: string): string {
  return path.normalize("NFC").toLowerCase();
}

/** Follows no link, and leaves out a folder with a manifest of its own: another project's output. */
function filesBelow(out: string, folder: string): string[] {
  const entries = entriesOf(join(out, folder));
  const hasManifest = folder !== "." && entries.some(({ name }) => name === manifestPath);
  if (hasManifest && readPreviousOutput(join(out, folder)).state !== "foreign") return [];
  return entries.flatMap((entry) => {
    const { name } = entry;
    if (entry.isFile()) return [posix.join(folder, name)];
    const isSkipped = name === "node_modules" || name === ".git" || isWorkFolder(name);
    return entry.isDirectory() && !isSkipped ? filesBelow(out, posix.join(folder, name)) : [];
  });
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function headOf(path: string): string {
  const head = Buffer.alloc(headerLength * 3);
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return head.toString("utf8", 0, readSync(file, head));
  } catch {
    return "";
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

import { accessSync, constants, mkdirSync, readdirSync, rmdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { setImmediate as yieldToTimers } from "node:timers/promises";
import stubborn from "stubborn-fs";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { type Manifest, manifestPath, manifestText } from "../../targets/manifest.js";
import { foldersOf } from "../../targets/templates/output-paths.js";
import { type Comparison, compareOutput, driftCount, hasSameManifest } from "./compare.js";
import { isWorkFolder, withLock } from "./lock.js";

export interface Output {
  readonly files: ReadonlyMap<string, string>;
  readonly manifest: Manifest;
}

export interface Writing {
  /** How `out` differed before. */
  readonly comparison: Comparison;
  readonly failures: readonly Diagnostic[];
  /** Whether any file of `out` was replaced, added or deleted, even if a failure followed. */
  readonly isTouched: boolean;
}

type Move = readonly [from: string, to: string];

/**
 * Brings `out` up to date. All new text is on disk before any old file is touched, so a failure
 * leaves the old output whole; new paths are in the manifest before they exist, so the next run
 * can repair a killed one.
 */
export async function writeOutput(output: Output, out: string, shownOut: string): Promise<Writing> {
  const compare = (): Promise<Comparison> => compareOutput(output.files, out, shownOut);
  // Fresh output needs no lock, and so may be read-only. With a stale manifest it cannot be fresh,
  // so its files are read only once, under the lock.
  let comparison = hasSameManifest(output.files, out) ? await compare() : undefined;
  let isTouched = false;
  let failure: Diagnostic | undefined;
  try {
    if (!comparison || driftCount(comparison) > 0 || readdirSync(out).some(isWorkFolder)) {
      await withLock(out, async (staging) => {
        // Another run may have written since the first look.
        comparison = await compare();
        if (comparison.obstacles.length > 0 || driftCount(comparison) === 0) return;
        for (const [from, to] of await stage(output, comparison, out, staging)) {
          move(from, to);
          isTouched = true;
          await yieldToTimers();
        }
        for (const path of comparison.orphaned) removeEmptyFolders(dirname(join(out, path)), out);
      });
    }
  } catch (error) {
    failure = failureOf(error as NodeJS.ErrnoException);
  }
  // If the lock could not be taken, an obstacle may say why.
  comparison ??= await compare();
  const { obstacles } = comparison;
  const failures = failure && obstacles.length === 0 ? [failure] : obstacles;
  return { comparison, failures, isTouched };
}

/** Writes the new files into the staging folder, and gives the moves that put them in place. */
async function stage(
  { files, manifest }: Output,
  { changed, missing, orphaned, previous }: Comparison,
  out: string,
  staging: string,
): Promise<Move[]> {
  const paths = [...changed, ...missing].filter((path) => path !== manifestPath);
  const folders = new Set(paths.flatMap(foldersOf));
  const staged = (path: string): string => join(staging, "new", path);
  // Files are staged under their own names, so a name that the file system refuses fails here.
  for (const folder of [".", ...folders]) mkdirSync(staged(folder));
  for (const path of paths) {
    writeFileSync(staged(path), files.get(path) ?? "");
    await yieldToTimers();
  }
  const manifestMove = (name: string, content: Manifest): Move => {
    writeFileSync(join(staging, name), manifestText(content));
    return [join(staging, name), join(out, manifestPath)];
  };
  const leaving = Object.fromEntries(orphaned.map((path) => [path, "0".repeat(64)]));
  const interim = paths.some((path) => !previous.listed.has(path))
    ? [manifestMove("interim", { ...manifest, files: { ...manifest.files, ...leaving } })]
    : [];
  const final = manifestMove("final", manifest);
  for (const folder of new Set([...paths, ...orphaned].map(posix.dirname)))
    checkWritable(join(out, folder));
  return [
    ...interim,
    // Deleting first keeps a file whose name only changed case, where the file system ignores that.
    ...orphaned.map((path, index): Move => [join(out, path), join(staging, `old-${index}`)]),
    ...paths.map((path): Move => [staged(path), join(out, path)]),
    final,
  ];
}

/** A folder that is yet to be made needs the nearest one above it to be writable. */
function checkWritable(folder: string): void {
  try {
    accessSync(`${folder}/`, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ENOENT" && code !== "ENOTDIR") throw error;
    checkWritable(dirname(folder));
  }
}

export function move(from: string, to: string): void {
  // A staging folder that another run has deleted must not come back.
  if (!isWorkFolder(basename(dirname(to)))) mkdirSync(dirname(to), { recursive: true });
  // On Windows a rename fails while an editor or a virus scanner has either file open.
  stubborn.retry.renameSync({ timeout: 3000 })(from, to);
}

export function removeEmptyFolders(folder: string, out: string): void {
  try {
    for (let current = folder; current !== out; current = dirname(current)) rmdirSync(current);
  } catch {
    // The first folder that still holds something ends the climb.
  }
}

const remedies: Readonly<Record<string, string>> = {
  ELOCKED: "Another run is still writing this folder. Let it end, then run again.",
  ENAMETOOLONG: "Shorten the name of the source or template that this file is named after.",
  ENOENT: "Another program changed the folder meanwhile. Run again.",
};

function failureOf(error: NodeJS.ErrnoException): Diagnostic {
  if (error.syscall === undefined && error.code !== "ELOCKED") throw error;
  return {
    severity: "error",
    code: "output",
    message: `The output cannot be written: ${error.message}`,
    help:
      remedies[error.code ?? ""] ??
      "Check the folder's permissions and free space, then run again.",
  };
}

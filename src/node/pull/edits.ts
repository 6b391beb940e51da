import { join, resolve } from "node:path";
import { dirname, join as joinPosix } from "pathe";
import type { Config } from "../../base/config/config.js";
import { isPlainPath } from "../../base/config/upstreams.js";
import type { Diagnostic, Report } from "../../base/diagnostics/diagnostic.js";
import { isWithin } from "../../base/host.js";
import { contentAt } from "../../sources/upstreams/drift.js";
import { contentHash, lockFileName, type Pin } from "../../sources/upstreams/lock.js";
import { statsAt } from "../disk.js";
import { containment } from "../output/previous-output.js";
import { pullError, Refusal } from "./refusal.js";
import { pathsOf, type State } from "./snapshot.js";

/** What must happen on the disk, by paths from the project's root. */
export interface Edits {
  readonly writes: ReadonlyMap<string, Uint8Array>;
  readonly deletions: readonly string[];
}

/** Only a file that the old lock lists is replaced or deleted. Anything else in the way is an error. */
export function editsFor(
  old: ReadonlyMap<string, Pin>,
  next: State,
  { root, host, out }: Config,
  report: Report,
): Edits {
  const errors = clashesIn(next);
  const hashAt = (path: string): string | undefined => {
    const content = contentAt(join(root, path), host);
    return content && contentHash(content);
  };
  const listed = new Set([...old.values()].flatMap(pathsOf));
  const staying = new Set([...next.values()].flatMap(({ pin }) => pathsOf(pin)));

  const deletions = new Set<string>();
  for (const { into, files } of old.values()) {
    const isInside = containment(join(root, into));
    for (const [below, { sha256 }] of Object.entries(files)) {
      const path = joinPosix(into, below);
      if (staying.has(path) || !statsAt(join(root, path))) continue;
      if (isInside(below) && hashAt(path) === sha256) deletions.add(path);
      else {
        const message = `${path} is pulled no longer, but it is not the file that was pulled, so it is kept.`;
        report({ severity: "warning", code: "pull", message, help: "Delete it, or move it." });
      }
    }
  }
  // Where case is ignored, a file whose name only changed case is in its own way.
  const leaving = new Map([...deletions].map((path) => [path.toLowerCase(), path]));
  const isLeaving = (path: string): boolean => {
    const namesake = leaving.get(path.toLowerCase());
    return !!namesake && statsAt(join(root, namesake))?.ino === statsAt(join(root, path))?.ino;
  };

  const lostLock =
    old.size === 0 ? `If it was, ${lockFileName} is missing: take that from git. ` : "";
  const writes = new Map<string, Uint8Array>();
  for (const { pin, contents } of next.values()) {
    const isInside = containment(join(root, pin.into));
    for (const [below, content] of contents) {
      const path = joinPosix(pin.into, below);
      const refuse = (problem: string, help: string): number =>
        errors.push(pullError(`${JSON.stringify(`${pin.into}/${below}`)} ${problem}.`, help));
      const stats = isLeaving(path) ? undefined : statsAt(join(root, path));
      if (!isPlainPath(below))
        refuse("is no path that can be written safely", 'Leave it out of "files".');
      else if (isWithin(resolve(root, out), join(root, path)) && resolve(root, out) !== join(root))
        refuse("would be in the output folder", 'Choose another "into".');
      else if (!isInside(below))
        refuse(`is behind a link that leads out of ${pin.into}`, "Remove the link.");
      else if (stats && hashAt(path) === pin.files[below]?.sha256) continue;
      else if (stats && (!listed.has(path) || stats.isDirectory()))
        refuse(
          "is in the way, and was not pulled",
          `${lostLock}Move it, or choose another "into".`,
        );
      else writes.set(path, content);
    }
  }
  if (errors.length > 0) throw new Refusal(errors);
  return { writes, deletions: [...deletions] };
}

/** Two files that are one on some system, or of which one would be the other's folder. */
function clashesIn(state: State): Diagnostic[] {
  const files = [...state].flatMap(([name, { pin }]) =>
    Object.entries(pin.files).map(([below, { sha256 }]) => {
      const path = joinPosix(pin.into, below);
      return { name, path, sha256, key: path.normalize("NFC").toLowerCase() };
    }),
  );
  const byKey = new Map(files.map((file) => [file.key, file]));
  return files.flatMap(({ name, path, sha256, key }) => {
    let rival = byKey.get(key);
    if (rival?.path === path && rival.sha256 === sha256) rival = undefined;
    for (let folder = dirname(key); !rival && folder !== dirname(folder); folder = dirname(folder))
      rival = byKey.get(folder);
    if (!rival) return [];
    const [first, second] = [`${path} of "${name}"`, `${rival.path} of "${rival.name}"`];
    const help =
      rival.name === name
        ? 'Some file systems cannot hold both. Leave one out of "files".'
        : 'Give each upstream its own "into".';
    return pullError(`${first} and ${second} would be in each other's way.`, help);
  });
}

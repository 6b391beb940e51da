import { join } from "pathe";
import type { Pin } from "../../sources/upstreams/lock.js";
import type { DiffReport } from "../../tools/diff/report.js";
import { statsAt } from "../disk.js";
import type { Edits } from "./edits.js";

export interface FileChange {
  /** From the project's root. */
  readonly path: string;
  /** `restored` is to what the lock had already. `settings` is what the owner's config says of it. */
  readonly change: "added" | "changed" | "deleted" | "restored" | "settings";
}

export interface UpstreamChange {
  readonly name: string;
  readonly old: Pin | undefined;
  /** Undefined if the config has it no longer. */
  readonly next: Pin | undefined;
  readonly files: readonly FileChange[];
  /** Present if the files changed and both versions compile. */
  readonly diff: DiffReport | undefined;
}

export function fileChanges(
  old: Pin | undefined,
  next: Pin | undefined,
  { writes, deletions }: Edits,
  root: string,
): FileChange[] {
  const recordsOf = (pin: Pin | undefined) =>
    new Map(
      Object.entries(pin?.files ?? {}).map(([path, it]) => [join(pin?.into ?? "", path), it]),
    );
  const [before, after] = [recordsOf(old), recordsOf(next)];
  const hasOtherRefs = JSON.stringify(old?.refs) !== JSON.stringify(next?.refs);
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((path) => {
    const [was, is] = [before.get(path), after.get(path)];
    const as = (change: FileChange["change"]): FileChange[] => [{ path, change }];
    if (!is) return deletions.includes(path) || !statsAt(join(root, path)) ? as("deleted") : [];
    if (!was) return as("added");
    if (was.sha256 !== is.sha256) return as("changed");
    if (writes.has(path)) return as("restored");
    const [left, right] = [was, is].map(({ location: _, ...rest }) => JSON.stringify(rest));
    return left !== right || hasOtherRefs ? as("settings") : [];
  });
}

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as yieldToTimers } from "node:timers/promises";
import { isPlainPath } from "../../base/config/upstreams.js";
import { lockFileName } from "../../sources/upstreams/lock.js";
import { statsAt } from "../disk.js";
import { isWorkFolder, withLock } from "../output/lock.js";
import { readOutputFile } from "../output/previous-output.js";
import { move, removeEmptyFolders } from "../output/write.js";
import type { Edits } from "./edits.js";
import { refuse } from "./refusal.js";

// No file system replaces several files at once. So all is staged first, with a journal of the
// moves, and each old file is moved into the staging folder and not deleted. The lock moves last.
// Until it has, the moves can be undone: at once after a failure, or by the next pull after a kill.

/** The staging folder's name while files are moving. */
const journalFolder = ".schemawright-undo";
const journalName = "moves.json";

/** A project's file, by its path from the root, and its place in the staging folder. */
interface Move {
  readonly path: string;
  readonly slot: `${"old" | "new"}-${number}`;
}

/** Applies the edits and writes the lock, or else changes nothing. `was` is the lock that they start from. */
export async function replaceFiles(
  root: string,
  { writes, deletions }: Edits,
  lock: { readonly was: string | undefined; readonly text: string },
): Promise<void> {
  await withLock(root, async (staging) => {
    if (readOutputFile(join(root, lockFileName)) !== lock.was || isInterrupted(root))
      refuse("Another pull changed the project meanwhile.", "Run again.");
    const moves: Move[] = [];
    for (const path of deletions) moves.push({ path, slot: `old-${moves.length}` });
    for (const [path, content] of writes) {
      moves.push({ path, slot: `old-${moves.length}` });
      writeFileSync(join(staging, `new-${moves.length}`), content);
      moves.push({ path, slot: `new-${moves.length}` });
      await yieldToTimers();
    }
    writeFileSync(join(staging, lockFileName), lock.text);
    writeFileSync(join(staging, journalName), JSON.stringify(moves));

    // Nothing yields from here on, so Ctrl+C takes effect only afterwards.
    const journal = join(root, journalFolder);
    move(staging, journal);
    try {
      for (const { path, slot } of moves) {
        if (slot.startsWith("new")) move(join(journal, slot), join(root, path));
        else if (statsAt(join(root, path))) move(join(root, path), join(journal, slot));
      }
      // A restoring pull leaves the lock as it is, with its line ends.
      const target = lock.text === lock.was ? join(journal, "done") : join(root, lockFileName);
      move(join(journal, lockFileName), target);
    } finally {
      settle(root, staging);
    }
  });
}

function isInterrupted(root: string): boolean {
  return existsSync(join(root, journalFolder));
}

/** Puts back the files that a killed pull had moved, and clears away what it had staged. */
export async function recover(root: string): Promise<void> {
  if (!isInterrupted(root) && !readdirSync(root).some(isWorkFolder)) return;
  await withLock(root, async (staging) => {
    if (isInterrupted(root)) settle(root, join(staging, "undone"));
  });
}

/** Undoes the moves unless the last was made, and moves the journal to where it will be deleted. */
function settle(root: string, bin: string): void {
  const journal = join(root, journalFolder);
  const moves = movesIn(journal);
  for (const { path, slot } of existsSync(join(journal, lockFileName)) ? moves.toReversed() : []) {
    const [kept, placed] = [join(journal, slot), join(root, path)];
    if (slot.startsWith("old")) {
      if (statsAt(kept)) move(kept, placed);
    } else {
      if (!statsAt(kept) && statsAt(placed)) move(placed, kept);
      removeEmptyFolders(dirname(placed), root);
    }
  }
  for (const { path } of moves) removeEmptyFolders(dirname(join(root, path)), root);
  move(journal, bin);
}

function movesIn(journal: string): Move[] {
  try {
    const moves: Move[] = JSON.parse(readFileSync(join(journal, journalName), "utf8"));
    if (moves.every(({ path, slot }) => isPlainPath(path) && /^(old|new)-\d+$/.test(slot)))
      return moves;
  } catch {
    // It is refused below.
  }
  return refuse(`${journalFolder} is not as a pull leaves it.`, "Delete it, and run again.");
}

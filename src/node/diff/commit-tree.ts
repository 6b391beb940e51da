import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "pathe";
import { GitError, ignoresCase, listTree, readBlobs, type TreeEntry } from "../git.js";

/** A commit of the repository or of one of its submodules. */
interface Origin {
  readonly repository: string;
  readonly commit: string;
}

export interface CommitEntry extends TreeEntry {
  /** Where a checkout would put it. */
  readonly location: string;
  readonly origin: Origin;
}

/**
 * The files of a commit, by their absolute paths in the work tree. Links are not followed. A
 * submodule is listed when something inside it is first asked for.
 */
export class CommitTree {
  readonly repository: string;
  /**
   * What git could not give, by its location. Globbing and TypeScript both take an error for a
   * missing file, so it is kept here for the caller to report.
   */
  readonly failures = new Map<string, GitError>();
  private readonly folders = new Map<string, Map<string, CommitEntry>>();
  private readonly blobs = new Map<CommitEntry, Buffer>();
  private readonly keyOf: (path: string) => string;

  constructor(repository: string, commit: string) {
    this.repository = repository;
    this.keyOf = ignoresCase(repository)
      ? (path) => path.normalize("NFC").toLowerCase()
      : (path) => path;
    this.list({ repository, commit });
  }

  entryAt(path: string): CommitEntry | undefined {
    return this.childrenOf(dirname(path))?.get(this.keyOf(basename(path)));
  }

  entriesIn(folder: string): CommitEntry[] {
    return [...(this.childrenOf(folder)?.values() ?? [])];
  }

  /** Undefined if git fails. Neighbours of the same type are read along, as they are often next. */
  read(entry: CommitEntry): Buffer | undefined {
    if (!this.blobs.has(entry)) {
      const isAlike = ({ kind, path }: CommitEntry): boolean =>
        kind === entry.kind && extname(path) === extname(entry.path);
      this.preload(this.entriesIn(dirname(entry.location)).filter(isAlike));
    }
    return this.blobs.get(entry);
  }

  /** Reads entries of one kind with one process for each repository. */
  preload(entries: readonly CommitEntry[]): void {
    const unread = [...new Set(entries)].filter(
      (entry) => !this.blobs.has(entry) && !this.failures.has(entry.location),
    );
    for (const origin of new Set(unread.map(({ origin }) => origin))) {
      const own = unread.filter((entry) => entry.origin === origin);
      try {
        const blobs = readBlobs(origin.repository, origin.commit, own);
        for (const [index, entry] of own.entries()) this.blobs.set(entry, blobs[index] as Buffer);
      } catch (error) {
        if (!(error instanceof GitError)) throw error;
        for (const { location } of own) this.failures.set(location, error);
      }
    }
  }

  private childrenOf(folder: string): ReadonlyMap<string, CommitEntry> | undefined {
    const key = this.keyOf(folder);
    if (!this.folders.has(key) && folder !== dirname(folder)) {
      const entry = this.entryAt(folder);
      if (entry?.kind === "submodule") this.listSubmodule(entry);
    }
    return this.folders.get(key);
  }

  private list(origin: Origin): void {
    this.folders.set(this.keyOf(origin.repository), new Map());
    for (const entry of listTree(origin.repository, origin.commit)) {
      const location = join(origin.repository, entry.path);
      if (entry.kind === "folder") this.folders.set(this.keyOf(location), new Map());
      this.folders
        .get(this.keyOf(dirname(location)))
        ?.set(this.keyOf(basename(location)), { ...entry, location, origin });
    }
  }

  private listSubmodule({ location, path, object }: CommitEntry): void {
    const refuse = (problem: string, help: string): void => {
      const message = `The submodule ${JSON.stringify(path)} ${problem}, so its old files cannot be read.`;
      this.failures.set(location, new GitError(message, help));
      this.folders.set(this.keyOf(location), new Map());
    };
    if (!existsSync(join(location, ".git"))) {
      const help = 'Run "git submodule update --init", or exclude it from the inputs.';
      refuse("is not checked out", help);
      return;
    }
    try {
      this.list({ repository: location, commit: object });
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      refuse(`lacks the commit ${object}`, `Run "git fetch origin ${object}" in it.`);
    }
  }
}

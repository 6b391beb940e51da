import { randomUUID } from "node:crypto";
import { dirname, extname, isAbsolute, join, relative, resolve } from "pathe";
import { groupBy } from "../../base/group-by.js";
import { type GlobOptions, type Host, isWithin } from "../../base/host.js";
import { memoryHost } from "../../base/memory-host.js";
import { isTypeScript } from "../../sources/reader.js";
import { maxSchemaBytes } from "../../sources/text.js";
import { isPackaged } from "../diff/packages.js";
import { disk } from "../disk.js";
import { listTree, readBlobs, type TreeEntry } from "../git.js";
import { inMebibytes, type Limits } from "./limits.js";
import { refuse } from "./refusal.js";

const maxLinks = 40;
/** How much of a folder is read along with one of its files, to save starting git for each. */
const readAheadBytes = 1024 * 1024;

/**
 * A fetched commit as a machine that holds nothing else, so that no path or link in it can reach
 * the real one. A link within the commit reads as a copy of its target.
 */
export class UpstreamTree implements Host {
  /** Its name cannot be guessed, so no path that leaves it comes back. */
  readonly root = resolve(`/${randomUUID()}/${randomUUID()}`);
  readonly packages = disk.packages;
  /** The links and submodules that a path could not pass, each with the reason. */
  readonly deadEnds = new Map<string, string>();
  /** Whether TypeScript has looked for a source or a tsconfig outside the commit. */
  hasEscape = false;
  /** Reading past the limit cannot throw, since TypeScript would take that for a missing file. `checkSize` does. */
  private readBytes = 0;
  private readonly entries: ReadonlyMap<string, TreeEntry>;
  private readonly folders: ReadonlyMap<string, readonly TreeEntry[]>;
  private readonly blobs = new Map<TreeEntry, Uint8Array>();
  private readonly names: Host;
  private readonly repository: string;
  private readonly limits: Limits;

  constructor(repository: string, commit: string, limits: Limits) {
    this.repository = repository;
    this.limits = limits;
    // Git lists an entry named ".." if someone has made one.
    const entries = listTree(repository, commit, limits.listedBytes).filter(
      ({ path }) => !/(?:^|\/)\.{0,2}(?:\/|$)|\\/.test(path),
    );
    this.entries = new Map(entries.map((entry) => [join(this.root, entry.path), entry]));
    this.folders = groupBy(entries, ({ path }) => dirname(path));
    const files = entries.filter(({ kind }) => kind === "file" || kind === "link");
    const nothing = new Uint8Array();
    const names = new Map(files.map(({ path }) => [path, nothing]));
    this.names = memoryHost(this.root, names, this.packages);
  }

  stat(given: string): ReturnType<Host["stat"]> {
    const path = resolve(given);
    if (path === this.root) return { kind: "folder", size: 0 };
    if (!isWithin(this.root, path)) {
      if (isPackaged(path)) return undefined;
      this.hasEscape ||= isTypeScript(path);
      // TypeScript looks for a file only in a folder that exists.
      return /\.(?:[cm]?[jt]sx?|json|ya?ml)$/i.test(path) ? undefined : { kind: "folder", size: 0 };
    }
    const entry = this.follow(path);
    return entry && { kind: entry.kind === "file" ? "file" : "folder", size: entry.size };
  }

  read(path: string): Uint8Array {
    this.hasEscape ||= !isWithin(this.root, resolve(path)) && !isPackaged(path);
    const entry = this.follow(resolve(path));
    const content = entry?.kind === "file" ? this.contentOf(entry) : undefined;
    if (!content) throw Object.assign(new Error(`There is no file ${path}`), { code: "ENOENT" });
    return content;
  }

  realPath(path: string): string {
    return resolve(path);
  }

  glob(folder: string, pattern: string, options?: GlobOptions): string[] {
    const target = this.follow(folder);
    return this.names.glob(target ? join(this.root, target.path) : folder, pattern, options);
  }

  /** The size of a file that is no link. */
  sizeOf(path: string): number | undefined {
    const entry = this.entries.get(path);
    return entry?.kind === "file" ? entry.size : undefined;
  }

  /** Reads these files with one process. */
  preload(paths: readonly string[]): void {
    this.load(paths.flatMap((path) => this.entries.get(path) ?? []));
  }

  checkSize(): void {
    if (this.readBytes <= this.limits.readBytes) return;
    const message = `The files to read are over the limit of ${inMebibytes(this.limits.readBytes)}.`;
    refuse(message, 'Name fewer "files".');
  }

  private contentOf(entry: TreeEntry): Uint8Array | undefined {
    if (!this.blobs.has(entry)) {
      let room = readAheadBytes;
      const alike = (this.folders.get(dirname(entry.path)) ?? []).filter((each) => {
        if (extname(each.path) !== extname(entry.path) || this.blobs.has(each)) return false;
        room -= each.size;
        return room >= 0;
      });
      this.load([entry, ...alike]);
    }
    return this.blobs.get(entry);
  }

  private load(entries: readonly TreeEntry[]): void {
    const unread = [...new Set(entries)].filter(
      (each) => /file|link/.test(each.kind) && each.size <= maxSchemaBytes && !this.blobs.has(each),
    );
    this.readBytes = unread.reduce((sum, { size }) => sum + size, this.readBytes);
    if (unread.length === 0 || this.readBytes > this.limits.readBytes) return;
    for (const [index, blob] of readBlobs(this.repository, undefined, unread).entries())
      this.blobs.set(unread[index] as TreeEntry, blob);
  }

  /** The file or folder that a path leads to. */
  private follow(path: string, links = { count: 0 }): TreeEntry | undefined {
    if (path === this.root) return { kind: "folder", path: "", object: "", size: 0 };
    if (!isWithin(this.root, path)) return undefined;
    const folder = this.entries.has(path) ? undefined : this.follow(dirname(path), links);
    const real = folder ? join(this.root, folder.path, relative(dirname(path), path)) : path;
    const entry = this.entries.get(real);
    const stop = (reason: string): undefined => {
      const name = relative(this.root, real);
      this.deadEnds.set(name, this.deadEnds.get(name) ?? reason);
    };
    if (entry?.kind === "submodule") return stop("is a submodule, which is not fetched");
    if (entry?.kind !== "link") return entry;
    if (++links.count > maxLinks) return stop("is a link in a loop");
    const written = entry.size > 4096 ? "" : new TextDecoder().decode(this.contentOf(entry));
    const target = resolve(dirname(real), written);
    if (isAbsolute(written) || !isWithin(this.root, target))
      return stop("is a link that leads outside the repository");
    return (written !== "" && this.follow(target, links)) || stop("is a link to nothing");
  }
}

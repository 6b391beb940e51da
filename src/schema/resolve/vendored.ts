import type { Config } from "../../base/config/config.js";
import type { PulledFile, PulledFiles } from "../../base/config/pulled.js";
import type { SourceDocument } from "../../sources/document.js";
import { mappedPath } from "../../sources/mapped-path.js";
import { isTypeScript, type Reader } from "../../sources/reader.js";

type Paths = () => readonly string[];

/** What references may find among pulled files, and from them. */
export class Vendored {
  private readonly pulled: PulledFiles | undefined;
  private readonly reader: Pick<Reader, "exists">;
  private readonly siblings = new Map<string, Paths>();

  constructor({ pulled }: Config, reader: Pick<Reader, "exists">) {
    this.pulled = pulled;
    this.reader = reader;
  }

  /** A path in a pulled file leads only to what was pulled into the same folder. */
  mayRead(from: SourceDocument, path: string): boolean {
    const own = this.pulled?.at(from.path);
    return !own || this.pulled?.at(path)?.folder === own.folder;
  }

  /** The pulled files that can have an `$id`: all of them, or those of one folder. */
  paths(folder?: string): string[] {
    return (this.pulled?.all ?? [])
      .filter((each) => (folder ?? each.folder) === each.folder && !isTypeScript(each.path))
      .map(({ path }) => path)
      .filter((path) => this.reader.exists(path));
  }

  /** The files that were pulled with a document, as one function for each folder. None if it is the user's own. */
  siblingsOf(document: SourceDocument): Paths[] {
    const folder = this.pulled?.at(document.path)?.folder;
    if (folder === undefined) return [];
    const paths = this.siblings.get(folder) ?? (() => this.paths(folder));
    this.siblings.set(folder, paths);
    return [paths];
  }

  /** The file that a URI stands for under the `refs` of a pulled document's owner. */
  ownersMapped(uri: string, from: SourceDocument): string | undefined {
    const own = this.pulled?.at(from.path);
    return own && this.mapped(uri, own);
  }

  /** The same under any owner's `refs`. It is tried last, so that no owner can redirect the user's references. */
  anyMapped(uri: string): string | undefined {
    const oneOfEach = new Map(this.pulled?.all.map((each) => [each.refs, each]));
    return [...oneOfEach.values()].map((each) => this.mapped(uri, each)).find(Boolean);
  }

  downloaded(uri: string): string | undefined {
    const path = this.pulled?.from(uri)?.path;
    return path !== undefined && this.reader.exists(path) ? path : undefined;
  }

  private mapped(uri: string, { folder, refs }: PulledFile): string | undefined {
    const path = mappedPath(uri, { root: folder, refs }, this.reader);
    return path !== undefined && this.pulled?.at(path)?.folder === folder ? path : undefined;
  }
}

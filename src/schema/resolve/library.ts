import { dirname, join, resolve } from "pathe";
import type { Config } from "../../base/config/config.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { memberOf } from "../../base/json.js";
import { fileUri, isAbsoluteUri, percentDecode, resolveUri, routeBetween } from "../../base/uri.js";
import type { SourceDocument } from "../../sources/document.js";
import type { Dialect } from "../../sources/json-schema/dialect.js";
import { readMetaSchema } from "../../sources/json-schema/meta-schemas.js";
import { mappedPath } from "../../sources/mapped-path.js";
import type { Reader, Reading } from "../../sources/reader.js";
import type { Imports } from "../imports/imports.js";
import { dialectOf } from "./document-dialect.js";
import type { Fault, Location, Resource } from "./location.js";
import { Registry } from "./registry.js";
import { Vendored } from "./vendored.js";

/** What an address leads to: a schema, or a file that could not be read. */
export type Lookup = Resource | Reading;

/** Files that are no inputs, but that a reference may name by `$id`. Of two with one id, the first counts. */
export interface Neighbours {
  /** Consulted before `refs` and the file system, as inputs are. */
  readonly first: () => readonly string[];
  /** Consulted in turn when nothing else accounts for an address. */
  readonly last: readonly (() => readonly string[])[];
}

/** Finds the schema that an address names, among the inputs or through the host. It never downloads. */
export class Library {
  readonly registry = new Registry();
  /** What is wrong with each document's `$schema`. */
  readonly dialectFaults = new Map<SourceDocument, readonly Fault[]>();
  /** The documents that were read as meta-schemas. */
  readonly metaSchemas = new Set<SourceDocument>();
  /** The addresses that named nothing when they were looked up. A file opened later may have their `$id`. */
  readonly misses = new Map<Resource, Set<string>>();
  /** The errors of the files that references led to, and that could not be read. */
  readonly unreadable = new Set<Diagnostic>();
  private readonly indexes = new Map<Neighbours["first"], Registry>();
  private readonly inputs: readonly SourceDocument[];
  private readonly reader: Reader;
  private readonly config: Config;
  private readonly imports: Imports;
  private readonly neighbours: Neighbours | undefined;
  private readonly vendored: Vendored;
  /** Set on one that only collects ids, and so must not start to collect them again. */
  private isIndex = false;

  constructor(
    inputs: readonly SourceDocument[],
    reader: Reader,
    config: Config,
    imports: Imports,
    neighbours?: Neighbours,
  ) {
    this.inputs = inputs;
    this.reader = reader;
    this.config = config;
    this.imports = imports;
    this.neighbours = neighbours;
    this.vendored = new Vendored(config, reader);
  }

  /** `referrer` is the dialect of the schema that led here. */
  async open(document: SourceDocument, uri?: string, referrer?: Dialect): Promise<Location> {
    const known = this.registry.rootOf(document);
    if (known) return known;
    const config = this.configOf(document);
    const { defaultDialect, dialect: named, restatesTypes } = document.outline;
    // A file that an API document refers to is a piece of that document, unless it says otherwise.
    const isPiece = referrer?.extensions && named === undefined && !restatesTypes;
    const pulled = this.config.pulled?.at(document.path);
    const draft = pulled?.draft ?? config.draft;
    const undeclared = defaultDialect ??
      (isPiece ? referrer : undefined) ?? { draft, declared: false };
    const { dialect, faults } = await dialectOf(document, undeclared, (id) =>
      this.customMetaSchema(id, document),
    );
    this.dialectFaults.set(document, faults);
    const { extensions } = undeclared;
    const readsIntent = extensions?.vocabulary === "openapi" && config.openapi === "intent";
    return this.registry.add(
      document,
      uri ?? pulled?.url ?? fileUri(document.path),
      extensions ? { ...dialect, extensions, readsIntent } : dialect,
    );
  }

  /** What an address names under the drafts' own rules: an `$id`, a file in `refs`, or a meta-schema. */
  async find(address: string, from: Resource): Promise<Lookup | undefined> {
    if (address === "") return from;
    const uri = resolveUri(address, from.uri);
    const { document } = from;
    const known =
      uri && (this.registry.resources.get(uri) ?? (await this.adoptedAs(uri, document)));
    if (known && this.mayName(document, uri, known)) return known;
    const mapped = this.mappedPath(uri ?? address, document) ?? this.mappedPath(address, document);
    if (mapped) return this.openFile(mapped, from, uri);
    const meta = uri && readMetaSchema(uri);
    if (!meta) return undefined;
    return (
      this.registry.resources.get(meta.source) ?? (await this.open(meta, meta.source)).resource
    );
  }

  /** The schema that the author most likely meant by an address that `find` does not know. */
  async guess(address: string, from: Resource): Promise<Lookup | undefined> {
    const folder = dirname(from.document.path);
    const beside = resolve(folder, percentDecode(address));
    const isThere = (path: string): boolean =>
      this.vendored.mayRead(from.document, path) && this.reader.exists(path);
    if (!isAbsoluteUri(address) && isThere(beside)) return this.openFile(beside, from);
    const [written, rival] = this.registry.writtenIds.get(address) ?? [];
    if (written && !rival) return written;
    // Ids usually mirror the folders, so the way from id to id leads from file to file.
    const uri = resolveUri(address, from.uri);
    const route = uri && routeBetween(from.uri, uri);
    if (route && isThere(join(folder, route))) return this.openFile(join(folder, route), from);

    const near = this.neighbours ? [this.neighbours.first, ...this.neighbours.last] : [];
    const siblings = this.vendored.siblingsOf(from.document);
    for (const paths of [...siblings, this.imports.files, ...near, this.others]) {
      const { resources, writtenIds } = await this.indexOf(paths);
      const holder = resources.get(uri ?? address) ?? writtenIds.get(address)?.[0];
      if (holder && this.mayName(from.document, uri, holder)) return this.adopt(holder);
    }
    const pulled = isAbsoluteUri(address) && this.vendored.anyMapped(address);
    if (pulled) return this.openFile(pulled, from, uri);
    this.misses.set(from, (this.misses.get(from) ?? new Set<string>()).add(address));
    return undefined;
  }

  private readonly others = (): string[] => [
    ...(this.config.otherInputs ?? []),
    ...this.vendored.paths(),
  ];

  /** Any schema may be named by its `$id`, but not by its path from every file. */
  private mayName(from: SourceDocument, uri: string | undefined, { document }: Resource): boolean {
    return this.vendored.mayRead(from, document.path) || uri !== fileUri(document.path);
  }

  private async openFile(path: string, from: Resource, uri?: string): Promise<Lookup> {
    const reading = await this.reader.read(path);
    if (!reading.document) for (const each of reading.diagnostics) this.unreadable.add(each);
    return reading.document
      ? (await this.open(reading.document, uri, from.dialect)).resource
      : reading;
  }

  private async adoptedAs(uri: string, from: SourceDocument): Promise<Resource | undefined> {
    const holder = await this.firstNeighbour(uri, from);
    return holder && this.adopt(holder);
  }

  /** The files that were pulled with a document were its owner's inputs, so they count as such. */
  private async firstNeighbour(uri: string, from: SourceDocument): Promise<Resource | undefined> {
    const siblings = this.isIndex ? [] : this.vendored.siblingsOf(from);
    for (const paths of [...siblings, ...(this.neighbours ? [this.neighbours.first] : [])]) {
      const holder = (await this.indexOf(paths)).resources.get(uri);
      if (holder) return holder;
    }
    return undefined;
  }

  /** The ids of some neighbours, kept apart so that they cannot clash with those in use. */
  private async indexOf(paths: Neighbours["first"]): Promise<Registry> {
    const known = this.indexes.get(paths);
    if (known) return known;
    const library = new Library([], this.reader, this.config, this.imports);
    library.isIndex = true;
    for (const path of paths()) {
      const { document } = await this.reader.read(path);
      if (document && document.outline.root !== "data") await library.open(document);
    }
    this.indexes.set(paths, library.registry);
    return library.registry;
  }

  private async adopt({ document, pointer }: Resource): Promise<Resource | undefined> {
    await this.open(document);
    return this.registry.at(document, pointer)?.resource;
  }

  /** Another package's file is read with that package's `draft`, `openapi` and `refs`. */
  private configOf(document: SourceDocument): Config {
    const { imports } = this;
    const isInput = this.inputs.includes(document);
    return (
      (isInput ? imports.ownerOf(document) : imports.holderOf(document))?.config ?? this.config
    );
  }

  private mappedPath(uri: string, from: SourceDocument): string | undefined {
    const configs = [...new Set([this.configOf(from), this.config])];
    return (
      this.vendored.ownersMapped(uri, from) ??
      configs.map((config) => mappedPath(uri, config, this.reader)).find(Boolean) ??
      this.vendored.downloaded(uri)
    );
  }

  private async customMetaSchema(
    uri: string,
    from: SourceDocument,
  ): Promise<SourceDocument | undefined> {
    const input = this.inputs.find(({ value }) => memberOf(value, "$id") === uri);
    const known = input ?? (await this.firstNeighbour(uri, from))?.document;
    const path = this.mappedPath(uri, from);
    const found =
      known ?? (path === undefined ? undefined : (await this.reader.read(path)).document);
    if (found) this.metaSchemas.add(found);
    return found;
  }
}

import { relative } from "pathe";
import { pointerKeys } from "../../templates/runtime/pointer.js";
import type { Diagnostic, Report } from "../base/diagnostics/diagnostic.js";
import { type Host, isFile } from "../base/host.js";
import { outlineOf } from "./adapters.js";
import { isManifest } from "./crd/adapter.js";
import type { SourceDocument } from "./document.js";
import { parseJsonText } from "./json-text.js";
import type { ParsedText } from "./parsed-text.js";
import { isTooLarge, positionsIn, readText } from "./text.js";
import type { TypeScriptReader } from "./typescript/reader.js";
import { parseYamlText } from "./yaml-text.js";

/** Reading such a file takes the TypeScript compiler, which is slow to load, so callers avoid it. */
export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/i.test(path);
}

/** Reads a JSON or YAML file, or reports why it cannot. */
export function readDocument(
  path: string,
  source: string,
  host: Host,
  report: Report,
): SourceDocument | undefined {
  const text = readText(path, source, host, report);
  if (text === undefined) return undefined;
  const positionAt = positionsIn(source, text);
  const parsed = /\.ya?ml$/i.test(path)
    ? asOneDocument(parseYamlText(text, host.packages.yaml()))
    : parseJsonText(text);
  for (const { offset, ...fault } of parsed.faults) {
    report({ severity: "error", ...fault, ...positionAt(offset) });
  }
  if (parsed.faults.length > 0) return undefined;
  return {
    path,
    source,
    value: parsed.value,
    outline: outlineOf(parsed.value),
    locate: (pointer, part = "value") => positionAt(parsed.offsetOf(pointerKeys(pointer), part)),
  };
}

/** Kubernetes manifests share a file, and are read as a list. Nothing else does. */
function asOneDocument(all: readonly ParsedText[]): ParsedText {
  const documents = all.filter(({ value, faults }) => value !== null || faults.length);
  const [first, second] = documents;
  if (first && !second) return first;
  if (documents.some(({ value }) => isManifest(value))) {
    return {
      value: documents.map(({ value }) => value),
      faults: documents.flatMap(({ faults }) => faults),
      offsetOf: ([index = 0, ...keys], part) => documents[Number(index)]?.offsetOf(keys, part) ?? 0,
    };
  }
  const fault = second
    ? { message: "The file holds several YAML documents.", help: "Give each schema its own file." }
    : { message: "The file is empty.", help: "Fill it in, or remove it." };
  const offset = second?.offsetOf([], "value") ?? 0;
  return { value: null, faults: [{ code: "syntax", offset, ...fault }], offsetOf: () => 0 };
}

/** What came of reading a file. The caller reports the diagnostics if the file turns out to matter. */
export interface Reading {
  /** Undefined if the file is broken. */
  readonly document: SourceDocument | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads each source once, whatever its language and however it is reached. */
export class Reader {
  private readonly readings = new Map<string, Reading>();
  private readonly sought = new Set<string>();
  private readonly root: string;
  private readonly host: Host;
  private typeScript: TypeScriptReader | undefined;
  /** What has been reported since the last file was read. */
  private readonly pending: Diagnostic[] = [];
  private readonly report: Report = (diagnostic) => this.pending.push(diagnostic);

  constructor(root: string, host: Host) {
    this.root = root;
    this.host = host;
  }

  /** Lets the TypeScript compiler see all its inputs at once, and loads it only if there are some. */
  async preload(paths: readonly string[]): Promise<void> {
    const sources = paths.filter((path) => this.isForTypeScript(path));
    if (sources.length > 0) (await this.typeScriptReader()).preload(sources);
  }

  async read(path: string): Promise<Reading> {
    const identity = this.host.realPath(path);
    const known = this.readings.get(identity);
    if (known) return known;
    const document = this.isForTypeScript(path)
      ? (await this.typeScriptReader()).read(path)
      : readDocument(path, relative(this.root, path), this.host, this.report);
    const reading = { document, diagnostics: this.pending.splice(0) };
    this.readings.set(identity, reading);
    return reading;
  }

  /** From now on, a file reads as this value, with these positions. */
  replace(document: SourceDocument, content: Pick<SourceDocument, "value" | "locate">): void {
    const patched = { ...document, ...content, outline: outlineOf(content.value) };
    this.readings.set(this.host.realPath(document.path), { document: patched, diagnostics: [] });
  }

  /** Every file's reading so far. */
  all(): Reading[] {
    return [...this.readings.values()];
  }

  /** Whether a file is there. If it is not, its arrival would change the result, so it is noted. */
  exists(path: string): boolean {
    if (!isFile(this.host, path)) this.sought.add(path);
    return !this.sought.has(path);
  }

  /** The TypeScript sources that were read, with what they import and their tsconfigs. */
  typeScriptFiles(): string[] {
    return this.typeScript?.dependencies() ?? [];
  }

  /** Every file that was read or looked for. */
  dependencies(): string[] {
    return [...new Set([...this.readings.keys(), ...this.sought, ...this.typeScriptFiles()])];
  }

  /** A file that is too large goes to `readDocument`, which refuses it unread. */
  private isForTypeScript(path: string): boolean {
    return isTypeScript(path) && !isTooLarge(path, this.host);
  }

  private async typeScriptReader(): Promise<TypeScriptReader> {
    const { createTypeScriptReader } = await import("./typescript/reader.js");
    this.typeScript ??= createTypeScriptReader(this.root, this.host, this.report);
    return this.typeScript;
  }
}

import type { Config } from "../../base/config/config.js";
import type { Diagnostic, Report } from "../../base/diagnostics/diagnostic.js";
import { isFile, isWithin, realPathOf } from "../../base/host.js";
import { memo } from "../../base/memo.js";
import type { SourceDocument } from "../../sources/document.js";
import { isMetaSchema } from "../../sources/json-schema/meta-schemas.js";
import { isTypeScript, type Reader } from "../../sources/reader.js";
import { findOutput } from "./find-output.js";
import type { ImportedOutput, ListedSchema } from "./output.js";

/** The outputs that the config's `imports` names, and which file belongs to which. */
export class Imports {
  /** The deepest folder first. */
  readonly outputs: readonly ImportedOutput[];
  /** Why some cannot be used. That stops `gen`, but no command that only reads schemas. */
  readonly faults: readonly Diagnostic[];
  readonly dependencies: readonly string[];
  private readonly config: Config;

  constructor(config: Config) {
    const found = Object.entries(config.imports).map(([key, name]) =>
      findOutput(key, name, config),
    );
    this.config = config;
    this.outputs = found
      .map(({ output }) => output)
      .sort((left, right) => right.folder.length - left.folder.length);
    this.faults = found.flatMap(({ fault }) => fault ?? []);
    this.dependencies = found.flatMap(({ dependencies }) => dependencies);
  }

  readonly realPath = memo(({ path }: SourceDocument) => realPathOf(this.config.host, path));

  /** The output whose folder holds a document. */
  ownerOf(document: SourceDocument): ImportedOutput | undefined {
    if (isMetaSchema(document)) return undefined;
    return this.outputs.find(({ folder }) => isWithin(folder, this.realPath(document)));
  }

  listing(output: ImportedOutput, document: SourceDocument): ListedSchema | undefined {
    return isMetaSchema(document)
      ? undefined
      : output.written?.schemas.get(this.realPath(document));
  }

  /** The owner, or else an output that has a copy of the document, since its schemas refer to it. */
  holderOf(document: SourceDocument): ImportedOutput | undefined {
    return this.ownerOf(document) ?? this.outputs.find((each) => this.listing(each, document));
  }

  /** The files that a reference may name by `$id`, as it can in the package that owns them. */
  readonly files = (): string[] =>
    this.outputs
      .flatMap(({ written }) => [
        ...(written?.schemas.keys() ?? []),
        ...(written?.imported.keys() ?? []),
      ])
      .filter((path) => !isTypeScript(path) && isFile(this.config.host, path));

  /** Patches the owners' documents in the reader, each with its owner's overlays. */
  async applyOverlays(reader: Reader, report: Report): Promise<void> {
    for (const { config, written } of this.outputs) {
      if (config.overlays.length === 0 || !written) continue;
      const { applyOverlays } = await import("../../sources/overlay/overlays.js");
      const sources = [...written.schemas.keys()].filter((path) => isFile(config.host, path));
      await applyOverlays({ ...config, isPartial: true }, sources, reader, report);
    }
  }
}

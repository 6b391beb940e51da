import { type Config, emits } from "../../base/config/config.js";
import type { ImportedModules } from "../imports/imported-modules.js";
import type { Layouts } from "../layouts.js";
import { withNeededFeatures } from "../runtime-features.js";
import type { ExportedSymbol } from "./code/code.js";
import { commentText } from "./code/escape.js";
import {
  type Flavour,
  linkStatements,
  type ModuleWriter,
  type RenderedModule,
} from "./code/module-writer.js";
import { vendorRuntime } from "./runtime/vendor.js";

/** A module as text, before a layout is put around it. */
export interface PrintedModule {
  readonly module: string;
  readonly flavours: readonly {
    readonly flavour: Flavour;
    readonly parts: RenderedModule;
    readonly imported: readonly ExportedSymbol[];
  }[];
  readonly features: readonly string[];
  readonly exports: readonly ExportedSymbol[];
}

/** Turns modules into files of the configured language, and adds the runtime that they import. */
export class CodeFiles {
  readonly files = new Map<string, string>();
  private readonly features = new Set<string>();
  private readonly imported: Record<Flavour, Set<ExportedSymbol>> = {
    ts: new Set(),
    js: new Set(),
    "d.ts": new Set(),
  };
  private readonly config: Config;
  private readonly layouts: Layouts;
  private readonly imports: ImportedModules;
  private readonly flavours: readonly Flavour[];

  constructor(config: Config, layouts: Layouts, imports: ImportedModules) {
    this.imports = imports;
    this.config = config;
    this.layouts = layouts;
    this.flavours = config.language === "js" ? ["js", "d.ts"] : ["ts"];
  }

  print(writer: ModuleWriter): PrintedModule {
    const specifierOf = (id: string): string | undefined => {
      const module = this.imports.get(id);
      return module && this.imports.specifier(module, writer.module);
    };
    const flavours = this.flavours.map((flavour) => {
      const { imported, ...parts } = writer.render(
        flavour,
        this.config.importExtension,
        specifierOf,
      );
      return { flavour, parts, imported };
    });
    return {
      module: writer.module,
      flavours,
      features: [...writer.features],
      exports: writer.exports(),
    };
  }

  /** `source` is the schema file that the header names. */
  addModule({ module, flavours, features }: PrintedModule, source: string): void {
    for (const { flavour, parts, imported } of flavours) {
      const text = this.layouts("module", { header: this.header(source), ...parts });
      this.files.set(`${module}.${flavour}`, text);
      for (const symbol of imported) this.imported[flavour].add(symbol);
    }
    this.addFeatures(features);
  }

  addFeatures(features: Iterable<string>): void {
    for (const feature of features) this.features.add(feature);
  }

  /** All that the modules so far import. */
  symbols(): ExportedSymbol[] {
    return this.flavours.flatMap((flavour) => [...this.imported[flavour]]);
  }

  addIndex(module: string, symbols: readonly ExportedSymbol[]): void {
    for (const flavour of this.flavours) {
      const kept = symbols.filter(({ isType }) => flavour !== "js" || !isType);
      const exports =
        linkStatements("export", module, kept, this.config.importExtension) || "export {};";
      this.files.set(
        `${module}.${flavour}`,
        this.layouts("index", { header: this.header(""), exports }),
      );
      for (const symbol of kept) this.imported[flavour].add(symbol);
    }
  }

  /** Comes last, since it holds only what the other modules use. */
  addRuntime(): void {
    const asked = (["decoders", "wording"] as const).filter((part) => emits(this.config, part));
    const features = withNeededFeatures([...this.features, ...asked]);
    for (const flavour of this.flavours) {
      const symbols = [...this.imported[flavour]].filter(({ module }) =>
        module.startsWith("runtime/"),
      );
      const texts = vendorRuntime({ symbols, features }, flavour, this.config.importExtension);
      for (const [module, text] of texts)
        this.files.set(`${module}.${flavour}`, `${this.header("")}\n\n${text}`);
    }
  }

  private header(source: string): string {
    return this.layouts("header", { source: commentText(source) }).trimEnd();
  }
}

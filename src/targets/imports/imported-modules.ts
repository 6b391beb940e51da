import { dirname, join, relative, resolve } from "pathe";
import { type Config, emits } from "../../base/config/config.js";
import { isFile, realPathOf } from "../../base/host.js";
import { memo } from "../../base/memo.js";
import type { ImportedOutput, WrittenOutput } from "../../schema/imports/output.js";
import { packageNameOf } from "../../schema/imports/packages.js";
import type { Definition, Project, Source } from "../../schema/model/schema.js";
import { readText } from "../../sources/text.js";
import { subpathOfModule } from "./package-specifier.js";

/** A module of another package's output. */
export interface ImportedModule {
  /** What printers call it. No path below `out` has a colon. */
  readonly id: string;
  readonly output: ImportedOutput;
  readonly written: WrittenOutput;
  /** Its file, from that output's folder. */
  readonly file: string;
  /** The imported definitions that it holds. */
  readonly definitions: readonly Definition[];
}

/** The project without what it imports: the part for which this output has TypeScript modules. */
export function ownPart(project: Project): Project {
  const sources = project.sources.flatMap((source) => {
    const definitions = source.definitions.filter(({ imported }) => !imported);
    if (definitions.length === source.definitions.length) return [source];
    return definitions.length > 0 ? [{ ...source, definitions }] : [];
  });
  return { ...project, sources };
}

/** The modules that a project imports from. */
export class ImportedModules {
  /** One for each module, with its id in place of its path. */
  readonly sources: Source[] = [];
  private readonly modules = new Map<string, ImportedModule>();
  private readonly config: Config;

  constructor({ sources }: Project, config: Config) {
    this.config = config;
    for (const source of sources) {
      const definitions = source.definitions.filter(({ imported }) => imported);
      const { output, listed } = definitions[0]?.imported ?? {};
      if (!output?.written || !listed) continue;
      const id = `import:${this.sources.length}/${listed.module.replace(/\.[jt]s$/, "")}`;
      const module = { id, output, written: output.written, file: listed.module, definitions };
      this.modules.set(id, module);
      this.modules.set(`fixtures/${id}`, {
        ...module,
        id: `fixtures/${id}`,
        file: `fixtures/${listed.module}`,
      });
      this.sources.push({ ...source, module: id, definitions });
    }
  }

  get(id: string): ImportedModule | undefined {
    return this.modules.get(id);
  }

  /** Whether the owner's test factories export this plan, and can be imported. */
  offersPlan(id: string, name: string): boolean {
    const module = this.modules.get(id);
    if (!module || !emits(module.output.config, "samples")) return false;
    return this.exportsOf(module)?.has(name) === true && !!this.specifier(module, "");
  }

  /** The names that a module exports. Undefined if its file is gone. */
  readonly exportsOf = memo(({ written, file }: ImportedModule): Set<string> | undefined => {
    const path = join(written.out, file.replace(/\.js$/, ".d.ts"));
    const { host } = this.config;
    const text = isFile(host, join(written.out, file)) && readText(path, file, host, () => {});
    if (typeof text !== "string") return undefined;
    const declared =
      /^export (?:declare )?(?:const|function|interface|type) ([\p{ID_Continue}$]+)/gmu;
    return new Set(Array.from(text.matchAll(declared), ([, name = ""]) => name));
  });

  /** What the module `from` of this output imports it by. Undefined if its package hides it. */
  specifier({ output, written, file }: ImportedModule, from: string): string | undefined {
    const { root, out, host, importExtension } = this.config;
    const stem = file.replace(/\.[jt]s$/, "");
    const isJavaScript = written.isCompiled || file.endsWith(".js");
    const ending = importExtension === ".ts" && isJavaScript ? ".js" : importExtension;
    const entry = written.package;
    if (!entry) {
      const folder = dirname(resolve(realPathOf(host, root), out, from || "index"));
      return relative(folder, join(written.out, stem)).replace(/^(?!\.\.\/)/, "./") + ending;
    }
    const subpath = subpathOfModule(entry, written.out, stem, ending, host);
    return subpath && packageNameOf(output.name) + subpath.slice(1);
  }
}

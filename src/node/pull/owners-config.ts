import { dirname, join, relative } from "pathe";
import type { Config, Options } from "../../base/config/config.js";
import { configFileName } from "../../base/config/config.js";
import { resolveConfig } from "../../base/config/resolve-config.js";
import { type Diagnostic, hasErrors, type Report } from "../../base/diagnostics/diagnostic.js";
import { isFile } from "../../base/host.js";
import { isRecord } from "../../base/json.js";
import { findInputs } from "../../sources/inputs.js";
import { readDocument } from "../../sources/reader.js";
import { withPulled } from "../../sources/upstreams/pulled-files.js";
import { pullError, Refusal, refuse } from "./refusal.js";
import type { UpstreamTree } from "./upstream-tree.js";

/**
 * The keys that are read. None names code to run, and a key of a newer Schemawright does no harm.
 * The last four are only compared with the consumer's.
 */
const readKeys = [
  ...["inputs", "out", "draft", "refs", "names", "entries", "recipes", "imports"],
  ...["formats", "openapi", "customFormats", "overlays"],
];

export interface Owner {
  readonly config: Config;
  /** The files that the owner compiles. Undefined if there is no config to say so. */
  readonly inputs: ReadonlySet<string> | undefined;
  /** The folders of the other packages whose schemas it may name by `$id`. */
  readonly imported: readonly string[];
}

/** The configs of a commit, of which a monorepo has several. */
export class Owners {
  private readonly known = new Map<string | undefined, Owner>();
  private readonly tree: UpstreamTree;
  private readonly named: string | undefined;

  /** `named` is the upstream's `config`. */
  constructor(tree: UpstreamTree, named: string | undefined) {
    this.tree = tree;
    this.named = named && join(tree.root, named);
    if (this.named !== undefined && !isFile(tree, this.named))
      refuse(`The repository has no file ${JSON.stringify(named)}.`, 'Correct its "config".');
  }

  /** The nearest config that has a file among its inputs. */
  compiling(path: string): Owner | undefined {
    const file = this.configsAbove(path).find((each) => this.at(each).inputs?.has(path));
    return file === undefined ? undefined : this.at(file);
  }

  /** The config that compiles a file, or else the nearest one above it, or else the defaults. */
  of(path: string): Owner {
    return this.compiling(path) ?? this.at(this.configsAbove(path)[0]);
  }

  private configsAbove(path: string): string[] {
    const files = this.named === undefined ? [] : [this.named];
    for (let folder = path; folder !== this.tree.root; ) {
      folder = dirname(folder);
      if (isFile(this.tree, join(folder, configFileName))) files.push(join(folder, configFileName));
    }
    return files;
  }

  private at(path: string | undefined): Owner {
    const owner = this.known.get(path) ?? this.load(path);
    this.known.set(path, owner);
    return owner;
  }

  private load(path: string | undefined): Owner {
    const { tree } = this;
    const root = path === undefined ? tree.root : dirname(path);
    const diagnostics: Diagnostic[] = [];
    const report: Report = (diagnostic) => diagnostics.push(diagnostic);
    const file =
      path === undefined ? undefined : readDocument(path, relative(root, path), tree, report);
    if (file && !isRecord(file.value))
      report(pullError("This config is no object.", "Tell its owner.", file.locate("")));
    const written = Object.entries(isRecord(file?.value) ? file.value : {});
    const options: Options = Object.fromEntries(written.filter(([key]) => readKeys.includes(key)));
    const resolved = resolveConfig({ ...options, root }, tree, report, file);
    // What the owner has pulled is read as its lock says.
    const config = resolved && withPulled(resolved, report);
    if (!config || hasErrors(diagnostics)) throw new Refusal(fromTop(diagnostics, root, tree));
    const inputs = file && new Set(findInputs(config, () => {}).map((each) => each.path));
    // Those packages' own configs say how their files are read, and their output plays no part.
    const imported = Object.keys(config.imports).map((folder) => join(root, folder));
    return { config: { ...config, imports: {} }, inputs, imported };
  }
}

/** Diagnostics whose files are given from the top of the repository, and not from a config's folder. */
export function fromTop(
  diagnostics: readonly Diagnostic[],
  root: string,
  tree: UpstreamTree,
): Diagnostic[] {
  return diagnostics.map((each) =>
    each.file === undefined ? each : { ...each, file: relative(tree.root, join(root, each.file)) },
  );
}

import { compareText } from "../../base/json.js";
import { memo } from "../../base/memo.js";
import { kebabCase } from "../../base/words.js";
import type { Definition, Source } from "../../schema/model/schema.js";
import { distinctNames } from "../distinct-names.js";

/** The sources' module paths, in identifiers. */
export interface ModuleTree {
  pathOf(source: Source): readonly string[];
  /** From a folder's path, which ends in `/` unless it is the top, to the modules and folders in it. */
  readonly folders: ReadonlyMap<string, readonly string[]>;
}

/** `AgentRole` and `agent-role` both give `agent_role`. Rust finds only ASCII file names by itself. */
export function snakeIdentifier(text: string): string {
  const ascii = text
    .normalize("NFKD")
    .replace(/(?<=[a-z])\p{M}+/giu, "")
    .replace(/[^\0-\x7f]/gu, (character) => `_u${character.codePointAt(0)?.toString(16)}_`);
  const words = kebabCase(ascii).match(/[a-z\d]+/g) ?? ["schema"];
  return words.join("_").replace(/^\d/, "n$&");
}

const functionStems = memo((source: Source) =>
  distinctNames(
    source.definitions.map(({ name }) => name),
    snakeIdentifier,
  ),
);

/** A definition's name in snake case, as its functions have it. */
export function functionStem({ name }: Definition, home: Source): string {
  return functionStems(home)(name);
}

export function moduleTree(sources: readonly Source[], keywords: readonly string[]): ModuleTree {
  // A folder's entry ends in "/", which tells it from a module of the same name.
  const entriesOf = ({ module }: Source): string[] => module.split(/(?<=\/)/);
  const siblings = new Map<string, Set<string>>();
  for (const entries of sources.map(entriesOf)) {
    entries.forEach((entry, depth) => {
      const parent = entries.slice(0, depth).join("");
      siblings.set(parent, (siblings.get(parent) ?? new Set<string>()).add(entry));
    });
  }
  const spellings = new Map(
    [...siblings].map(([parent, entries]) => {
      const spell = (entry: string): string => {
        const name = snakeIdentifier(entries.has(`${entry}/`) ? `${entry}-schema` : entry);
        return keywords.includes(name) ? `${name}_` : name;
      };
      return [parent, distinctNames(entries, spell)];
    }),
  );
  const pathOf = (source: Source): string[] =>
    entriesOf(source).map(
      (entry, depth, entries) => spellings.get(entries.slice(0, depth).join(""))?.(entry) ?? entry,
    );

  const folders = new Map<string, string[]>([["", []]]);
  for (const path of sources.map(pathOf)) {
    path.forEach((name, depth) => {
      const folder = [...path.slice(0, depth), ""].join("/");
      folders.set(folder, [...new Set([...(folders.get(folder) ?? []), name])].sort(compareText));
    });
  }
  return { pathOf, folders };
}

export interface Import {
  /** How many folders lie between the importer's and the one that the two share. */
  readonly climbs: number;
  readonly path: readonly string[];
  readonly alias: string;
}

/** The other modules that one module names. Whole modules are imported, so that cycles work. */
export class Imports {
  private readonly tree: ModuleTree;
  private readonly from: Source;
  private readonly aliases = new Map<Source, string>();

  constructor(tree: ModuleTree, from: Source) {
    this.tree = tree;
    this.from = from;
  }

  /** What stands before a name from that source: nothing, or its module's alias and the separator. */
  prefix(source: Source, separator: string): string {
    if (source === this.from) return "";
    const alias = this.aliases.get(source) ?? this.newAlias(this.tree.pathOf(source));
    this.aliases.set(source, alias);
    return alias + separator;
  }

  list(): Import[] {
    const folder = this.tree.pathOf(this.from).slice(0, -1);
    return [...this.aliases]
      .sort(([left], [right]) => compareText(left.module, right.module))
      .map(([source, alias]) => {
        const path = this.tree.pathOf(source);
        const parting = folder.findIndex((name, depth) => name !== path[depth]);
        const shared = parting < 0 ? folder.length : parting;
        return { climbs: folder.length - shared, path: path.slice(shared), alias };
      });
  }

  private newAlias(path: readonly string[]): string {
    const taken = new Set(this.aliases.values());
    const aliasOf = (names: readonly string[]): string =>
      `${names.join("_").replace(/_$/, "")}_models`.replaceAll("__", "_");
    let alias = aliasOf(path.slice(-1));
    for (let count = 2; taken.has(alias); count++)
      alias = aliasOf(count <= path.length ? path.slice(-count) : [...path, String(count)]);
    return alias;
  }
}

import { basename, relative, resolve } from "pathe";
import { childPointer } from "../../../templates/runtime/pointer.js";
import type { Config } from "../../base/config/config.js";
import type { Diagnostic, Report } from "../../base/diagnostics/diagnostic.js";
import { isExclusion } from "../../base/host.js";
import { compareText } from "../../base/json.js";
import { kebabCase } from "../../base/words.js";
import type { Definition } from "../../schema/model/schema.js";
import { stemOf } from "../../schema/naming/module-paths.js";
import { filesMatching } from "../../sources/inputs.js";
import { formatOfName } from "./data-format.js";
import { compileMatched, preferringEntries } from "./matched-types.js";
import type { TypePicker } from "./type-picker.js";

const labels = ["valid", "invalid"] as const;
export type Label = (typeof labels)[number];

export interface ExampleFile {
  /** Absolute. */
  readonly path: string;
  readonly label: Label;
  /** A picker where the key matches several types, so that each record has to say which it is. */
  readonly type: Definition | TypePicker;
}

const placeholder = /\{(name|kebab|file)\}/g;

/** The files that the config's `examples` lists, each with its type. Undefined if schemas have errors. */
export async function findExamples(
  config: Config,
  report: Report,
): Promise<ExampleFile[] | undefined> {
  const groups = Object.keys(config.examples).map((key) => new Group(key, config));
  const matched = await compileMatched(
    groups.map((group) => ({
      item: group.key,
      narrow: (types) => group.narrow(types),
      unmatched: {
        message: `The key ${JSON.stringify(group.key)} of "examples" matches no type.`,
        ...config.file?.locate(childPointer("/examples", group.key), "key"),
      },
    })),
    config,
    report,
  );
  const examples = matched?.flatMap((picker, index) => {
    const { types } = picker;
    const group = groups[index] as Group;
    group.idleGlobs().forEach(report);
    if (group.isPerType) return types.flatMap((type) => group.filesOf(type, type));
    const [only] = types;
    return group.filesOf(only && types.length === 1 ? only : picker);
  });
  const checked = new Set(examples?.map(({ path }) => path));
  for (const path of new Set(examples && groups.flatMap((group) => group.candidates()))) {
    if (checked.has(path)) continue;
    report({
      severity: "warning",
      code: "unchecked-example",
      message: `${relative(config.root, path)} is named after no type, so it is not checked.`,
      help: 'Rename it, list it under its type, or exclude it with a leading "!".',
    });
  }
  return examples;
}

/** One key of `examples`. */
class Group {
  readonly key: string;
  /** Whether its globs have a placeholder, and so give each type files of its own. */
  readonly isPerType: boolean;
  private readonly config: Config;
  private readonly matches = new Map<string, string[]>();
  private types: readonly (Definition | undefined)[] = [undefined];

  constructor(key: string, config: Config) {
    this.key = key;
    this.config = config;
    this.isPerType = labels.some((label) => this.globs(label).some((it) => it.match(placeholder)));
  }

  narrow(matched: readonly Definition[]): readonly Definition[] {
    if (!this.isPerType) return preferringEntries(matched);
    // A file's name stands for its entry, and not for each definition inside it.
    const isByName = labels.some((it) =>
      this.globs(it).some((glob) => /\{(name|kebab)\}/.test(glob)),
    );
    const types = isByName ? matched : preferringEntries(matched);
    this.types = types;
    return types.filter((type) => this.filesOf(type, type).length > 0);
  }

  filesOf(type: ExampleFile["type"], named?: Definition): ExampleFile[] {
    return this.pathsOf(named).map(([path, label]) => ({ path, label, type }));
  }

  /** The files that its globs would match with any word for a placeholder. */
  candidates(): string[] {
    return this.isPerType ? this.pathsOf(undefined).map(([path]) => path) : [];
  }

  /** A glob that matches nothing would let the check pass after its files were moved. */
  idleGlobs(): Diagnostic[] {
    return labels.flatMap((label) =>
      this.globs(label).flatMap((glob, index): Diagnostic[] => {
        if (isExclusion(glob) || this.types.some((it) => this.matching(glob, it).length > 0))
          return [];
        return [
          {
            severity: "error",
            code: "no-input",
            message: `${JSON.stringify(glob)} matches no JSON, JSON Lines or YAML file.`,
            help: /\{(?!(?:name|kebab|file)\})\w+\}/.test(glob)
              ? "The placeholders are {name}, {kebab} and {file}."
              : "Write it from the config's folder, or remove it.",
            ...this.config.file?.locate(`${childPointer("/examples", this.key)}/${label}/${index}`),
          },
        ];
      }),
    );
  }

  /** A file that both lists match is an invalid example, since that list is usually the narrower. */
  private pathsOf(named: Definition | undefined): [string, Label][] {
    const byPath = new Map<string, Label>();
    for (const label of labels) {
      const globs = this.globs(label);
      const excluded = new Set(
        globs.filter(isExclusion).flatMap((glob) => this.matching(glob.slice(1), named)),
      );
      for (const glob of globs.filter((each) => !isExclusion(each)))
        for (const path of this.matching(glob, named))
          if (!excluded.has(path)) byPath.set(path, label);
    }
    return [...byPath].sort(([left], [right]) => compareText(left, right));
  }

  private globs(label: Label): string[] {
    return [this.config.examples[this.key]?.[label] ?? []].flat();
  }

  private matching(written: string, type: Definition | undefined): string[] {
    const words: Record<string, string> = type
      ? {
          name: type.name,
          kebab: kebabCase(type.name),
          file: basename(stemOf(type.document.source)),
        }
      : {};
    const filled = written.replace(placeholder, (_, word: string) => words[word] ?? "*");
    // A last placeholder may stand for a folder, whose files a plain `*` would miss.
    const glob = !type && /\/\{\w+\}\/?$/.test(written) ? `${filled}/**` : filled;
    const { root, host } = this.config;
    const paths =
      this.matches.get(glob) ??
      filesMatching(root, glob, host, (path) => formatOfName(path) !== undefined).map(({ path }) =>
        resolve(path),
      );
    this.matches.set(glob, paths);
    return paths;
  }
}

import { dirname, join, relative, resolve } from "pathe";
import { ts } from "ts-morph";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { type Host, isFile } from "../../base/host.js";
import { positionOf } from "./position.js";

export interface Tsconfigs {
  /** The same object for all the files that can share a program. */
  optionsFor(path: string): ts.CompilerOptions;
  /** What is wrong with the tsconfigs that were consulted for a file. */
  warningsFor(path: string): Diagnostic[];
  readonly consulted: ReadonlySet<string>;
}

interface Tsconfig extends ts.ParsedCommandLine {
  readonly warning: Diagnostic | undefined;
}

const FIXED_OPTIONS: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  lib: ["lib.es2022.d.ts"],
  types: [],
  // Bundler resolution finds whatever the other modes find, with or without an extension.
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  resolveJsonModule: true,
  allowNonTsExtensions: true,
  // Without it the order of a union depends on what the checker has seen before.
  stableTypeOrdering: true,
};

const RESOLUTION_OPTIONS = [
  "baseUrl",
  "paths",
  "pathsBasePath",
  "rootDirs",
  "moduleSuffixes",
  "customConditions",
  "preserveSymlinks",
];

/** TypeScript's errors for an `extends` that leads nowhere: with `.json` at its end, and without. */
const UNREADABLE_BASE = 5012;
const MISSING_BASE = 6053;

export function createTsconfigs(root: string, host: Host): Tsconfigs {
  const consulted = new Set<string>();
  const configs = new Map<string, Tsconfig>();
  const optionSets = new Map<string, ts.CompilerOptions>();
  const fileExists = (path: string): boolean => isFile(host, path);

  function readFile(path: string): string {
    consulted.add(resolve(path));
    return new TextDecoder().decode(host.read(path));
  }

  function load(path: string): Tsconfig {
    const known = configs.get(path);
    if (known) return known;
    const { config, error } = ts.readConfigFile(path, readFile);
    const files = {
      useCaseSensitiveFileNames: true,
      readDirectory: () => [],
      fileExists,
      readFile,
    };
    const parsed = ts.parseJsonConfigFileContent(config, files, dirname(path), undefined, path);
    const problem =
      error ?? parsed.errors.find(({ code }) => code === UNREADABLE_BASE || code === MISSING_BASE);
    const loaded = { ...parsed, warning: problem && warningOf(problem, path) };
    configs.set(path, loaded);
    return loaded;
  }

  function warningOf(
    { code, file, start: offset = 0, messageText }: ts.Diagnostic,
    path: string,
  ): Diagnostic {
    return {
      // Earlier versions passed over an unreadable base, so it must not fail a `strict` project.
      severity: code === UNREADABLE_BASE ? "note" : "warning",
      code: "tsconfig",
      message: ts.flattenDiagnosticMessageText(messageText, " "),
      help: "Until this tsconfig is repaired, imports that rely on it may not resolve.",
      ...(file
        ? positionOf(root, { file, offset })
        : { file: relative(root, path), line: 1, column: 1 }),
    };
  }

  /** The nearest first. A solution-style tsconfig leaves its files, and their `paths`, to those it references. */
  function candidatesFor(path: string): Tsconfig[] {
    const nearest = ts.findConfigFile(dirname(path), fileExists);
    if (nearest === undefined) return [];
    const config = load(nearest);
    if (covers(config, path)) return [config];
    const references = (config.projectReferences ?? []).map(ts.resolveProjectReferencePath);
    return [config, ...references.filter(fileExists).map(load)];
  }

  return {
    consulted,
    warningsFor: (path) => candidatesFor(path).flatMap(({ warning }) => warning ?? []),
    optionsFor(path) {
      const candidates = candidatesFor(path);
      const config = candidates.find((candidate) => covers(candidate, path)) ?? candidates[0];
      const given = Object.entries(config?.options ?? {});
      const kept = given.filter(([name, value]) => value && RESOLUTION_OPTIONS.includes(name));
      const key = JSON.stringify(kept);
      const options = optionSets.get(key) ?? { ...Object.fromEntries(kept), ...FIXED_OPTIONS };
      optionSets.set(key, options);
      return options;
    },
  };
}

function covers(config: ts.ParsedCommandLine, path: string): boolean {
  const folders = Object.keys(config.wildcardDirectories ?? {});
  return (
    config.fileNames.some((file) => resolve(file) === path) ||
    folders.some((folder) => path.startsWith(join(folder, "/")))
  );
}

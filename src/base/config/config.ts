import type { Recipe } from "../../../templates/runtime/recipe.js";
import type { Locatable } from "../diagnostics/diagnostic.js";
import type { Host } from "../host.js";
import { memo } from "../memo.js";
import type { PulledFiles } from "./pulled.js";
import type { Upstream } from "./upstreams.js";

export const configFileName = "schemawright.config.json";

export const drafts = ["4", "6", "7", "2019-09", "2020-12"] as const;
export type Draft = (typeof drafts)[number];
export type Emit =
  | "types"
  | "guards"
  | "is"
  | "validate"
  | "parse"
  | "standard-schema"
  | "json-lines"
  | "builders"
  | "digests"
  | "fixtures"
  | "samples"
  | "cases"
  | "decoders"
  | "enums"
  | "registry"
  | "openai"
  | "wording";
export type Target = "docs" | "json-schema" | "declarations" | "python" | "rust" | "go";

/** The options of json-schema-to-typescript that the `declarations` target takes. */
export interface DeclarationOptions {
  readonly additionalProperties?: boolean;
  readonly bannerComment?: string;
  readonly enableConstEnums?: boolean;
  readonly format?: boolean;
  readonly ignoreMinAndMaxItems?: boolean;
  readonly inferStringEnumKeysFromValues?: boolean;
  readonly maxItems?: number;
  readonly strictIndexSignatures?: boolean;
  readonly style?: Readonly<Record<string, unknown>>;
  readonly unknownAny?: boolean;
  readonly unreachableDefinitions?: boolean;
}

/** A format that a function of the user's checks. */
export interface ImportedFormat {
  /** As in `./checks.js#isIban`: a path from the config's folder or a package, and an export. */
  readonly import: string;
  readonly examples?: readonly string[];
  readonly counterExamples?: readonly string[];
}

export function isImported(format: object): format is ImportedFormat {
  return "import" in format;
}

export function importOf(format: ImportedFormat): { path: string; exported: string } {
  const hash = format.import.lastIndexOf("#");
  return { path: format.import.slice(0, hash), exported: format.import.slice(hash + 1) };
}

/** The files that a type must accept, and those that it must refuse. */
export interface ExampleGlobs {
  readonly valid?: string | readonly string[];
  readonly invalid?: string | readonly string[];
}

/** The keys of `schemawright.config.json`. `config.schema.json` describes each and holds the defaults. */
export interface Settings {
  readonly inputs: readonly string[];
  readonly out: string;
  readonly draft: Draft;
  readonly formats: "assert" | "annotate";
  readonly openapi: "literal" | "intent";
  readonly overlays: readonly string[];
  readonly refs: Readonly<Record<string, string>>;
  readonly upstreams: Readonly<Record<string, Upstream>>;
  readonly imports: Readonly<Record<string, string>>;
  readonly names: Readonly<Record<string, string>>;
  readonly entries: readonly string[];
  readonly select?: readonly string[];
  readonly emit: readonly Emit[];
  readonly brands: readonly string[];
  readonly customFormats: Readonly<
    Record<string, ImportedFormat | Readonly<Record<string, unknown>>>
  >;
  readonly echoValues: boolean;
  readonly openObjects: "index" | "plain";
  readonly language: "ts" | "js";
  readonly importExtension: ".js" | ".ts" | "";
  readonly recipes: Readonly<Record<string, Readonly<Record<string, Recipe>>>>;
  readonly fixtureFormat: "documents" | "patches";
  readonly maxFixtureCases: number;
  readonly targets: readonly Target[];
  readonly declarations: DeclarationOptions;
  readonly goPackage: string;
  readonly templates?: string;
  readonly annotations: readonly string[];
  readonly examples: Readonly<Record<string, ExampleGlobs>>;
  readonly strict: boolean;
}

/** The settings as a caller gives them. */
export type Options = { readonly [Key in keyof Settings]?: Settings[Key] | undefined } & {
  /** The folder that paths are relative to. The default is the working directory. */
  readonly root?: string | undefined;
};

/** All that one run is given. */
export interface Config extends Settings {
  /** Absolute. */
  readonly root: string;
  readonly host: Host;
  /** The config file, if the settings come from one, so that diagnostics can point into it. */
  readonly file?: Locatable;
  /** What the lock says of the files from upstreams. `compile` reads the lock if this is absent. */
  readonly pulled?: PulledFiles;
  /** Files that are not compiled for their own sake, but that a reference may name by `$id`. */
  readonly otherInputs?: readonly string[];
  /** Set where a command names its own inputs, so that the config may speak of types that are left out. */
  readonly isPartial?: boolean;
  /** Set where the schemas are run on the user's data, on which a backreference takes as long as it needs. */
  readonly checksData?: boolean;
  /** The functions of imported formats, where a command can run them. */
  readonly formatTests?: ReadonlyMap<string, (text: string) => boolean>;
  /** Told of each step of a run, for showing progress. */
  readonly onStep?: (step: string) => void;
}

const brings: Readonly<Record<Emit, readonly Emit[]>> = {
  types: [],
  guards: ["parse", "standard-schema", "json-lines"],
  is: ["types"],
  validate: ["is"],
  parse: ["validate"],
  "standard-schema": ["validate"],
  "json-lines": ["validate"],
  builders: ["guards"],
  digests: ["guards"],
  fixtures: ["samples", "cases", "builders"],
  samples: ["validate"],
  cases: ["types"],
  decoders: ["standard-schema"],
  enums: ["types"],
  registry: ["validate"],
  openai: ["decoders"],
  wording: ["validate"],
};

/** Whether a part is written, because it was asked for or because one that was brings it. */
export function emits({ emit }: Pick<Config, "emit">, part: Emit): boolean {
  return partsBroughtBy(emit).has(part);
}

const partsBroughtBy = memo((asked: readonly Emit[]): ReadonlySet<Emit> => {
  const parts = new Set(asked);
  for (const part of parts) for (const each of brings[part]) parts.add(each);
  return parts;
});

import type { TypeName } from "../../../templates/runtime/description.js";
import type { HashSpelling } from "../../../templates/runtime/hash-of.js";
import type { Recipe } from "../../../templates/runtime/recipe.js";
import type { ErrorMessage } from "../../../templates/runtime/wording.js";
import type { Position } from "../../base/diagnostics/diagnostic.js";
import type { Json, JsonRecord } from "../../base/json.js";
import type { Message, Operation, Part } from "../../sources/api/api.js";
import type { SourceDocument } from "../../sources/document.js";
import type { TypeHints } from "../../sources/outline.js";
import type { ImportedOutput, ListedSchema } from "../imports/output.js";
import type { Origin } from "../resolve/location.js";
import type { Format } from "./formats.js";

export interface PatternProperty {
  readonly pattern: RegExp;
  readonly schema: Schema;
}

/** One schema, free of drafts. The keywords mean what they do in 2020-12. */
export interface Schema extends TypeHints {
  /** Absent on schemas that the compiler derives. */
  readonly origin?: Origin;
  /** Set on an `allOf` that the compiler made, whose parts may be regrouped. */
  readonly isConjunction?: true;
  /** Set where it may meet one value along very many routes, so that the interpreter keeps its verdicts. */
  readonly shared?: true;
  /** The schema `false`. */
  readonly never?: true;
  readonly ref?: Definition;

  readonly types?: readonly TypeName[];
  readonly const?: Json;
  readonly enum?: readonly Json[];

  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly maximum?: number;
  readonly exclusiveMaximum?: number;
  readonly multipleOf?: number;

  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: RegExp;
  /** Only a format that is checked. */
  readonly format?: Format;

  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems?: true;
  /** Beside `uniqueItems`: the keys by which items must differ, each with what stands for its absence. */
  readonly uniqueBy?: JsonRecord;
  readonly prefixItems?: readonly Schema[];
  readonly items?: Schema;
  readonly contains?: Schema;
  readonly minContains?: number;
  readonly maxContains?: number;
  readonly containsLeavesUnevaluated?: true;
  readonly unevaluatedItems?: Schema;

  readonly minProperties?: number;
  readonly maxProperties?: number;
  readonly required?: readonly string[];
  readonly properties?: ReadonlyMap<string, Schema>;
  readonly patternProperties?: readonly PatternProperty[];
  readonly additionalProperties?: Schema;
  readonly propertyNames?: Schema;
  readonly dependentRequired?: ReadonlyMap<string, readonly string[]>;
  readonly dependentSchemas?: ReadonlyMap<string, Schema>;
  readonly unevaluatedProperties?: Schema;

  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly not?: Schema;
  readonly if?: Schema;
  readonly then?: Schema;
  readonly else?: Schema;

  readonly title?: string;
  readonly description?: string;
  readonly deprecated?: true;
  /** As written, so it may break the schema. */
  readonly default?: Json;
  readonly examples?: readonly Json[];
  /** The format as written, checked or not. */
  readonly formatName?: string;
  readonly contentEncoding?: string;
  /** The key that OpenAPI's `discriminator` names. What it decides is restated in other keywords. */
  readonly discriminator?: string;
  readonly errorMessage?: ErrorMessage;
  /** The custom format that it is the schema of. */
  readonly asFormat?: string;
  readonly readOnly?: true;
  readonly writeOnly?: true;
  /** What it has that `"openapi": "intent"` would read, and that is read to the letter. */
  readonly literal?: readonly ("nullable" | "discriminator" | "int32")[];
  /** How many CEL rules it has. None is evaluated. */
  readonly celRules?: number;
  /** How the pattern spells a sha256. */
  readonly hash?: HashSpelling;
}

export type Mutable<T> = { -readonly [K in keyof T]: T[K] };

/**
 * - `root`: a file's own schema.
 * - `named`: a member of `$defs` or `definitions`, or a TypeScript type.
 * - `target`: any other place that a reference or the config points at.
 * - `part`: a type that an API document implies, such as an operation's query.
 * - `variant`: a definition as it reads under other dynamic anchors, in one direction, or as a base.
 */
export type DefinitionKind = (typeof definitionKinds)[number];

/** In the order in which they stand in a module, and in which they may claim a name. */
export const definitionKinds = ["root", "named", "target", "part", "variant"] as const;

/** A schema with a name. References lead only to these, so every cycle passes through one. */
export interface Definition extends Origin {
  readonly kind: DefinitionKind;
  readonly schema: Schema;
  /** Its type's name, unique in its module. */
  readonly name: string;
  readonly entry: boolean;
  /** Whether it gives way to the others where names clash. */
  readonly isSupplement: boolean;
  readonly part?: Part;
  /** For a variant of one direction, or a base: the definition that it was made of. */
  readonly variantOf?: Definition;
  /** For a part that is the same as another entry: that entry, whose functions and fixtures serve for both. */
  readonly sameAs?: Definition;
  /** Whether it can lead back to itself. */
  readonly recursive: boolean;
  /** For a variant, the places whose dynamic anchors it is read under. */
  readonly scope: readonly Origin[];
  readonly recipes: ReadonlyMap<string, Recipe>;
  /** The other package whose schema it is, and whose recipes and brands hold for it. */
  readonly owner?: ImportedOutput;
  /** Set if its code comes from that package's output. `listed` is its file's entry in the manifest there. */
  readonly imported?: {
    readonly output: ImportedOutput;
    readonly listed: ListedSchema | undefined;
  };
}

/** A source file and the module that is made of it. */
export interface Source {
  readonly document: SourceDocument;
  /** The part of the document that was compiled: all of it, unless there is a selection. */
  readonly content: Json;
  /** The module's path below `out`, without an extension. */
  readonly module: string;
  /** Whether an input selected it, rather than only a reference. */
  readonly isInput: boolean;
  /** The root first, if it has a type; then in the file's order. */
  readonly definitions: readonly Definition[];
  readonly operations: readonly CompiledOperation[];
  readonly messages: readonly Message<Definition>[];
}

export interface CompiledOperation extends Operation<Definition> {
  /** False if a selection or a fault has left some of its parts out. */
  readonly isWhole: boolean;
}

/** A recipe and the way to point into the file that holds it. */
export interface WrittenRecipe {
  readonly definition: Definition;
  readonly label: string;
  readonly recipe: Recipe;
  readonly locate: (below: string) => Position | undefined;
}

export interface Project {
  /** Ordered by `document.source`. */
  readonly sources: readonly Source[];
  readonly recipes: readonly WrittenRecipe[];
}

export const anything: Schema = {};
export const nothing: Schema = { never: true };

const annotations = new Set([
  "origin",
  "isConjunction",
  "shared",
  "title",
  "description",
  "deprecated",
  "default",
  "examples",
  "formatName",
  "contentEncoding",
  "discriminator",
  "errorMessage",
  "asFormat",
  "readOnly",
  "writeOnly",
  "literal",
  "celRules",
  "readonlyArray",
  "template",
  "takesUndefined",
  "keyType",
]);

/** The keywords of a schema that can decide a verdict. */
export function constraintsOf(schema: Schema): string[] {
  return Object.keys(schema).filter((keyword) => !annotations.has(keyword));
}

/**
 * Gives a function that lists which of these keywords a schema has, in this order. It goes by the
 * schema's own few keys, since asking for an absent one is slow.
 */
export function keywordFinder<const Keyword extends keyof Schema>(
  keywords: readonly Keyword[],
): (schema: Schema) => Keyword[] {
  const ranks = new Map<string, number>(keywords.map((keyword, rank) => [keyword, rank]));
  const byRank = (left: Keyword, right: Keyword): number =>
    (ranks.get(left) ?? 0) - (ranks.get(right) ?? 0);
  return (schema) => {
    const own = Object.keys(schema) as Keyword[];
    const found = own.filter((keyword) => ranks.has(keyword) && schema[keyword] !== undefined);
    return found.length > 1 ? found.sort(byRank) : found;
  };
}

/** The values that a schema's own `const` or `enum` lists. */
export function listedValues(schema: Schema): readonly Json[] | undefined {
  return schema.const === undefined ? schema.enum : [schema.const];
}

/** The definition that a schema refers to, if it says nothing else of a value. */
export function aliasTarget(schema: Schema): Definition | undefined {
  return constraintsOf(schema).length === 1 && schema.default === undefined
    ? schema.ref
    : undefined;
}

/** The definition at which a chain of aliases ends. */
export function unaliased(start: Definition): Definition {
  const chain = new Set([start]);
  let last = start;
  for (last of chain) chain.add(aliasTarget(last.schema) ?? last);
  return last;
}

/** The subschemas that apply to the same value as the schema itself. */
export function inPlaceChildren(schema: Schema): Schema[] {
  const { allOf, anyOf, oneOf, dependentSchemas } = schema;
  return joined(
    [allOf, anyOf, oneOf, dependentSchemas?.values()],
    [schema.not, schema.if, schema.then, schema.else],
  );
}

/** Every subschema written directly in this one. References are not followed. */
export function childrenOf(schema: Schema): Schema[] {
  const { prefixItems, properties, patternProperties } = schema;
  const ofMembers = joined(
    [properties?.values(), patternProperties?.map((property) => property.schema), prefixItems],
    [
      schema.items,
      schema.contains,
      schema.unevaluatedItems,
      schema.additionalProperties,
      schema.propertyNames,
      schema.unevaluatedProperties,
    ],
  );
  return ofMembers.concat(inPlaceChildren(schema));
}

/** Most keywords are absent from most schemas, and spreading empty lists for them is slow. */
function joined(
  lists: readonly (Iterable<Schema> | undefined)[],
  singles: readonly (Schema | undefined)[],
): Schema[] {
  const all: Schema[] = [];
  for (const list of lists) if (list) for (const each of list) all.push(each);
  for (const each of singles) if (each) all.push(each);
  return all;
}

/** The schema and all that is written inside it, parents first. */
export function descendantsOf(schema: Schema, children = childrenOf): Schema[] {
  const found: Schema[] = [];
  const visit = (each: Schema): void => {
    found.push(each);
    children(each).forEach(visit);
  };
  visit(schema);
  return found;
}

/** The subschemas that apply to the same value as the schema, and the one that it refers to. */
export function appliedWith(schema: Schema): Schema[] {
  return schema.ref ? [...inPlaceChildren(schema), schema.ref.schema] : inPlaceChildren(schema);
}

/** The schema and all that may apply to the same value as it does, through references too. */
export function allAppliedWith(root: Schema): Schema[] {
  const found = new Set([root]);
  for (const each of found) for (const next of appliedWith(each)) found.add(next);
  return [...found];
}

/** The schema and all that applies with it unconditionally, through `allOf` and references. */
export function conjunctsOf(schema: Schema): Schema[] {
  if (!schema.allOf && !schema.ref) return [schema];
  const found = new Set<Schema>();
  const visit = (each: Schema): void => {
    if (found.has(each)) return;
    found.add(each);
    each.allOf?.forEach(visit);
    if (each.ref) visit(each.ref.schema);
  };
  visit(schema);
  return [...found];
}

/** A schema's own description, or else the first among what it refers to or extends. */
export function descriptionOf(schema: Schema): string | undefined {
  return conjunctsOf(schema).find((part) => part.description !== undefined)?.description;
}

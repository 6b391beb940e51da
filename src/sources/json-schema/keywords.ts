import type { Draft } from "../../base/config/config.js";
import type { Vocabulary } from "./dialect.js";

/** What a keyword's value must look like. */
export type ValueKind =
  | "anything"
  | "boolean"
  | "string"
  | "number"
  | "positive"
  | "count"
  | "bound"
  | "list"
  | "names"
  | "names-by-key"
  | "types"
  | "schema"
  | "schemas"
  | "schema-by-key"
  | "items"
  | "dependencies";

export interface Keyword {
  readonly value: ValueKind;
  /** Absent for annotations, which decide no verdict. */
  readonly vocabulary?: Vocabulary;
  readonly since?: Draft;
  readonly until?: Draft;
}

function group(
  vocabulary: Vocabulary | undefined,
  members: Readonly<Record<string, ValueKind>>,
  drafts: Pick<Keyword, "since" | "until"> = {},
): [string, Keyword][] {
  return Object.entries(members).map(([name, value]) => [
    name,
    { value, ...drafts, ...(vocabulary && { vocabulary }) },
  ]);
}

/** Every keyword of every draft. Any other key of a schema is ignored, as the drafts prescribe. */
export const keywords: ReadonlyMap<string, Keyword> = new Map([
  ...group("core", { $ref: "string" }),
  ...group("core", { $recursiveRef: "string" }, { since: "2019-09", until: "2019-09" }),
  ...group("core", { $dynamicRef: "string" }, { since: "2020-12" }),
  ...group(undefined, { id: "string" }, { until: "4" }),
  ...group(undefined, { $id: "string", $anchor: "string", $schema: "string" }),
  ...group(undefined, { $recursiveAnchor: "boolean" }, { since: "2019-09", until: "2019-09" }),
  ...group(undefined, { $dynamicAnchor: "string" }, { since: "2020-12" }),
  ...group(undefined, { $defs: "schema-by-key", definitions: "schema-by-key" }),
  ...group("applicator", {
    allOf: "schemas",
    anyOf: "schemas",
    oneOf: "schemas",
    not: "schema",
    items: "items",
    properties: "schema-by-key",
    patternProperties: "schema-by-key",
    additionalProperties: "schema",
    // Later drafts split this keyword, but keep it in their meta-schemas for old schemas' sake.
    dependencies: "dependencies",
  }),
  ...group("applicator", { additionalItems: "schema" }, { until: "2019-09" }),
  ...group("applicator", { contains: "schema", propertyNames: "schema" }, { since: "6" }),
  ...group("applicator", { if: "schema", then: "schema", else: "schema" }, { since: "7" }),
  ...group("applicator", { dependentSchemas: "schema-by-key" }, { since: "2019-09" }),
  ...group("applicator", { prefixItems: "schemas" }, { since: "2020-12" }),
  ...group(
    "unevaluated",
    { unevaluatedItems: "schema", unevaluatedProperties: "schema" },
    { since: "2019-09" },
  ),
  ...group("validation", {
    type: "types",
    enum: "list",
    multipleOf: "positive",
    minimum: "number",
    maximum: "number",
    exclusiveMinimum: "bound",
    exclusiveMaximum: "bound",
    minLength: "count",
    maxLength: "count",
    pattern: "string",
    minItems: "count",
    maxItems: "count",
    uniqueItems: "boolean",
    minProperties: "count",
    maxProperties: "count",
    required: "names",
  }),
  ...group("validation", { const: "anything" }, { since: "6" }),
  ...group(
    "validation",
    { minContains: "count", maxContains: "count", dependentRequired: "names-by-key" },
    { since: "2019-09" },
  ),
  ...group("format", { format: "string" }),
  ...group(undefined, {
    title: "anything",
    description: "anything",
    default: "anything",
    deprecated: "anything",
    examples: "anything",
    example: "anything",
    nullable: "anything",
    readOnly: "anything",
    writeOnly: "anything",
    $comment: "anything",
    $vocabulary: "anything",
    contentEncoding: "anything",
    contentMediaType: "anything",
    contentSchema: "anything",
  }),
]);

/** Whether a key of a schema can decide a verdict. An annotation, or an unknown key, cannot. */
export function isConstraint(key: string): boolean {
  return keywords.get(key)?.vocabulary !== undefined;
}

export const typeNames = [
  "null",
  "boolean",
  "integer",
  "number",
  "string",
  "array",
  "object",
] as const;

export const definitionKeywords = ["$defs", "definitions"] as const;

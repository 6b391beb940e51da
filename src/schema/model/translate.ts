import type { TypeName } from "../../../templates/runtime/description.js";
import { numberKeywords } from "../../../templates/runtime/keywords.js";
import { childPointer } from "../../../templates/runtime/pointer.js";
import type { ErrorMessage } from "../../../templates/runtime/wording.js";
import { isList, isRecord, type Json, type JsonRecord, memberOf } from "../../base/json.js";
import { addNull, isMarkedNullable, limitToInt32, orNull } from "../api/intent.js";
import { applyKubernetesKeywords } from "../api/kubernetes.js";
import type { Location, Origin } from "../resolve/location.js";
import { applyFormat } from "./custom-formats.js";
import type { Format } from "./formats.js";
import { hashSpellingOf } from "./hash-spelling.js";
import { anything, constraintsOf, type Definition, type Mutable, type Schema } from "./schema.js";

/** What translating one schema needs from its surroundings. */
export interface Surroundings {
  readonly origin: Origin;
  /** The definitions that its references lead to. */
  readonly targets: readonly Definition[];
  /** The subschema at a pointer from this schema. */
  child(below: string): Schema | undefined;
  pattern(source: string, below: string): RegExp | undefined;
  /** A custom format may be a schema. */
  format(name: string): Format | Schema | undefined;
  /** Is given a schema whose discriminator decides verdicts. */
  discriminate(schema: Mutable<Schema>, key: string): void;
}

/** The keywords that hold one subschema, and that mean the same in every draft that has them. */
const plainApplicators = [
  "not",
  "additionalProperties",
  "propertyNames",
  "unevaluatedItems",
  "unevaluatedProperties",
] as const;

/** Turns one schema's keywords, in whatever draft, into the model's. */
export function translate(location: Location, around: Surroundings): Schema {
  const { origin } = around;
  if (location.value === false) return { origin, never: true };
  const { keywords } = location;
  const schema: Mutable<Schema> = { origin };

  for (const keyword of numberKeywords) {
    const value = keywords[keyword];
    if (typeof value === "number") schema[keyword] = value;
  }
  for (const keyword of plainApplicators) {
    const child = keyword in keywords ? around.child(`/${keyword}`) : undefined;
    if (child) schema[keyword] = child;
  }
  translateValues(schema, location, around);
  translateItems(schema, location, around);
  translateKeys(schema, keywords, around);
  translateLogic(schema, keywords, around);
  translateFormat(schema, around);
  translateExtensions(schema, location, around);
  const [wrapped, other] = location.isDerived ? (schema.allOf ?? []) : [];
  const isWrapper = wrapped && !other && constraintsOf(schema).length === 1;
  const { readsIntent } = location.resource.dialect;
  const needsUnion = readsIntent
    ? isMarkedNullable(location) && !addNull(schema)
    : allowsNullToo(schema, location);
  const whole = isWrapper ? wrapped : needsUnion ? orNull(schema, origin) : schema;
  translateAnnotations(whole, location);
  return whole;
}

function translateFormat(schema: Mutable<Schema>, around: Surroundings): void {
  const { formatName } = schema;
  const format = formatName === undefined ? undefined : around.format(formatName);
  if (format && "test" in format) schema.format = format;
  else if (format) applyFormat(schema, formatName ?? "", format);
}

function translateExtensions(
  schema: Mutable<Schema>,
  { value, resource: { dialect } }: Location,
  around: Surroundings,
): void {
  const isKubernetes = dialect.extensions?.vocabulary === "kubernetes";
  if (schema.formatName === "int32" && (dialect.readsIntent || isKubernetes)) limitToInt32(schema);
  if (isKubernetes) applyKubernetesKeywords(schema, value);
  const key = dialect.readsIntent ? discriminatorOf(value) : undefined;
  if (key !== undefined) around.discriminate(schema, key);
}

/** Swagger 2 and AsyncAPI give the key alone. */
function discriminatorOf(schema: Json): string | undefined {
  const written = memberOf(schema, "discriminator");
  const key = memberOf(written, "propertyName") ?? written;
  return typeof key === "string" ? key : undefined;
}

/** OpenAPI 3.0 has no other way to write a nullable reference or union. */
function allowsNullToo(schema: Schema, { keywords, resource }: Location): boolean {
  const combines = schema.ref ?? schema.allOf ?? schema.anyOf ?? schema.oneOf;
  const statesValues = schema.types ?? schema.enum ?? schema.const;
  return (
    keywords["nullable"] === true &&
    !resource.dialect.declared &&
    combines !== undefined &&
    statesValues === undefined
  );
}

function translateValues(schema: Mutable<Schema>, location: Location, around: Surroundings): void {
  const { keywords } = location;
  const { type, pattern, format } = keywords;
  if (type !== undefined) {
    const isNullable = keywords["nullable"] === true && !location.resource.dialect.declared;
    schema.types = [...new Set([type, isNullable ? "null" : []].flat())] as TypeName[];
  }
  if (keywords["const"] !== undefined) schema.const = keywords["const"];
  if (isList(keywords["enum"])) schema.enum = keywords["enum"];

  // Draft 4 marks a bound as exclusive where later drafts give the exclusive bound itself.
  if (keywords["exclusiveMinimum"] === true && schema.minimum !== undefined) {
    schema.exclusiveMinimum = schema.minimum;
    delete schema.minimum;
  }
  if (keywords["exclusiveMaximum"] === true && schema.maximum !== undefined) {
    schema.exclusiveMaximum = schema.maximum;
    delete schema.maximum;
  }

  const compiled = typeof pattern === "string" ? around.pattern(pattern, "/pattern") : undefined;
  const hash = compiled && hashSpellingOf(compiled, schema.minLength, schema.maxLength);
  if (compiled) schema.pattern = compiled;
  if (hash) schema.hash = hash;
  if (typeof format === "string") schema.formatName = format;
}

function translateItems(schema: Mutable<Schema>, location: Location, around: Surroundings): void {
  const { keywords } = location;
  const isOldTuple = isList(keywords["items"]);
  const prefixItems = listOf(isOldTuple ? "items" : "prefixItems", keywords, around);
  const items = around.child(isOldTuple ? "/additionalItems" : "/items");
  if (prefixItems) schema.prefixItems = prefixItems;
  if (items) schema.items = items;
  if (keywords["uniqueItems"] === true) schema.uniqueItems = true;

  const contains = around.child("/contains");
  if (!contains) {
    delete schema.minContains;
    delete schema.maxContains;
    return;
  }
  schema.contains = contains;
  if (location.resource.dialect.draft === "2019-09") schema.containsLeavesUnevaluated = true;
}

function translateKeys(schema: Mutable<Schema>, keywords: JsonRecord, around: Surroundings): void {
  const members = (keyword: string): [string, Json][] =>
    isRecord(keywords[keyword]) ? Object.entries(keywords[keyword]) : [];
  const schemasOf = (keyword: string): [string, Schema][] =>
    members(keyword).flatMap(([key]) => {
      const child = around.child(childPointer(`/${keyword}`, key));
      return child ? [[key, child]] : [];
    });

  if (isList(keywords["required"]))
    schema.required = [...new Set(keywords["required"] as string[])];
  if ("properties" in keywords) schema.properties = new Map(schemasOf("properties"));
  if ("patternProperties" in keywords) {
    schema.patternProperties = schemasOf("patternProperties").flatMap(([source, child]) => {
      const pattern = around.pattern(source, childPointer("/patternProperties", source));
      return pattern ? [{ pattern, schema: child }] : [];
    });
  }

  const required = new Map<string, readonly string[]>();
  for (const [key, keys] of [...members("dependencies"), ...members("dependentRequired")]) {
    if (isList(keys)) required.set(key, [...(required.get(key) ?? []), ...(keys as string[])]);
  }
  const schemas = new Map<string, Schema>();
  for (const [key, child] of [...schemasOf("dependencies"), ...schemasOf("dependentSchemas")]) {
    const earlier = schemas.get(key);
    schemas.set(key, earlier ? { allOf: [earlier, child] } : child);
  }
  if (required.size > 0) schema.dependentRequired = required;
  if (schemas.size > 0) schema.dependentSchemas = schemas;
}

function translateLogic(schema: Mutable<Schema>, keywords: JsonRecord, around: Surroundings): void {
  for (const keyword of ["allOf", "anyOf", "oneOf"] as const) {
    const list = listOf(keyword, keywords, around);
    if (list) schema[keyword] = list;
  }
  for (const keyword of "if" in keywords ? (["if", "then", "else"] as const) : []) {
    const child = around.child(`/${keyword}`);
    if (child) schema[keyword] = child;
  }
  const [ref, ...further] = around.targets;
  if (ref) schema.ref = ref;
  if (further.length > 0)
    schema.allOf = [...further.map((each) => ({ ref: each })), ...(schema.allOf ?? [])];
}

function translateAnnotations(schema: Mutable<Schema>, location: Location): void {
  const { keywords, value, document, resource } = location;
  const { title, description, examples, example } = keywords;
  if (typeof title === "string") schema.title = title;
  if (typeof description === "string" && description.trim() !== "")
    schema.description = description;
  if (keywords["deprecated"] === true || typeof keywords["deprecated"] === "string")
    schema.deprecated = true;
  if (keywords["default"] !== undefined) schema.default = keywords["default"];
  if (isList(examples)) schema.examples = examples;
  else if (example !== undefined) schema.examples = [example];
  if (typeof keywords["contentEncoding"] === "string")
    schema.contentEncoding = keywords["contentEncoding"];
  const errorMessage = memberOf(value, "errorMessage");
  if (typeof errorMessage === "string" || isRecord(errorMessage))
    schema.errorMessage = errorMessage as ErrorMessage;
  if (keywords["readOnly"] === true) schema.readOnly = true;
  if (keywords["writeOnly"] === true) schema.writeOnly = true;
  const { extensions, readsIntent } = resource.dialect;
  const discriminator = readsIntent ? undefined : discriminatorOf(value);
  if (discriminator !== undefined) schema.discriminator = discriminator;
  if (extensions?.vocabulary === "openapi" && !readsIntent) {
    const literal = [
      ...(isMarkedNullable(location) ? (["nullable"] as const) : []),
      ...(discriminator === undefined ? [] : (["discriminator"] as const)),
      ...(keywords["format"] === "int32" ? (["int32"] as const) : []),
    ];
    if (literal.length > 0) schema.literal = literal;
  }
  Object.assign(schema, document.outline.typeHintsOf(value));
}

function listOf(keyword: string, keywords: JsonRecord, around: Surroundings): Schema[] | undefined {
  const list = keywords[keyword];
  return isList(list)
    ? list.map((_, index) => around.child(`/${keyword}/${index}`) ?? anything)
    : undefined;
}

import { isClosed, isEmpty, liveKinds } from "../../analysis/simplify/emptiness.js";
import { isFree, type Shape, schemaForKey } from "../../analysis/simplify/shape.js";
import { shapeOf } from "../../analysis/simplify/simplify.js";
import { alternativesOf, splitChoice } from "../../analysis/simplify/split.js";
import { Budget } from "../../base/budget.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import { isPrimitive, type Json, type JsonRecord, sortedJson } from "../../base/json.js";
import { Kind } from "../../base/kinds.js";
import { firstFew } from "../../base/phrases.js";
import {
  aliasTarget,
  type Definition,
  descriptionOf,
  type Schema,
} from "../../schema/model/schema.js";
import { unicodeSource } from "../../schema/patterns/unicode-source.js";
import { diagnosticAt } from "../../schema/resolve/location.js";

const formats = [
  "date-time",
  "time",
  "date",
  "duration",
  "email",
  "hostname",
  "ipv4",
  "ipv6",
  "uuid",
];
const scalars = ["string", "number", "boolean", "null"].map((type) => ({ type }));
const mostSplits = 256;
/** OpenAI's own limit is 5,000 properties. */
const mostSchemas = 5000;

/**
 * An entry in the subset of JSON Schema that OpenAI's strict mode takes: an object at the root,
 * every object closed with all its keys required, and `anyOf` as the only union. It allows at least
 * what the entry does, with null for an absent key, but for free-form data, which it cannot say.
 */
export function strictSchemaOf(entry: Definition, report: Report): JsonRecord | undefined {
  const note = (message: string, help: string): void =>
    report(diagnosticAt("note", entry, "", { code: "strict-subset", message, help }));
  const root = shapeOf(entry.schema);
  if (!(liveKinds(root) & Kind.object) || isFree(root) || root.values) {
    const message = `${entry.name} is no object with keys, so it has no schema for OpenAI's strict mode.`;
    note(message, "To give it to a model, make it a property of an object.");
    return undefined;
  }
  const converter = new Converter(entry);
  const document = converter.document(root);
  if (converter.budget.isSpent) {
    const message = `${entry.name} is too large for OpenAI's strict mode, so it has no schema for it.`;
    note(message, "Give the model a smaller type.");
    return undefined;
  }
  if (converter.narrowed.size > 0)
    note(
      `OpenAI's strict mode cannot say a map or free-form data, so a model can give only an empty object or a scalar at ${firstFew([...converter.narrowed], 5)} of ${entry.name}.`,
      "Declare the keys there, or use a list of key and value pairs.",
    );
  return document;
}

export function hasStrictSchema(entry: Definition): boolean {
  return strictSchemaOf(entry, () => {}) !== undefined;
}

class Converter {
  readonly budget = new Budget(mostSchemas);
  /** The keys at which less is allowed than the schema allows. */
  readonly narrowed = new Set<string>();
  private readonly keys = new Map<Schema, string>();
  private readonly open = new Set<Schema>();
  private readonly entry: Definition;

  constructor(entry: Definition) {
    this.entry = entry;
  }

  document(root: Shape): JsonRecord {
    const body = described(this.object(root, "the root"), this.entry.schema);
    const definitions: [string, Json][] = [];
    for (const [schema, key] of this.keys) definitions.push([key, this.inline(schema, key)]);
    return definitions.length > 0 ? { ...body, $defs: Object.fromEntries(definitions) } : body;
  }

  private member(schema: Schema, place: string): JsonRecord {
    const target = aliasTarget(schema);
    const isContainer = target && liveKinds(shapeOf(schema)) & (Kind.object | Kind.array);
    if (isContainer) return this.reference(target.schema, target.name);
    return this.open.has(schema) ? this.reference(schema, "Nested") : this.inline(schema, place);
  }

  private reference(schema: Schema, name: string): JsonRecord {
    let key = this.keys.get(schema) ?? name;
    const taken = this.keys.has(schema) ? [] : [...this.keys.values()];
    for (let count = 2; taken.includes(key); count++) key = `${name}${count}`;
    this.keys.set(schema, key);
    return { $ref: `#/$defs/${encodeURIComponent(key)}` };
  }

  private inline(schema: Schema, place: string): JsonRecord {
    if (!this.budget.allows()) return {};
    this.open.add(schema);
    const options = branchesOf(shapeOf(schema), new Budget(mostSplits)).flatMap((shape) =>
      this.options(shape, place),
    );
    this.open.delete(schema);
    return described(anyOf(options), schema);
  }

  /** One schema for each type that a shape allows. */
  private options(shape: Shape, place: string): JsonRecord[] {
    const kinds = liveKinds(shape);
    if (shape.values?.every(isPrimitive)) return enumOptions(shape.values);
    if (isFree(shape)) {
      this.narrowed.add(place);
      return scalars;
    }
    const { string, number, array } = shape;
    // A schema that only has properties is meant for objects.
    const isMeant = (kind: number): boolean =>
      (kinds & kind) !== 0 && (shape.kinds !== Kind.all || shape.object.properties.size === 0);
    const bound = (keyword: string, value: number, idle: number): JsonRecord =>
      Number.isFinite(value) && value !== idle ? { [keyword]: value } : {};
    const [pattern, format] = [
      string.patterns[0],
      string.formats.find((it) => formats.includes(it.name)),
    ];
    const items = [...array.prefix, ...(array.max > array.prefix.length ? [array.rest] : [])];
    return [
      kinds & Kind.object ? this.object(shape, place) : undefined,
      isMeant(Kind.string) && {
        type: "string",
        ...(pattern && { pattern: unicodeSource(pattern) }),
        ...(format && { format: format.name }),
      },
      isMeant(Kind.number) && {
        type: (kinds & Kind.number) === Kind.integer ? "integer" : "number",
        ...bound(number.min.exclusive ? "exclusiveMinimum" : "minimum", number.min.value, NaN),
        ...bound(number.max.exclusive ? "exclusiveMaximum" : "maximum", number.max.value, NaN),
        ...bound("multipleOf", number.steps[0] ?? NaN, NaN),
      },
      isMeant(Kind.boolean) && { type: "boolean" },
      isMeant(Kind.array) && {
        type: "array",
        items: anyOf(items.map((each) => this.member(each, place))),
        ...bound("minItems", array.min, 0),
        ...bound("maxItems", array.max, NaN),
      },
      isMeant(Kind.null) && { type: "null" },
    ].flatMap((option) => (option ? [option] : []));
  }

  /** One object for all the ways to settle a shape's remaining unions and conditions. */
  private object(shape: Shape, place: string): JsonRecord {
    const budget = new Budget(mostSplits);
    const settled = branchesOf(shape, budget)
      .flatMap((branch) => [...alternativesOf(branch, budget)])
      .filter((each) => liveKinds(each) & Kind.object);
    const cases = (budget.isSpent ? [shape, ...settled] : settled).map(({ object }) => object);
    const keys = new Set(cases.flatMap(({ properties }) => [...properties.keys()]));
    const isMap = cases.some(
      (rules) => !isClosed(rules) && (keys.size === 0 || rules.others.length > 0),
    );
    if (isMap) this.narrowed.add(place);
    const properties = [...keys].flatMap((key): [string, Json][] => {
      const own = cases
        .filter((rules) => rules.properties.has(key))
        .map((it) => schemaForKey(it, key));
      // A key that a condition only tests says nothing there of its values.
      const telling = [...new Set(own)].filter((each) => !isEmpty(each));
      const typed = telling.filter((each) => !isFree(shapeOf(each)));
      const options = (typed.length > 0 ? typed : telling).map((it) =>
        this.member(it, JSON.stringify(key)),
      );
      const isRequired = cases.every(({ required }) => required.has(key));
      return options.length > 0
        ? [[key, anyOf(isRequired ? options : [...options, { type: "null" }])]]
        : [];
    });
    return {
      type: "object",
      properties: Object.fromEntries(properties),
      required: properties.map(([key]) => key),
      additionalProperties: false,
    };
  }
}

/** A shape's unions multiplied out. Its conditions stay. */
function branchesOf(shape: Shape, budget: Budget): Shape[] {
  const union = shape.choices.find((choice) => choice.kind !== "if");
  if (!union || !budget.allows()) return [shape];
  // The subset cannot say that branches exclude each other, so the decoder checks that.
  const loose = { ...union, kind: "anyOf" } as const;
  const choices = shape.choices.map((each) => (each === union ? loose : each));
  return splitChoice({ ...shape, choices }, loose).flatMap((option) =>
    branchesOf(option.shape, budget),
  );
}

function enumOptions(values: readonly Json[]): JsonRecord[] {
  return ["string", "number", "boolean", "object"].flatMap((type): JsonRecord[] => {
    const members = values.filter((value) => typeof value === type);
    if (members.length === 0) return [];
    return [type === "object" ? { type: "null" } : { type, enum: members }];
  });
}

function anyOf(options: readonly JsonRecord[]): JsonRecord {
  const description = options.find((each) => "description" in each)?.["description"];
  const flat = options.flatMap(
    ({ description: _, ...option }) => (option["anyOf"] as JsonRecord[]) ?? [option],
  );
  const [only = { type: "null" }, ...others] = new Map(
    flat.map((it) => [sortedJson(it), it]),
  ).values();
  const union = others.length > 0 ? { anyOf: [only, ...others] } : only;
  return description === undefined || "$ref" in union ? union : { description, ...union };
}

function described(converted: JsonRecord, schema: Schema): JsonRecord {
  const description = descriptionOf(schema);
  return description === undefined ? converted : { ...converted, description };
}

import { isClosed, isEmpty, liveKinds } from "../../analysis/simplify/emptiness.js";
import { typesCovering } from "../../analysis/simplify/kinds.js";
import { free, type Shape, type Sized } from "../../analysis/simplify/shape.js";
import { localShape, shapeOf } from "../../analysis/simplify/simplify.js";
import type { Json } from "../../base/json.js";
import { Kind } from "../../base/kinds.js";
import { counted, series } from "../../base/phrases.js";
import { anything, type Definition, type Schema } from "../../schema/model/schema.js";
import { markdownCode } from "../markdown.js";

export type Linker = (definition: Definition) => string;

/** How far a summary follows inline schemas. Tables hold the rest. */
const deepest = 3;

function valueCode(value: Json): string {
  return markdownCode(JSON.stringify(value));
}

/** A schema's type in a few words of Markdown. */
export function typeSummary(schema: Schema, link: Linker, depth = 0): string {
  const shape = localShape(schema);
  const kinds = liveKinds(shape) & Kind.json;
  if (kinds === 0) return "not allowed";
  if (shape.values) return series(shape.values.map(valueCode), "or");
  if (shape.refs.length > 0) return series(shape.refs.map(link), "and");
  const union = shape.choices.find((choice) => choice.kind !== "if");
  if (union && shape.object.properties.size === 0 && depth < deepest) {
    const members = new Set(union.branches.map((branch) => typeSummary(branch, link, depth + 1)));
    if (!members.has("anything")) return series([...members], "or");
  }
  if (kinds === Kind.json) return shape.object.properties.size > 0 ? "object" : "anything";
  const names = typesCovering(kinds).map((name) => {
    const { prefix, rest } = shape.array;
    if (name === "array" && prefix.length > 0) return "tuple";
    if (name !== "array" || rest === anything || depth >= deepest) return name;
    const item = typeSummary(rest, link, depth + 1);
    return `array of ${item.includes(" or ") ? `(${item})` : item}`;
  });
  return series(names, "or");
}

/** What a schema demands beyond its type and its fields, one phrase each. */
export function constraintsOf(schema: Schema, link: Linker, depth = 0): string[] {
  const shape = localShape(schema);
  const { number, string, array, object } = shape;
  const inner = (each: Schema): string => phraseOf(each, link, depth + 1);
  const parts = [schema, ...(schema.allOf ?? [])];
  const formats = new Set([
    ...string.formats.map(({ name }) => name),
    ...parts.flatMap(({ formatName }) => formatName ?? []),
  ]);
  const { min, max } = number;
  const fallback = parts.find((part) => part.default !== undefined)?.default;
  const isScalarItem = !(shapeOf(array.rest).kinds & Kind.object);
  const items = isScalarItem && depth < deepest ? constraintsOf(array.rest, link, depth + 1) : [];
  return [
    ...[...formats].map((name) => `format ${markdownCode(name)}`),
    ...string.patterns.map(({ source }) => `matches ${markdownCode(source)}`),
    sized(string, "character"),
    Number.isFinite(min.value) && `${min.exclusive ? "above" : "at least"} ${min.value}`,
    Number.isFinite(max.value) && `${max.exclusive ? "below" : "at most"} ${max.value}`,
    ...number.steps.map((step) => `a multiple of ${step}`),
    sized(array, "item"),
    array.unique && array.listKeys.length === 0 && "no item twice",
    ...array.listKeys.map((by) => `unique by ${Object.keys(by).map(markdownCode).join(" and ")}`),
    ...array.contains.map(
      (rule) => `contains ${sized(rule, "item") || "any number of items"}: ${inner(rule.schema)}`,
    ),
    ...items.map((phrase) => `each item: ${phrase}`),
    sized(object, "key"),
    object.names !== anything && `keys: ${inner(object.names)}`,
    object !== free.object && isClosed(object) && "no other keys",
    ...shape.nots.map((negated) => `not (${inner(negated)})`),
    fallback !== undefined && `default ${valueCode(fallback)}`,
  ].filter((phrase): phrase is string => Boolean(phrase));
}

/** A whole schema in one line, fields included: for conditions, and for what narrows a reference. */
export function phraseOf(schema: Schema, link: Linker, depth = 0): string {
  const shape = localShape(schema);
  const type = typeSummary(schema, link, depth);
  if (depth > deepest) return type;
  const details = [...fieldPhrases(shape, link, depth), ...constraintsOf(schema, link, depth)];
  const unions = shape.choices.flatMap((choice) =>
    choice.kind === "if" || !["anything", "object"].includes(type)
      ? []
      : [choice.branches.map((branch) => `(${phraseOf(branch, link, depth + 1)})`).join(" or ")],
  );
  const all = [...details, ...unions];
  return [...(all.length > 0 && ["anything", "object"].includes(type) ? [] : [type]), ...all].join(
    ", ",
  );
}

export function fieldPhrases({ object }: Shape, link: Linker, depth = 0): string[] {
  return [...object.properties].flatMap(([key, schema]) => {
    const [name, isRequired] = [markdownCode(key), object.required.has(key)];
    if (isEmpty(schema)) return [`${name} is absent`];
    const phrase = phraseOf(schema, link, depth + 1);
    if (phrase === "anything") return isRequired ? [`${name} is present`] : [];
    return [`${name} is ${phrase}`];
  });
}

function sized({ min, max }: Sized, unit: string): string {
  const count = (size: number): string => counted(size, unit);
  if (min === max) return `exactly ${count(min)}`;
  if (!Number.isFinite(max)) return min > 0 ? `at least ${count(min)}` : "";
  return min > 0 ? `${min} to ${count(max)}` : `at most ${count(max)}`;
}

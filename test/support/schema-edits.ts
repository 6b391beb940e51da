import { childPointer, pointerKeys } from "../../templates/runtime/pointer.js";

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const single = [
  "items",
  "additionalProperties",
  "contains",
  "propertyNames",
  "not",
  "if",
  "then",
  "else",
];
const several = ["properties", "patternProperties", "$defs", "definitions", "dependentSchemas"];
const lists = ["allOf", "anyOf", "oneOf", "prefixItems", "items"];
const bounds = /^(min|max)(imum|Length|Items|Properties|Contains)$|^exclusiveM/;
const deletable =
  /^(min|max|exclusiveM)|^(type|const|enum|pattern|format|required|uniqueItems|multipleOf|items|contains|not|then|else|propertyNames|dependentRequired|\w+Properties)$/;

/** The pointer and value of every subschema that is written as an object. */
export function subschemasOf(schema, pointer = "") {
  if (!isObject(schema)) return [];
  const below = (keyword, isThere) =>
    isThere(schema[keyword])
      ? Object.entries(schema[keyword]).flatMap(([key, child]) =>
          subschemasOf(child, childPointer(childPointer(pointer, keyword), key)),
        )
      : [];
  return [
    [pointer, schema],
    ...single.flatMap((keyword) => subschemasOf(schema[keyword], `${pointer}/${keyword}`)),
    ...several.flatMap((keyword) => below(keyword, isObject)),
    ...lists.flatMap((keyword) => below(keyword, Array.isArray)),
  ];
}

/** Single-keyword edits of a document, as `{ pointer, keyword, value }`. No value means removal. */
export function editsOf(document) {
  return subschemasOf(document).flatMap(([pointer, schema]) =>
    [...changesOf(schema), ...additionsTo(schema).filter(([keyword]) => !(keyword in schema))].map(
      ([keyword, value]) => ({ pointer, keyword, value }),
    ),
  );
}

export function applyEdit(document, { pointer, keyword, value }) {
  const copy = structuredClone(document);
  const schema = pointerKeys(pointer).reduce((parent, key) => parent[key], copy);
  if (value === undefined) delete schema[keyword];
  else schema[keyword] = value;
  return copy;
}

function changesOf(schema) {
  return Object.entries(schema).flatMap(([keyword, value]) =>
    [...(deletable.test(keyword) ? [undefined] : []), ...variantsOf(keyword, value, schema)].map(
      (variant) => [keyword, variant],
    ),
  );
}

function variantsOf(keyword, value, schema) {
  const shorter = (list) => (list.length > 1 ? [list.slice(1), list.slice(0, -1)] : []);
  if (bounds.test(keyword) && typeof value === "number")
    return [value + 1, ...(value > 0 || keyword.endsWith("imum") ? [value - 1] : [])];
  switch (keyword) {
    case "type": {
      const types = [value].flat();
      const other = { integer: "number", number: "integer", string: "integer" }[value] ?? "string";
      return [other, ...(types.includes("null") ? shorter(types) : [[...types, "null"]])];
    }
    case "enum":
      return [...shorter(value), [...value, "another"]];
    case "const":
      return [typeof value === "string" ? `${value}2` : "another"];
    case "required": {
      const optional = Object.keys(schema.properties ?? {}).find((key) => !value.includes(key));
      return [...shorter(value), [...value, optional ?? "another"]];
    }
    case "pattern":
      return [
        value.replace(/(\d+)\}/, (_, count) => `${Number(count) + 1}}`),
        value.replace(/\{(\d+),\d*\}/, (_, count) => `{${count},${Number(count) + 3}}`),
        value.replace(/(?<=[\])])\+/, "*"),
        value.replace("0-9", "1-9"),
        value.replace(/^\^/, ""),
        value.replace(/(?<!\\)\$$/, ""),
      ].filter((pattern) => pattern !== value);
    case "format":
      return [value === "date-time" ? "date" : "date-time"];
    case "multipleOf":
      return [value * 2];
    case "additionalProperties":
    case "uniqueItems":
      return [value === false];
    case "properties":
      return shorter(Object.entries(value)).map(Object.fromEntries);
    case "allOf":
    case "anyOf":
    case "oneOf":
      return [...shorter(value), ...(value.length > 1 ? [value.toReversed()] : [])];
    default:
      return [];
  }
}

function additionsTo({ type }) {
  const byType = {
    string: { maxLength: 40, minLength: 1, pattern: "^[a-z]" },
    integer: { minimum: 0, maximum: 100, multipleOf: 2 },
    number: { minimum: 0, maximum: 100 },
    array: { minItems: 1, maxItems: 3, uniqueItems: true },
    object: { additionalProperties: false, minProperties: 1, maxProperties: 6 },
  };
  return [type].flat().flatMap((each) => Object.entries(byType[each] ?? {}));
}

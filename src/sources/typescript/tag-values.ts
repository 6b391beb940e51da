import JSON5 from "json5";
import { isList, isRecord, type Json } from "../../base/json.js";
import { typeNames } from "../json-schema/keywords.js";

/** How a tag's text is read. */
export interface TagValue {
  readonly expected: string;
  readonly example: string;
  /** Whether the text is JSON5, which the name of a constant may stand for. */
  readonly isJson?: boolean;
  read(text: string): Json | undefined;
}

export function parseJson5(text: string): Json | undefined {
  try {
    return JSON5.parse(text, (_key, value: unknown) => {
      if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError();
      return value;
    });
  } catch {
    return undefined;
  }
}

function json(expected: string, example: string, fits: (value: Json) => boolean): TagValue {
  return {
    expected,
    example,
    isJson: true,
    read(text) {
      const value = parseJson5(text === "" ? "true" : text);
      return value !== undefined && fits(value) ? value : undefined;
    },
  };
}

function words(expected: string, example: string, fits: (text: string) => boolean): TagValue {
  return { expected, example, read: (text) => (text !== "" && fits(text) ? text : undefined) };
}

const number = json("a number", "1", (value) => typeof value === "number");
const count = json(
  "a whole number, 0 or more",
  "1",
  (value) => typeof value === "number" && Number.isInteger(value) && value >= 0,
);
const flag = json("true, false or nothing", "true", (value) => typeof value === "boolean");
const schema = json(
  "a schema",
  '{ "type": "string" }',
  (value) => typeof value === "boolean" || isRecord(value),
);
const typeName = words("a JSON type", "integer", (text) => typeNames.some((name) => name === text));
const prose = words("text", "Some words", () => true);
const word = (example: string) => words("one word", example, (text) => !/\s/.test(text));
const anyValue: TagValue = {
  expected: "a value",
  example: '"text"',
  isJson: true,
  read(text) {
    const value = parseJson5(text === "" ? "true" : text);
    if (value !== undefined) return value;
    return /^["'[{]/.test(text) ? undefined : text;
  },
};

/** Tags that say something of the declaration, whatever its type. */
export const PROSE_TAGS: ReadonlyMap<string, TagValue> = new Map([
  ["title", prose],
  ["description", prose],
  ["comment", prose],
  ["deprecated", { ...flag, isJson: false, read: (text: string) => text !== "false" }],
  ["readOnly", flag],
  ["writeOnly", flag],
]);

/** Tags that say something of the value, and so follow it through `Pick` or `T["key"]`. */
export const VALUE_TAGS: ReadonlyMap<string, TagValue> = new Map([
  ["minimum", number],
  ["maximum", number],
  ["exclusiveMinimum", number],
  ["exclusiveMaximum", number],
  ["multipleOf", json("a number above 0", "5", (value) => typeof value === "number" && value > 0)],
  ["minLength", count],
  ["maxLength", count],
  ["pattern", words("a regular expression on one line", "^[a-z]+$", (text) => !/\n/.test(text))],
  ["format", word("date-time")],
  ["contentMediaType", prose],
  ["contentEncoding", word("base64")],
  ["minItems", count],
  ["maxItems", count],
  ["uniqueItems", flag],
  ["items", json("a schema object", '{ "minimum": 0 }', isRecord)],
  ["contains", schema],
  ["minContains", count],
  ["maxContains", count],
  ["minProperties", count],
  ["maxProperties", count],
  ["propertyNames", schema],
  ["additionalProperties", schema],
  [
    "required",
    // A bare `@required` is a common remark on a property, and the type already says it.
    json(
      "a list of keys",
      '["id"]',
      (value) => value === true || (isList(value) && value.every((key) => typeof key === "string")),
    ),
  ],
  ["dependentRequired", json("an object of key lists", '{ "a": ["b"] }', isRecord)],
  ["if", schema],
  ["then", schema],
  ["else", schema],
  ["not", schema],
  ["enum", json("a list of values", '["a", "b"]', isList)],
  ["const", anyValue],
  ["default", anyValue],
  ["examples", json("a list of values", '["a", "b"]', isList)],
  ["example", { ...anyValue, isJson: false, read: (text: string) => text }],
  ["errorMessage", anyValue],
  ["nullable", flag],
  ["integer", flag],
  ["asType", typeName],
  ["ref", word("./other.schema.json")],
]);

export const HIDING_TAGS: readonly string[] = ["hidden", "ignore"];

/** `@items.minimum 0` constrains an array's items, and the other two work alike. */
const SUBSCHEMA_PATH = /^(?:(?:items|contains|additionalProperties)\.)*/;

export function valueTag(name: string): TagValue | undefined {
  return VALUE_TAGS.get(name.replace(SUBSCHEMA_PATH, ""));
}

/** The name that this reader has for a tag, which typescript-json-schema may spell another way. */
export function tagName(written: string, text: string): string {
  const plain = written.replace(/(?<=^|\.)TJS-/g, "");
  const last = plain.replace(SUBSCHEMA_PATH, "");
  const path = plain.slice(0, plain.length - last.length);
  // A bare `@type` or `@enum` is JSDoc's own, as in `@enum {string}`.
  if (written === "enum" && !text.startsWith("[")) return "jsdocEnum";
  if (last === "type" && written !== "type") return `${path}asType`;
  return path + last.replace(/^\$(?=(?:ref|id|comment)$)/, "");
}

import type { Description, Rules } from "./description.js";
import { type JsonObject, setKey } from "./json.js";
import { numberKeywords, schemaKeywords } from "./keywords.js";

export type JsonSchemaDraft = "draft-2020-12" | "draft-07";

const valueKeywords = [
  "description",
  "type",
  "const",
  "enum",
  "default",
  "uniqueItems",
  "required",
  "dependentRequired",
] as const;
const listKeywords = ["prefixItems", "allOf", "anyOf", "oneOf"] as const;
const mapKeywords = ["properties", "dependentSchemas"] as const;
const beyondDraft7 = ["minContains", "maxContains", "unevaluatedItems", "unevaluatedProperties"];

/**
 * One self-contained JSON Schema document with the description's verdicts. `amend` may change what
 * each subschema has become.
 */
export function toJsonSchema(
  root: Description,
  draft: JsonSchemaDraft = "draft-2020-12",
  amend: (schema: JsonObject, rules: Rules) => JsonObject = (schema) => schema,
): JsonObject {
  const container = draft === "draft-07" ? "definitions" : "$defs";
  const references = new Map<Description, string>([[root, "#"]]);
  const keys = new Map<string, Rules>();

  const referenceTo = (target: Rules): string => {
    const known = references.get(target);
    if (known !== undefined) return known;
    const name = target.name ?? "Definition";
    let key = name;
    for (let count = 2; keys.has(key); count++) key = `${name}${count}`;
    const reference = `#/${container}/${encodeURIComponent(key)}`;
    keys.set(key, target);
    references.set(target, reference);
    return reference;
  };
  const convert = (description: Description): boolean | JsonObject => {
    if (typeof description === "boolean") return description;
    const schema = amend(convertRules(description, convert), description);
    const target = description.ref?.();
    if (typeof target === "object") schema["$ref"] = referenceTo(target);
    if (target === false) addPart(schema, false);
    return draft === "draft-07" ? inDraft7(schema) : schema;
  };

  const body = convert(root);
  const definitions: JsonObject = {};
  // Converting one definition can add more, and a Map's iterator sees those too.
  for (const [key, rules] of keys) setKey(definitions, key, convert(rules));
  return {
    $schema:
      draft === "draft-07"
        ? "http://json-schema.org/draft-07/schema#"
        : "https://json-schema.org/draft/2020-12/schema",
    ...(typeof root === "object" && root.name !== undefined && { title: root.name }),
    ...(typeof body === "object" ? body : body ? {} : { not: {} }),
    ...(keys.size > 0 && { [container]: definitions }),
  };
}

function convertRules(rules: Rules, convert: (description: Description) => unknown): JsonObject {
  const schema: JsonObject = {};
  const mapValues = (entries: readonly (readonly [string, Description])[]): JsonObject =>
    Object.fromEntries(entries.map(([key, description]) => [key, convert(description)]));
  for (const keyword of [...valueKeywords, ...numberKeywords]) {
    // Copied, so that a caller who edits the result does not edit the contract.
    if (rules[keyword] !== undefined) schema[keyword] = JSON.parse(JSON.stringify(rules[keyword]));
  }
  if (rules.pattern) schema["pattern"] = rules.pattern.source;
  if (rules.format) schema["format"] = rules.format.name;
  for (const keyword of mapKeywords) {
    const map = rules[keyword];
    if (map) schema[keyword] = mapValues(Object.entries(map));
  }
  if (rules.patternProperties) {
    schema["patternProperties"] = mapValues(
      rules.patternProperties.map(([{ source }, each]) => [source, each]),
    );
  }
  for (const keyword of listKeywords) {
    const list = rules[keyword];
    if (list) schema[keyword] = list.map(convert);
  }
  for (const keyword of schemaKeywords) {
    const description = rules[keyword];
    if (description !== undefined) schema[keyword] = convert(description);
  }
  // Nothing under a "not" counts as evaluated.
  if (rules.containsLeavesUnevaluated) {
    addPart(schema, { not: { not: take(schema, ["contains", "minContains", "maxContains"]) } });
  }
  return schema;
}

function addPart(schema: JsonObject, part: unknown): void {
  schema["allOf"] = [...((schema["allOf"] as unknown[] | undefined) ?? []), part];
}

/** Moves these keywords out of a schema into a new one. */
function take(schema: JsonObject, keywords: readonly string[]): JsonObject {
  const taken = Object.entries(schema).filter(([keyword]) => keywords.includes(keyword));
  for (const [keyword] of taken) delete schema[keyword];
  return Object.fromEntries(taken);
}

function inDraft7(schema: JsonObject): JsonObject {
  const lost = beyondDraft7.find((keyword) => keyword in schema);
  if (lost !== undefined)
    throw new Error(`Draft 7 cannot express "${lost}"; ask for draft-2020-12`);
  if (schema["prefixItems"]) {
    const { prefixItems, items } = take(schema, ["prefixItems", "items"]);
    Object.assign(
      schema,
      { items: prefixItems },
      items !== undefined && { additionalItems: items },
    );
  }
  for (const dependencies of Object.values(
    take(schema, ["dependentRequired", "dependentSchemas"]),
  )) {
    if ("dependencies" in schema) addPart(schema, { dependencies });
    else schema["dependencies"] = dependencies;
  }
  if ("$ref" in schema && Object.keys(schema).length > 1) addPart(schema, take(schema, ["$ref"]));
  return schema;
}

import { below, contentsOf, followed, messagesOf, operationsOf, valueAt } from "./api-documents.js";
import { hyperjumpJudge } from "./hyperjump.js";

const schemaMaps = ["properties", "patternProperties"];
const applicators = ["items", "prefixItems", "additionalProperties", "propertyNames"];
const combinators = ["allOf", "anyOf", "oneOf", "not"];
const assertions =
  /^(type|enum|const|required|pattern|format|multipleOf|uniqueItems|(m|exclusiveM)(in|ax)(imum|Length|Items|Properties))$/;

/** The keywords of a schema that hold subschemas, with each of those replaced. */
function mapSubschemas(schema, pointer, change) {
  const keywords = [...schemaMaps, ...applicators, ...combinators].filter((key) => key in schema);
  return Object.fromEntries(
    keywords.map((keyword) => {
      const [value, at] = [schema[keyword], `${pointer}/${keyword}`];
      if (Array.isArray(value)) return [keyword, value.map((_, index) => change(below(at, index)))];
      if (!schemaMaps.includes(keyword)) return [keyword, change(at)];
      const members = Object.keys(value).map((key) => [key, change(below(at, key))]);
      return [keyword, Object.fromEntries(members)];
    }),
  );
}

/**
 * A document's own examples. `schema` is the pointer of what each should meet. One of a body, a
 * response or a message has its `role` there. A schema that is written twice counts once.
 */
export function examplesOf(document) {
  const examples = [];
  const seen = new Set();
  const addOfSchema = (schema, role) => {
    const written = valueAt(document, schema);
    if (typeof written !== "object") return;
    const listed = Array.isArray(written.examples) ? written.examples : [];
    const values = "example" in written ? [written.example, ...listed] : listed;
    if (values.length > 0 && seen.size < seen.add(JSON.stringify(written)).size)
      examples.push(...values.map((value) => ({ schema, role, value })));
    mapSubschemas(written, schema, (each) => addOfSchema(each, role));
  };
  for (const named of ["/components/schemas", "/definitions"])
    for (const key of Object.keys(valueAt(document, named) ?? {})) addOfSchema(below(named, key));

  for (const operation of operationsOf(document)) {
    for (const { role, content } of contentsOf(document, operation)) {
      const schema = `${content}/schema`;
      for (const value of valuesIn(document, content))
        examples.push({ operation, role, schema, value });
      addOfSchema(schema, role);
    }
  }
  for (const message of document.asyncapi ? messagesOf(document) : []) {
    const written = valueAt(document, message);
    for (const role of ["payload", "headers"].filter((each) => written[each])) {
      const schema = `${message}/${role}${written[role].schemaFormat ? "/schema" : ""}`;
      for (const { [role]: value } of written.examples ?? [])
        if (value !== undefined) examples.push({ message, role, schema, value });
      addOfSchema(schema, role);
    }
  }
  return examples;
}

function valuesIn(document, content) {
  const { example, examples = {} } = valueAt(document, content);
  // Swagger has one for each media type, where OpenAPI 3 has named Example Objects.
  const named = Object.keys(examples).map((key) =>
    document.swagger
      ? examples[key]
      : valueAt(document, followed(document, below(`${content}/examples`, key))).value,
  );
  return [example, ...named].filter((each) => each !== undefined);
}

/** Hyperjump's verdict on each example, with the document's schemas restated in draft 2020-12. */
export async function literalVerdicts(document, examples) {
  const $defs = {};
  const names = new Map();
  const referenceTo = (pointer, isRequest) => {
    const key = `${isRequest} ${pointer}`;
    if (!names.has(key)) {
      names.set(key, `d${names.size}`);
      $defs[names.get(key)] = restated(pointer, isRequest);
    }
    return `#/$defs/${names.get(key)}`;
  };
  const restated = (pointer, isRequest) => {
    const written = valueAt(document, pointer);
    if (typeof written === "boolean") return written;
    const schema = {
      ...Object.fromEntries(Object.entries(written).filter(([key]) => assertions.test(key))),
      ...mapSubschemas(written, pointer, (each) => restated(each, isRequest)),
    };
    if (written.$ref) schema.$ref = referenceTo(written.$ref.slice(1), isRequest);
    if (written.$recursiveRef)
      schema.$ref = referenceTo(pointer.split("/", 4).join("/"), isRequest);
    // No document of the corpus has a `writeOnly` property.
    if (isRequest && schema.required)
      schema.required = schema.required.filter((key) => !written.properties?.[key]?.readOnly);
    return withNullable(withoutOldSpellings(schema), written.nullable);
  };
  const references = examples.map(({ schema, role }) => referenceTo(schema, role === "body"));
  // One schema for all, since hyperjump compiles anew all that each schema refers to.
  const properties = Object.fromEntries(references.map(($ref, index) => [index, { $ref }]));
  const judge = await hyperjumpJudge({ properties, $defs });
  return examples.map(({ value }, index) => judge({ [index]: value }));
}

function withoutOldSpellings(schema) {
  const { items, minimum, exclusiveMinimum, ...rest } = schema;
  const bounds =
    exclusiveMinimum === true
      ? { exclusiveMinimum: minimum }
      : { minimum, exclusiveMinimum: exclusiveMinimum === false ? undefined : exclusiveMinimum };
  const respelt = { ...bounds, [Array.isArray(items) ? "prefixItems" : "items"]: items };
  return { ...rest, ...JSON.parse(JSON.stringify(respelt)) };
}

/** `nullable` widens `type`, or else a reference or a union that states no values of its own. */
function withNullable(schema, nullable) {
  if (nullable !== true) return schema;
  if (schema.type) return { ...schema, type: [...new Set([schema.type, "null"].flat())] };
  const combines = schema.$ref ?? schema.allOf ?? schema.anyOf ?? schema.oneOf;
  return combines && !(schema.enum ?? schema.const)
    ? { anyOf: [schema, { type: "null" }] }
    : schema;
}

import { isRecord, type Json, memberOf } from "../../base/json.js";
import type { Wrapper } from "../json-schema/dialect.js";
import { isConstraint } from "../json-schema/keywords.js";

/** Whether a schema format is JSON Schema, or AsyncAPI's or OpenAPI's variant of it. */
export function isJsonSchemaFormat(format: Json): boolean {
  return /^application\/(?:vnd\.aai\.asyncapi|vnd\.oai\.openapi|schema\+)/i.test(String(format));
}

/** Version 3 may wrap a schema, with or without its `schemaFormat`. */
export function wrapperOf(value: Json): Wrapper | undefined {
  if (!isRecord(value) || memberOf(value, "schema") === undefined) return undefined;
  const format = memberOf(value, "schemaFormat");
  const constrains = Object.keys(value).some(isConstraint);
  if (format === undefined && constrains) return undefined;
  const isOther = format !== undefined && !isJsonSchemaFormat(format);
  return { key: "schema", otherFormat: isOther ? JSON.stringify(format) : undefined };
}

/** Version 2 keeps Avro schemas among the others, with only their type or file to tell them by. */
export function looksLikeAvro(value: Json): boolean {
  const [type, reference] = [memberOf(value, "type"), memberOf(value, "$ref")];
  return (
    ["record", "enum", "fixed"].some((each) => each === type) ||
    (typeof reference === "string" && /\.avsc(?:#|$)/i.test(reference))
  );
}

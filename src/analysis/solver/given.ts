import { isList, isPrimitive, type Json } from "../../base/json.js";
import { memo } from "../../base/memo.js";
import { surelyAccepts } from "../../schema/model/describe.js";
import { conjunctsOf, type Schema } from "../../schema/model/schema.js";

const loneSurrogate = /\p{Cs}/u;

/** The schema's own `examples` and `default`, where they are valid. */
export function givenValues(schema: Schema): readonly Json[] {
  const mayHaveAny = schema.examples ?? schema.ref ?? schema.allOf ?? schema.default !== undefined;
  return mayHaveAny ? validGivenValues(schema) : [];
}

const validGivenValues = memo((schema: Schema): readonly Json[] => {
  const parts = conjunctsOf(schema);
  const values: Json[] = [];
  for (const { examples = [] } of parts) for (const each of examples) values.push(each);
  for (const part of parts) if (part.default !== undefined) values.push(part.default);
  return values.filter((value) => isPortable(value) && surelyAccepts(schema, value));
});

/** Whether canonical JSON can hold a value. A schema file can also hold lone surrogates and 1e999. */
export function isPortable(value: Json): boolean {
  if (typeof value === "string") return !loneSurrogate.test(value);
  if (isPrimitive(value)) return typeof value !== "number" || Number.isFinite(value);
  if (isList(value)) return value.every(isPortable);
  return Object.entries(value).every(([key, member]) => isPortable(key) && isPortable(member));
}

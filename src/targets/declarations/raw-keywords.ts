import { isRecord, type JsonRecord, valueAt } from "../../base/json.js";
import { memo } from "../../base/memo.js";
import type { Schema } from "../../schema/model/schema.js";

/** A schema as its file has it, with the keywords that the model leaves out. */
export const rawKeywords = memo(({ origin }: Schema): JsonRecord => {
  const value = origin && valueAt(origin.document.value, origin.pointer);
  return isRecord(value) ? value : {};
});

export function rawText(schema: Schema, keyword: string): string | undefined {
  const value = rawKeywords(schema)[keyword];
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** The name that json-schema-to-typescript takes from a schema itself. */
export function ownName(schema: Schema): string | undefined {
  return rawText(schema, "title") ?? rawText(schema, "$id") ?? rawText(schema, "id");
}

/** Whether a schema says something to json-schema-to-typescript that merging would lose. */
export function isMarked(schema: Schema): boolean {
  const { tsType, tsEnumNames } = rawKeywords(schema);
  return [tsType, tsEnumNames, ownName(schema)].some((value) => value !== undefined);
}

import { validate } from "@hyperjump/json-schema/draft-2020-12";
import { expect } from "vitest";
import { hyperjumpJudge } from "../../support/hyperjump.js";

const checkSchema = await validate("https://json-schema.org/draft/2020-12/schema");

/** The values that hyperjump refuses under a draft, which must itself meet the meta-schema. */
export async function refused(schema, values: readonly unknown[]): Promise<unknown[]> {
  expect(checkSchema(schema).valid, JSON.stringify(schema)).toBe(true);
  const accepts = await hyperjumpJudge(schema);
  return values.filter((value) => !accepts(value));
}

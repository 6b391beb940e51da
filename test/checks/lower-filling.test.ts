import { expect, test } from "vitest";
import { compileSubject } from "../support/project.js";

const nest = (levels, innermost, wrap) =>
  Array.from({ length: levels }).reduce((inner) => wrap(inner), innermost);
const holding = (inner) => ({ type: "object", required: ["next"], properties: { next: inner } });
const wrapped = (inner) => ({ next: inner });

test.each([
  [24, true],
  [25, false],
])("a default below %i levels is added, by a filling: %s", async (levels, hasFilling) => {
  const innermost = { type: "object", properties: { unit: { type: "string", default: "m" } } };
  const schema = nest(levels - 1, innermost, holding);
  const { api, files } = await compileSubject(schema, { emit: ["builders", "decoders"] });
  expect(/const \w+Filling\b/.test(files.get("subject.ts"))).toBe(hasFilling);
  const [given, filled] = [{}, { unit: "m" }].map((each) => nest(levels - 1, each, wrapped));
  expect(api.buildSubject(given)).toEqual(filled);
  expect(api.decodeSubject(given)).toMatchObject({ value: filled });
});

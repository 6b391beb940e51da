import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { canonicalJson } from "../../templates/runtime/canonical-json.js";
import { parseJson } from "../../templates/runtime/parse-json.js";
import { recipeDigest, recipeKey } from "../../templates/runtime/recipe.js";
import { sharedPath } from "../support/shared.js";

const read = (...segments) => readFileSync(sharedPath("corpus", ...segments), "utf8");

it.each(readdirSync(sharedPath("corpus", "rfc8785", "input")))("canonicalises %s", (name) => {
  const value = parseJson(read("rfc8785", "input", name));
  expect(canonicalJson(value)).toBe(read("rfc8785", "output", name));
});

it.each(JSON.parse(read("digests.json")))("meets the vector $name of $source", (vector) => {
  const { omit, encoding, prefix, value, canonical, expected } = vector;
  const recipe = { omit, encoding, prefix };
  expect.hasAssertions();
  if (canonical !== undefined) expect(recipeKey(recipe, value)).toBe(canonical);
  if (expected !== undefined) expect(recipeDigest(recipe, value)).toBe(expected);
});

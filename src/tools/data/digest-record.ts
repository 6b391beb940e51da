import { placeKeys } from "../../../templates/runtime/projection.js";
import {
  type Recipe,
  recipeDigest,
  recipeKey,
  verifyRecipe,
} from "../../../templates/runtime/recipe.js";
import { SchemaError } from "../../../templates/runtime/schema-error.js";
import { pointerOf } from "../../base/json.js";
import { type DataRecord, inTextOrder, type PlacedIssue } from "./record.js";

export type DigestPart = "digest" | "canonical";

/** A record's digest or the text that is hashed, or else why it has none. */
export function digestRecord(
  recipe: Recipe,
  part: DigestPart,
  record: DataRecord,
): string | PlacedIssue[] {
  const { value, faults, roundings } = record;
  if (faults.length + roundings.length > 0) return [...faults, ...roundings].sort(inTextOrder);
  try {
    return part === "digest" ? recipeDigest(recipe, value) : recipeKey(recipe, value);
  } catch (error) {
    if (error instanceof SchemaError) return record.place(error.issues);
    throw error;
  }
}

/** The issue of a record whose `field` does not hold `digest`, which is its own. */
export function selfDigestIssues(
  recipe: Recipe,
  digest: string,
  record: DataRecord,
): PlacedIssue[] {
  if (verifyRecipe(recipe, record.value)) return [];
  const path = pointerOf(placeKeys(recipe.field ?? ""));
  const message = `expected the record's own digest, ${JSON.stringify(digest)}`;
  return record.place([{ path, keyword: "digest", message }]);
}

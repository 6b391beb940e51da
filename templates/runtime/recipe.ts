import { canonicalJson } from "./canonical-json.js";
import { hasKey, isJsonObject, setKey } from "./json.js";
import { childPointer } from "./pointer.js";
import { type Projection, placeKeys, project } from "./projection.js";
import { SchemaError } from "./schema-error.js";
import { type HashEncoding, sha256 } from "./sha256.js";

/** What a contract really hashes, and how it spells the result. */
export interface Recipe extends Projection {
  /** Escapes DEL and all that is not ASCII, as Python's `json.dumps` does by default. */
  readonly ascii?: boolean;
  /** Text hashed before the JSON, with no separator added. */
  readonly domain?: string;
  /** The default is `base64url`. */
  readonly encoding?: HashEncoding;
  /** Keeps this many encoded characters. */
  readonly length?: number;
  /** The default is `sha256:` for base64url, and nothing for hex. */
  readonly prefix?: string;
  /** The place that holds the digest. It is left out of the hash. */
  readonly field?: string;
}

/** The canonical text of a value's projection, without the domain. */
export function recipeKey(recipe: Recipe, value: unknown): string {
  const { field, omit = [] } = recipe;
  const projection = field === undefined ? recipe : { ...recipe, omit: [...omit, field] };
  const text = canonicalJson(project(projection, value));
  return recipe.ascii ? text.replace(/[\x7f-\uffff]/g, escapeCodeUnit) : text;
}

export function recipeDigest(recipe: Recipe, value: unknown): string {
  const { domain = "", encoding = "base64url", length } = recipe;
  const prefix = recipe.prefix ?? (encoding === "hex" ? "" : "sha256:");
  return prefix + sha256(domain + recipeKey(recipe, value), encoding).slice(0, length);
}

/** Whether the recipe's `field` holds the value's digest. A value that has no digest fails. */
export function verifyRecipe(recipe: Recipe, value: unknown): boolean {
  const claimed = fieldKeys(recipe).reduce(childAt, value);
  try {
    return typeof claimed === "string" && claimed === recipeDigest(recipe, value);
  } catch (error) {
    if (error instanceof SchemaError) return false;
    throw error;
  }
}

/** Writes the value's digest at the recipe's `field`, in place. It adds missing parent objects. */
export function sealRecipe(recipe: Recipe, value: unknown): void {
  const keys = fieldKeys(recipe);
  let parent = value;
  let path = "";
  for (const [index, key] of keys.entries()) {
    path = childPointer(path, key);
    // The digest comes last, since the parents that are added count in it.
    if (index === keys.length - 1) setChild(parent, key, recipeDigest(recipe, value), path);
    else if (childAt(parent, key) === undefined) setChild(parent, key, {}, path);
    parent = childAt(parent, key);
  }
}

function escapeCodeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function fieldKeys({ field }: Recipe): string[] {
  if (field === undefined) throw new TypeError("The recipe has no field to hold its digest");
  return placeKeys(field);
}

function isIndex(key: string): boolean {
  return /^(?:0|[1-9]\d*)$/.test(key);
}

function childAt(parent: unknown, key: string): unknown {
  if (Array.isArray(parent)) return isIndex(key) ? parent[Number(key)] : undefined;
  return isJsonObject(parent) && hasKey(parent, key) ? parent[key] : undefined;
}

function setChild(parent: unknown, key: string, child: unknown, path: string): void {
  if (isJsonObject(parent)) setKey(parent, key, child);
  else if (Array.isArray(parent) && isIndex(key) && Number(key) <= parent.length) {
    parent[Number(key)] = child;
  } else {
    const message = "cannot write the digest: its parent has no such place";
    throw new SchemaError([{ path, keyword: "type", message }]);
  }
}

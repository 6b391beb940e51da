import { canonicalJson } from "./canonical-json.js";
import { sha256WellFormed } from "./sha256.js";

/** The sha256 of a value's RFC 8785 text, as 64 hex characters. */
export function canonicalSha256(value: unknown): string {
  return sha256WellFormed(canonicalJson(value), "hex");
}

/** The sha256 of a value's RFC 8785 text, as `sha256:` and 43 base64url characters. */
export function canonicalDigest(value: unknown): string {
  return `sha256:${sha256WellFormed(canonicalJson(value), "base64url")}`;
}

import { createHash } from "node:crypto";
import { describe, expect, it, vi } from "vitest";
import { canonicalJson } from "../../templates/runtime/canonical-json.js";
import { canonicalDigest, canonicalSha256 } from "../../templates/runtime/digest.js";
import { hashOf, isHash, spellHash } from "../../templates/runtime/hash-of.js";

const text = '{"a":"é","b":1}';
const value = { b: 1, a: "é" };
const reference = (encoding) => createHash("sha256").update(text).digest(encoding);

describe("hashOf", () => {
  it.each([
    ["hex", reference("hex")],
    ["HEX", reference("hex").toUpperCase()],
    ["base64", reference("base64")],
    ["base64url", reference("base64url")],
  ])("spells text, bytes and JSON in %s", (encoding, expected) => {
    for (const hash of [hashOf.text(text), hashOf.bytes(Buffer.from(text)), hashOf.json(value)]) {
      expect(spellHash(hash, { prefix: "p:", encoding })).toBe(`p:${expected}`);
    }
  });

  it("recognises a hash from another copy of the runtime", async () => {
    vi.resetModules();
    const other = await import("../../templates/runtime/hash-of.js");
    expect(other.hashOf).not.toBe(hashOf);
    expect(isHash(other.hashOf.text(""))).toBe(true);
  });

  it("never takes data for a hash, or a hash for data", () => {
    const hash = hashOf.text("");
    expect([null, hash.hex, { ...hash }, new Map()].filter(isHash)).toEqual([]);
    expect(() => canonicalJson({ hash })).toThrow("an instance of Sha256Hash");
  });
});

it("hashes canonical text in both spellings", () => {
  expect(canonicalSha256(value)).toBe(reference("hex"));
  expect(canonicalDigest(value)).toBe(`sha256:${reference("base64url")}`);
});

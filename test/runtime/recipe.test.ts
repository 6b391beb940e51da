import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import {
  recipeDigest,
  recipeKey,
  sealRecipe,
  verifyRecipe,
} from "../../templates/runtime/recipe.js";
import { issuesThrown } from "./issues-thrown.js";

describe("recipeKey", () => {
  const record = { "a/b": 1, m: { x: 1, y: 2 }, rows: [{ k: 1, v: 2 }, "b", [2, 1]] };

  it.each([
    [{ pick: ["a/b", "absent", "toString"] }, { "a/b": 1 }],
    [{ pick: ["/a~1b", "/m/x"] }, { "a/b": 1, m: { x: 1 } }],
    [{ pick: ["/m/x", "m"] }, { m: { x: 1, y: 2 } }],
    [{ pick: ["/m/z", "/m/x/deeper", "/rows/01", "/rows/length"] }, {}],
    [{ pick: [] }, {}],
    [{ pick: ["/rows/1", "/rows/0/k"] }, { rows: [{ k: 1 }, "b"] }],
    [{ pick: ["m"], omit: ["/m/x", "/m/y"] }, { m: {} }],
    [{ omit: ["a/b", "m", "/rows/0", "/rows/1"] }, { rows: [[2, 1]] }],
    [{ pick: ["/rows/2"], sort: ["/rows/2"] }, { rows: [[1, 2]] }],
    [{ pick: ["m"], sort: ["m", "absent"], field: "/m/y", domain: "d" }, { m: { x: 1 } }],
  ])("projects %j without changing its input", (recipe, expected) => {
    const value = structuredClone(record);
    expect(recipeKey(recipe, value)).toBe(JSON.stringify(expected));
    expect(value).toEqual(record);
  });

  it("sorts strings by code unit, numbers by value and the rest by canonical text", () => {
    const list = [{ b: 0, a: 2 }, { a: 1 }, true, null, [], 10, 9, 9, "\uffff", "😀", "!", "\n"];
    const expected = [
      "\n",
      "!",
      "😀",
      "\uffff",
      9,
      9,
      10,
      [],
      null,
      true,
      { a: 1 },
      { a: 2, b: 0 },
    ];
    expect(JSON.parse(recipeKey({ sort: ["list"] }, { list })).list).toEqual(expected);
  });

  it("normalises before it sorts", () => {
    const key = recipeKey({ nfc: true, sort: ["\u00e9"] }, { "e\u0301": ["e\u0301", "f"] });
    expect(key).toBe('{"\u00e9":["f","\u00e9"]}');
  });

  it("escapes as Python does, DEL included, and keeps the key order", () => {
    expect(recipeKey({ ascii: true }, { "\uffff": "~\x7f\u00e9\n\x1f", "😀": "/" })).toBe(
      '{"\\ud83d\\ude00":"/","\\uffff":"~\\u007f\\u00e9\\n\\u001f"}',
    );
  });

  it("treats __proto__ as a key", () => {
    const value = JSON.parse('{"__proto__":{"a":1,"b":2}}');
    expect(recipeKey({ pick: ["/__proto__/a"] }, value)).toBe('{"__proto__":{"a":1}}');
  });

  it("ignores what is not JSON outside the projection", () => {
    expect(recipeKey({ pick: ["a"], nfc: true }, { a: 1, at: new Date() })).toBe('{"a":1}');
  });

  const cycle = [];
  cycle.push(cycle, cycle);

  it.each([
    ["keys that NFC merges", { nfc: true }, { a: { "\u00e9": 1, "e\u0301": 2 } }, "/a/e\u0301"],
    ["a cycle", { nfc: true }, { a: cycle }, "/a/0"],
    ["a Map on the way to a place", { omit: ["/a/b"] }, { a: new Map() }, "/a"],
    ["a hole", { nfc: true }, { a: new Array(1) }, "/a/0"],
    ["NaN in a sorted array", { sort: ["a"] }, { a: [2, [Number.NaN], 1] }, "/a/1/0"],
  ])("refuses %s", (_, recipe, value, path) => {
    expect(issuesThrown(() => recipeKey(recipe, value))).toMatchObject([{ path, keyword: "json" }]);
  });

  it("shares the depth limit", () => {
    const deep = JSON.parse("[".repeat(20_000) + "]".repeat(20_000));
    expect(issuesThrown(() => recipeKey({ nfc: true }, deep))).toMatchObject([
      { keyword: "depth" },
    ]);
  });
});

describe("recipeDigest", () => {
  const hash = (text, encoding) => createHash("sha256").update(text).digest(encoding);

  it.each([
    [{}, `sha256:${hash("{}", "base64url")}`],
    [{ prefix: "" }, hash("{}", "base64url")],
    [{ encoding: "hex", domain: "é\0", ascii: true }, hash("é\0{}", "hex")],
    [{ encoding: "hex", length: 8, prefix: "0x" }, `0x${hash("{}", "hex").slice(0, 8)}`],
  ])("spells %j", (recipe, expected) => {
    expect(recipeDigest(recipe, {})).toBe(expected);
  });
});

describe("self-digests", () => {
  it.each(["digest", "stale", "/meta/digest", "/new/er/digest", "/list/0", "/list/1", "__proto__"])(
    "verifies what it sealed at %s until the value changes",
    (field) => {
      const recipe = { field, omit: ["signature"] };
      const value = { n: 1, stale: "old", meta: {}, list: ["x"] };
      expect(verifyRecipe(recipe, value)).toBe(false);
      sealRecipe(recipe, value);
      expect(verifyRecipe(recipe, { ...value, signature: "s" })).toBe(true);
      expect(verifyRecipe(recipe, { ...value, n: 2 })).toBe(false);
      expect(verifyRecipe(recipe, { ...value, n: "\ud800" })).toBe(false);
    },
  );

  it.each(["/none/digest", "/list/1", "/list/key"])("cannot seal at %s", (field) => {
    const issues = issuesThrown(() => sealRecipe({ field }, { none: null, list: [] }));
    expect(issues).toMatchObject([{ path: field }]);
  });
});

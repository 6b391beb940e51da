import { expect, test } from "vitest";
import { fastPattern } from "../../../src/schema/patterns/fast-pattern.js";
import { allStrings, patternMaker } from "../../analysis/patterns/random-patterns.js";

test.each([
  [/^[a-f]{10}$/u, /^(?:[a-f][a-f][a-f][a-f]){2}[a-f]{2}$/u],
  [/^(\d{4})-\d{2}$/u, /^(?:\d\d\d\d)-\d{2}$/u],
  [/^x-.*/u, /^x-/u],
  [/^[^\r\n]+$/u, /^[^\r\n]+$/],
])("%s becomes %s", (pattern, expected) => {
  expect(fastPattern(pattern)).toEqual(expected);
});

test.each([/^[a-z]{2,9}$/u, /^(a)\1$/u, /^.+.+$/u, /^\P{Lu}+$/u, /^[😀\S]+$/u, /^a{9}$/i])(
  "%s is left alone",
  (pattern) => {
    expect(fastPattern(pattern)).toBe(pattern);
  },
);

test("a rewritten pattern keeps every verdict", { tags: "long" }, () => {
  const maker = patternMaker(1, { atoms: ["a", "[^a]", ".", "[ab]", "😀", "\\S"] });
  const strings = allStrings(["a", "b", "\n", "\ud83d", "\ude00"], 4);
  let rewritten = 0;
  for (let round = 0; round < 1500; round++) {
    const pattern = maker.pattern();
    const fast = fastPattern(pattern);
    if (fast === pattern) continue;
    rewritten++;
    const differing = strings.find((text) => fast.test(text) !== pattern.test(text));
    expect(differing, `${pattern} as ${fast}`).toBeUndefined();
  }
  expect(rewritten).toBeGreaterThan(300);
});

test("an unrolled count accepts that length alone", () => {
  const lengths = Array.from({ length: 80 }, (_, length) => length);
  for (const count of lengths) {
    const fast = fastPattern(new RegExp(`^\\d{${count}}$`, "u"));
    expect(lengths.filter((length) => fast.test("7".repeat(length)))).toEqual([count]);
  }
});

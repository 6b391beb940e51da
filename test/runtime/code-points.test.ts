import fc from "fast-check";
import { test } from "vitest";
import { codePointLength } from "../../templates/runtime/code-points.js";

test("a surrogate pair counts once, and so does a lone surrogate", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "é", "例", "😀", "\ud83d", "\ude00") });
  fc.assert(
    fc.property(texts, (text) => codePointLength(text) === [...text].length),
    { seed: 1, numRuns: 2000 },
  );
});

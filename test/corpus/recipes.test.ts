import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { implementationTaskDedupKey } from "../../generated/index.js";
import { compileSubject } from "../support/project.js";
import { sharedPath } from "../support/shared.js";

test("the dedup recipe gives exactly the text of the original dedupKey", async () => {
  const { dedupKey } = await import(sharedPath("seeds", "schemas", "implementation-task.ts"));
  const awkward = ['"', "\\", "\n", "\0", "\x7f", "\u2028", "\uff5e", "😀", "B", "a", "9", "10"];
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: fc.constantFrom(...awkward), maxLength: 2 }),
  );
  const task = fc.record({ title: text, id: text, files: fc.array(text), component: text });
  fc.assert(
    fc.property(task, (each) => {
      expect(implementationTaskDedupKey(each)).toBe(dedupKey(each));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

const vectors = JSON.parse(readFileSync(sharedPath("corpus", "digests.json"), "utf8"));
const recipes = vectors.map(({ omit, encoding, prefix }, index) => [
  `v${index}`,
  { omit, encoding, prefix },
]);
const { api } = await compileSubject({ "x-recipes": Object.fromEntries(recipes) });

test.each(vectors.map((vector, index) => ({ ...vector, index })))(
  "generated functions meet vector $index, of $source",
  ({ index, value, canonical, expected }) => {
    expect.hasAssertions();
    if (canonical !== undefined) expect(api[`subjectV${index}Key`](value)).toBe(canonical);
    if (expected !== undefined) expect(api[`subjectV${index}Digest`](value)).toBe(expected);
  },
);

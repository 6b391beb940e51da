import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { compareLanguages } from "../../src/analysis/patterns/inclusion.js";
import { nearMisses } from "../../src/analysis/patterns/near-misses.js";
import { matchesEverything } from "../../src/analysis/patterns/pattern-facts.js";
import { sampleString } from "../../src/analysis/patterns/sample.js";
import { fastPattern } from "../../src/schema/patterns/fast-pattern.js";
import { readInstance } from "../support/contracts-corpus.js";
import { sharedPath } from "../support/shared.js";

const sources = new Set();

function collect(value) {
  if (typeof value !== "object" || value === null) return;
  if (typeof value.pattern === "string") sources.add(value.pattern);
  for (const key of Object.keys(value.patternProperties ?? {})) sources.add(key);
  Object.values(value).forEach(collect);
}

const read = (...segments) => readInstance(sharedPath("corpus", ...segments));

function compile(source) {
  try {
    return new RegExp(source, "u");
  } catch {
    return new RegExp(source);
  }
}

for (const name of readdirSync(sharedPath("corpus", "bench")))
  collect(read("bench", name, "schema.json"));
for (const name of readdirSync(sharedPath("corpus", "contracts"))) {
  const { schemas } = read("contracts", name, "project.json");
  for (const file of schemas) collect(read("contracts", name, file));
}
const patterns = Array.from(sources, compile);

test("every pattern gets a printable sample, and a near miss unless nothing fails it", () => {
  expect(patterns.length).toBeGreaterThan(100);
  for (const pattern of patterns) {
    const text = sampleString({ patterns: [pattern], words: ["field", "name"] });
    expect(text, String(pattern)).toMatch(pattern);
    expect(text, String(pattern)).toMatch(/^[ -~]*$/);
    const misses = [...nearMisses(text, pattern)];
    expect(misses.length === 0, String(pattern)).toBe(matchesEverything(pattern));
    expect(misses.filter((miss) => pattern.test(miss))).toEqual([]);
  }
});

test("every pattern's fast form is proved to have the same language", () => {
  for (const pattern of patterns) {
    const [plain, fast] = [{ patterns: [pattern] }, { patterns: [fastPattern(pattern)] }];
    expect(compareLanguages(plain, fast), String(pattern)).toEqual({ kind: "included" });
    expect(compareLanguages(fast, plain), String(pattern)).toEqual({ kind: "included" });
  }
});

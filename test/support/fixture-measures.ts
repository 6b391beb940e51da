import { casesOf } from "../../src/tools/fixtures/entry-cases.js";
import { limitsOfEntry } from "../../src/tools/fixtures/limits.js";
import { compileOk } from "./model.js";
import { judgeMutant, mutantsOf } from "./schema-mutants.js";

export async function entriesOf(options) {
  const { sources } = await compileOk(options);
  return sources.flatMap(({ definitions }) => definitions.filter(({ entry }) => entry));
}

/** The same `count` items in every run. */
export function sampleOf(items, count) {
  let state = 1;
  const keyed = items.map((item) => {
    state = (state * 48271) % 2147483647;
    return { item, key: state };
  });
  return keyed
    .sort((a, b) => a.key - b.key)
    .slice(0, count)
    .map(({ item }) => item);
}

/** Judges all the mutants of these entries, or a seeded sample of them. */
export function mutationScore(entries, count = Infinity, cap = 2500) {
  const limits = limitsOfEntry({ fixtureFormat: "documents", maxFixtureCases: cap });
  const cases = new Map();
  const result = { caught: 0, missed: [], noWitness: 0 };
  for (const mutant of sampleOf(entries.flatMap(mutantsOf), count)) {
    if (!cases.has(mutant.entry))
      cases.set(
        mutant.entry,
        casesOf(mutant.entry, {
          limits,
          draft: "2020-12",
          isOpenByDefault: true,
          hasSelfDigests: false,
        }),
      );
    const verdict = judgeMutant(mutant, cases.get(mutant.entry));
    if (verdict === "missed") result.missed.push(mutant.name);
    else result[verdict === "caught" ? "caught" : "noWitness"]++;
  }
  return result;
}

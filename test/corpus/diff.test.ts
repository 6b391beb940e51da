import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { descendantsOf } from "../../src/model/schema.js";
import { contractProjects, readInstance } from "../support/contracts-corpus.js";
import { compileSide, emptyTally, printTally, putOnTrial, scale } from "../support/diff-trial.js";
import { scratch } from "../support/project.js";
import { seeded } from "../support/random-schemas.js";
import { applyEdit, editsOf } from "../support/schema-edits.js";

const editsPerProject = 8 * scale;

/** The paths of a source and of all that it refers to. */
function closureOf(source, { sources }) {
  const reached = new Set([source]);
  for (const { definitions } of reached) {
    for (const { ref } of definitions.flatMap(({ schema }) => descendantsOf(schema)))
      if (ref) reached.add(sources.find(({ document }) => document === ref.document));
  }
  return [...reached].filter(({ isInput }) => isInput).map(({ document }) => document.source);
}

describe("single-keyword edits of public projects", () => {
  const total = emptyTally();

  it.each(contractProjects())("$name: no verdict is contradicted", async (project) => {
    const root = scratch();
    for (const path of project.schemas) cpSync(join(project.root, path), join(root, path));
    const options = { ...project.options, root };
    const whole = (await compileSide(options)).project;
    const edits = whole.sources
      .filter(({ isInput, definitions }) => isInput && definitions.length > 0)
      .flatMap((source) => editsOf(source.document.value).map((edit) => ({ source, edit })));
    const documentsFor = (row) =>
      project.cases
        .filter((it) => it.valid && it.schema === row.source && (it.pointer ?? "#") === row.pointer)
        .map(({ instance }) => readInstance(join(project.root, instance)));

    const tally = emptyTally();
    const random = seeded(8);
    while (tally.pairs < editsPerProject && edits.length > 0) {
      const [{ source, edit }] = edits.splice(random.below(edits.length), 1);
      const { path, value } = source.document;
      const inputs = closureOf(source, whole);
      const old = await compileSide({ ...options, inputs });
      const text = readFileSync(path);
      writeFileSync(path, JSON.stringify(applyEdit(value, edit)));
      // An edit that leaves a reference dangling gives no schema to compare.
      const next = await compileSide({ ...options, inputs });
      writeFileSync(path, text);
      const label = { source: source.document.source, ...edit };
      const trial = {
        label,
        draft: options.draft,
        random: seeded(tally.pairs),
        documentsFor,
        tally,
      };
      if (next) await putOnTrial(old, next, trial);
    }
    printTally(project.name, tally);
    total.pairs += tally.pairs;
    total.open += tally.open;
    expect(tally.faults).toEqual([]);
    expect(tally.witnesses).toBeGreaterThan(0);
  });

  it("leaves at most 5% of the edits with an unknown verdict", () => {
    expect(total.open / total.pairs).toBeLessThanOrEqual(0.05);
  });
});

import { expect, it } from "vitest";
import { generate } from "../../src/index.js";
import { describe as described } from "../../src/schema/model/describe.js";
import { compareSides } from "../../src/tools/diff/compare.js";
import { planSamples } from "../../src/tools/fixtures/plans/project-plans.js";
import { issuesOf } from "../../templates/runtime/explain.js";
import { constructs, leaves } from "./growth.js";
import { projectOf } from "./model.js";
import { seeded } from "./random-schemas.js";
import { loadGenerated } from "./run-generated.js";

/**
 * Counts the work of a job by two calls that no loop of ours goes far without: the lookup behind
 * `memo`, and the test of a value's kind. It throws past `most`, so an explosion ends as a failure.
 */
export async function stepsOf(job, most = Infinity) {
  const [{ get }, { isArray }] = [WeakMap.prototype, Array];
  let steps = 0;
  const count = () => {
    if (++steps === Math.floor(most) + 1) throw new Error(`The job took more than ${most} steps`);
  };
  WeakMap.prototype.get = function (key) {
    count();
    return get.call(this, key);
  };
  Array.isArray = (value) => {
    count();
    return isArray(value);
  };
  try {
    await job();
  } finally {
    Object.assign(WeakMap.prototype, { get });
    Object.assign(Array, { isArray });
  }
  return steps;
}

/** The same data with its keys in a seeded order, so that no result rests on a lucky one. */
function shuffled(value, random) {
  if (Array.isArray(value)) return value.map((item) => shuffled(item, random));
  if (typeof value !== "object" || value === null) return value;
  const ranked = Object.entries(value).map((entry) => [random.next(), entry]);
  ranked.sort(([left], [right]) => left - right);
  return Object.fromEntries(ranked.map(([, [key, member]]) => [key, shuffled(member, random)]));
}

const seed = Number(process.env.SEED ?? 1);
const schemaOf = (construct, size, leaf) => ({
  title: "X",
  ...shuffled(construct.schema(size, leaf), seeded(seed)),
});
const valuesOf = (construct, size) =>
  ["text", ""].map((text) => shuffled(construct.value(size, text), seeded(seed)));
const generated = (schema, emit) =>
  generate({
    root: "/project",
    inputs: ["x.json"],
    sources: { "x.json": JSON.stringify(schema) },
    emit,
  });
export const sideOf = async (schema) => ({
  project: await projectOf(schema),
  label: (path) => path,
});

/** Each prepares a job for a construct of some size. The job checks its own result. */
const jobs = {
  gen: (construct, size) => async () => {
    const { files, diagnostics } = await generated(schemaOf(construct, size, leaves.new), [
      "builders",
      "digests",
    ]);
    const errors = diagnostics
      .filter(({ severity }) => severity === "error")
      .map(({ code }) => code);
    expect(files.has("x.ts") || errors).toEqual(
      size > (construct.largest ?? Infinity) ? ["too-many-cases"] : true,
    );
  },
  guards: async (construct, size) => {
    const { files } = await generated(schemaOf(construct, size, leaves.new), ["guards"]);
    const { isX } = loadGenerated(files)("x");
    const values = valuesOf(construct, size);
    return () => expect(values.map((value) => isX(value))).toEqual([true, false]);
  },
  issues: async (construct, size) => {
    const [{ schema }] = (await projectOf(schemaOf(construct, size, leaves.new))).sources[0]
      .definitions;
    const values = valuesOf(construct, size);
    return () =>
      expect(values.map((value) => issuesOf(described(schema), value).length > 0)).toEqual([
        false,
        true,
      ]);
  },
  samples: async (construct, size) => {
    const [root] = (await projectOf(schemaOf(construct, size, leaves.new))).sources[0].definitions;
    return () =>
      expect(planSamples([root]).plans.get(root)).not.toEqual({ kind: "values", values: [] });
  },
  diff: async (construct, size) => {
    const sides = await Promise.all(
      [leaves.old, leaves.new].map((leaf) => sideOf(schemaOf(construct, size, leaf))),
    );
    return () => {
      const [{ backward }] = compareSides(...sides, true).changes;
      expect(backward.verdict).not.toBe("compatible");
    };
  },
};

/** Ten times the size may take a hundred times the steps, and what the budgets allow on top. */
const quadratic = 100;
const budgeted = { gen: 2e6, guards: 2e4, issues: 2e4, samples: 1e7, diff: 4e7 };

/** Adds a test, for each construct, that the job's steps stay in proportion when it grows tenfold. */
export function testGrowthOf(job) {
  for (const [name, construct] of Object.entries(constructs)) {
    const needsValue = job === "guards" || job === "issues";
    const isRefused = construct.largest !== undefined && job !== "gen" && job !== "diff";
    if ((needsValue && !construct.value) || isRefused) continue;
    it(`${job}: ${name}`, async () => {
      const small = await stepsOf(await jobs[job](construct, construct.size));
      const most = quadratic * small + budgeted[job];
      const large = await stepsOf(await jobs[job](construct, 10 * construct.size), most);
      expect(small).toBeGreaterThan(0);
      expect(large).toBeLessThanOrEqual(most);
    });
  }
}

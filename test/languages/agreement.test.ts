import { beforeAll, describe, expect, it } from "vitest";
import { goRunner } from "./go-runner.js";
import { compare } from "./harness.js";
import { pythonRunner } from "./python-runner.js";
import { rustRunner } from "./rust-runner.js";
import {
  corpusLabels,
  formatTests,
  ownCases,
  randomSubjects,
  requiredTests,
  vectors,
} from "./subjects.js";

const timeout = 900_000;

const batches = [
  {
    name: "the contracts' fixtures, the hard cases and the traps",
    make: ownCases,
    least: 2400,
    unchecked: ["a backreference", "fixture-password-no-repeats"],
    isLinted: true,
  },
  { name: "the 4,942 required tests", make: requiredTests, least: 4942 },
  {
    name: "the format tests, and the RFC 8785 and digest vectors",
    make: async () => [...(await formatTests()), ...(await vectors())],
    least: 600,
    unchecked: ["ecmascript-regex.json", "idn-email.json", "idn-hostname.json", "regex.json"],
  },
  { name: "the corpus's labels", make: corpusLabels, least: 685, leastForRust: 556 },
  { name: "random schemas and patterns", make: randomSubjects, least: 6000 },
];

describe.each(batches)("on $name", ({ make, least, unchecked = [], isLinted, leastForRust }) => {
  let subjects = [];
  beforeAll(async () => {
    subjects = await make();
  }, timeout);

  // Rust goes first, so that its compiler works while the others are generated.
  it.concurrent.each([rustRunner, goRunner, pythonRunner])(
    "$target agrees",
    { timeout },
    async (runner) => {
      // serde's derives take minutes over the largest project, so Rust gets it only with LINT=all.
      const isSpared = leastForRust && runner === rustRunner && process.env.LINT !== "all";
      const sizeOf = ({ project }) =>
        project.sources.flatMap(({ definitions }) => definitions).length;
      const [largest] = isSpared
        ? subjects.toSorted((left, right) => sizeOf(right) - sizeOf(left))
        : [];
      if (largest)
        console.log(`Rust is not given the ${largest.cases.length} labels of ${largest.name}.`);
      const result = await compare(
        runner,
        subjects.filter((subject) => subject !== largest),
      );
      expect(result.differences.slice(0, 20)).toEqual([]);
      expect(result.unchecked.sort()).toEqual(unchecked);
      expect(result.count).toBeGreaterThanOrEqual(isSpared ? leastForRust : least);
      // LINT=all runs the language's linters on the largest outputs too.
      if (isLinted || process.env.LINT === "all") await runner.lint(result.folder);
    },
  );
});

/** @module-tag long */
import { describe, expect, it, vi } from "vitest";
import { shapeOf } from "../src/analysis/simplify/simplify.js";
import { costOfSharing } from "../src/analysis/solver/sizes.js";
import { smallestChooser } from "../src/analysis/solver/smallest.js";
import { Solver } from "../src/analysis/solver/solver.js";
import { Budget } from "../src/base/budget.js";
import { compareSides } from "../src/tools/diff/compare.js";
import { repeatedIndex } from "../templates/runtime/unique-items.js";
import { constructs, explosive, leaves } from "./support/growth.js";
import { projectOf } from "./support/model.js";
import { compileSubject, generateIn } from "./support/project.js";
import { testInSmallHeap } from "./support/small-heap.js";
import { sideOf, stepsOf, testGrowthOf } from "./support/steps.js";
import { typeErrors } from "./support/typecheck.js";

// The slower halves of these tests are in corpus/growth.test.ts.

describe("ten times the size takes steps in proportion", () => {
  for (const job of ["gen", "guards", "issues"]) testGrowthOf(job);
});

describe("in a small heap", () => {
  testInSmallHeap(
    ["backtracking-pattern", "backreference", "base64-pattern", "union-of-lists"],
    {},
  );
});

describe("a guard that remembers verdicts", () => {
  const { schema, value } = constructs["a recursive untagged union"];

  it("is linear in the depth of the data, from the first level on", async () => {
    const { api } = await compileSubject(schema(10, leaves.new));
    for (const depth of [4, 8, 40, 400])
      await stepsOf(() => expect(api.isSubject(value(depth, "text"))).toBe(true), 1000 * depth);
  });

  it("forgets them when it returns or throws", async () => {
    const { api } = await compileSubject(schema(10, leaves.new));
    const data = value(20, "text");
    let last = data;
    while (typeof last.arg === "object") last = last.arg;
    const verdicts = ["text", "", data, "text"].map((arg) =>
      api.isSubject(Object.assign(last, { arg }) && data),
    );
    expect(verdicts).toEqual([true, false, false, true]);
  });

  it("compiles where only branches and members remember", async () => {
    const nested = constructs["nested contains under unevaluatedItems"].schema(14, leaves.new);
    const { files } = await compileSubject(nested);
    expect(files.get("subject.ts")).toContain("checkOnce");
    expect(typeErrors(files)).toEqual([]);
  });

  it("is not written for a tree, a tagged union or a few diamonds", async () => {
    const node = (kind) => ({
      type: "object",
      properties: { kind: { const: kind }, left: { $ref: "#" }, right: { $ref: "#" } },
      required: ["kind"],
    });
    const plain = [
      { anyOf: [{ type: "string" }, { type: "array", items: { $ref: "#" } }, node("a")] },
      { oneOf: [node("a"), node("b")] },
      constructs["allOf diamonds"].schema(3, leaves.new),
    ];
    for (const each of plain)
      expect((await compileSubject(each)).files.get("subject.ts")).not.toContain("checkOnce");
  });
});

it("a union too wide to compare still takes exactly one branch", async () => {
  const { api } = await compileSubject(constructs["untagged branches"].schema(100, leaves.new));
  const values = [{ v0: "a" }, { v99: "a" }, { v0: "a", v99: "a" }, { v0: "a", v99: "" }, {}];
  expect(values.map((each) => api.isSubject(each))).toEqual([true, true, false, true, false]);
});

describe("the solver", () => {
  const rootOf = async (schema) => (await projectOf(schema)).sources[0].definitions[0].schema;

  it("pays for trying a value on branches that part and meet many times", async () => {
    const costAt = async (size) =>
      costOfSharing(shapeOf(await rootOf(constructs["anyOf diamonds"].schema(size, leaves.new))));
    expect([await costAt(3), await costAt(20)]).toEqual([0, 128]);
  });

  it("pays for the automata of many patterns", async () => {
    const patterns = Array.from({ length: 20 }, (_, at) => ({ pattern: `p${at}x` }));
    const schema = await rootOf({ type: "string", allOf: patterns });
    const budget = new Budget(Infinity);
    new Solver().solve(schema, smallestChooser(), undefined, budget);
    expect(budget.steps).toBeGreaterThan(1000);
  });

  it("does not search among key patterns that both sides of a diff share", async () => {
    const { old, new: next } = explosive["many-key-patterns"];
    const [change] = compareSides(await sideOf(old), await sideOf(next), true).changes;
    expect([change.backward.verdict, change.forward.verdict]).toEqual(["breaking", "compatible"]);
  });
});

describe("uniqueItems on long texts", () => {
  // V8 hashes a string of more than 16,383 characters by its length alone.
  const texts = Array.from({ length: 40 }, (_, at) => String(at).padStart(17_000, "x"));

  it("keeps them out of a Set, where they would all collide", async () => {
    const { api } = await compileSubject({ type: "array", uniqueItems: true });
    const add = vi.spyOn(Set.prototype, "add");
    const verdicts = [texts, texts.map((id) => ({ id }))].map((items) => api.isSubject(items));
    const hashed = add.mock.calls.filter(([each]) => each?.length > 16_383).length;
    add.mockRestore();
    expect({ verdicts, hashed }).toEqual({ verdicts: [true, true], hashed: 0 });
  });

  it("finds the first one that repeats", () => {
    expect(repeatedIndex([...texts, texts[30], texts[2], 1, 1], 0)).toBe(40);
    expect(repeatedIndex([...texts, 1, 1, texts[2]], 0)).toBe(41);
  });
});

describe("a limit that costs the user something is noted", () => {
  const notesOn = async (schema, options) => {
    const { diagnostics } = await generateIn(
      { "schemas/x.json": schema },
      { emit: ["types"], strict: true, ...options },
    );
    return [...new Set(diagnostics.map(({ severity, code }) => `${severity} ${code}`))];
  };

  it("for a type", async () => {
    const base = constructs["many keys"].schema(100, leaves.new);
    const oneOf = Array.from({ length: 40 }, (_, at) => ({
      required: [`k${at}`],
      propertyNames: { maxLength: at + 3 },
    }));
    expect(await notesOn({ ...base, required: [], oneOf })).toEqual(["note wide-type"]);
  });

  it("for a chain of conditions that share one reference", async () => {
    const link = (next, at) => ({
      if: next,
      then: { allOf: [next], maxLength: 99 + at },
      else: { allOf: [next], maxLength: 50 + at },
    });
    const links = Array.from({ length: 32 }, (_, at) => [
      `d${at}`,
      link({ $ref: `#/$defs/d${at + 1}` }, at),
    ]);
    const schema = { $ref: "#/$defs/d0", $defs: { ...Object.fromEntries(links), d32: leaves.new } };
    await stepsOf(async () => expect(await notesOn(schema)).toEqual(["note wide-type"]), 1e7);
  });

  it("for a declaration", async () => {
    const options = { targets: ["declarations"], declarations: { format: false } };
    expect(await notesOn(explosive["nested-min-items"].old, options)).toEqual(["note wide-type"]);
  });

  it("for a page of docs", async () => {
    const schema = constructs["nested objects"].schema(12, leaves.new);
    expect(await notesOn(schema, { targets: ["docs"] })).toEqual(["note docs-cut"]);
  });
});

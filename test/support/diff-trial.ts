import { registerSchema, unregisterSchema, validate } from "@hyperjump/json-schema/draft-2020-12";
import { constructValue } from "../../src/analysis/solver/construct.js";
import { resolveConfig } from "../../src/base/config/resolve-config.js";
import { disk } from "../../src/node/disk.js";
import { compile } from "../../src/schema/compile.js";
import { accepts } from "../../src/schema/model/describe.js";
import { descendantsOf } from "../../src/schema/model/schema.js";
import { compareSides } from "../../src/tools/diff/compare.js";
import { pointerKeys } from "../../templates/runtime/pointer.js";
import "./hyperjump.js";
import { subschemasOf } from "./schema-edits.js";

/** Undefined if the schemas have errors. */
export async function compileSide(options) {
  const { project } = await compile(resolveConfig(options, disk, () => {}));
  return project && { project, label: (source) => source };
}

const dialects = { 4: "http://json-schema.org/draft-04/schema" };
let count = 0;

/**
 * Hyperjump's verdicts on the files of a project as they are written. Only the references are
 * spelled anew, since it cannot follow some projects' ids.
 */
function hyperjumpOn({ sources }, draft) {
  const base = `https://judge.example/diff-${count++}/`;
  const uriOf = ({ document, pointer }) =>
    `${base}${sources.findIndex((each) => each.document === document)}#${encodeURI(pointer)}`;
  const uris = sources.map(({ document, definitions }, index) => {
    const copy = structuredClone(document.value);
    for (const [, schema] of subschemasOf(copy))
      for (const keyword of ["$id", "id", "examples", "default"]) delete schema[keyword];
    for (const { ref, origin } of definitions.flatMap(({ schema }) => descendantsOf(schema))) {
      const written = ref && pointerKeys(origin.pointer).reduce((it, key) => it[key], copy);
      if (written?.$ref && ref.document === document && ref.pointer === origin.pointer) continue;
      if (written?.$ref) written.$ref = uriOf(ref);
    }
    registerSchema(
      copy,
      base + index,
      dialects[draft] ?? "https://json-schema.org/draft/2020-12/schema",
    );
    return base + index;
  });
  const validators = new Map();
  return {
    accepts: async (definition, value) => {
      if (!validators.has(definition))
        validators.set(definition, await validate(uriOf(definition)));
      return validators.get(definition)(value).valid;
    },
    close: () => uris.forEach((uri) => void unregisterSchema(uri)),
  };
}

const oddValues = [
  null,
  true,
  0,
  -1,
  1,
  1.5,
  101,
  "",
  "a",
  "A",
  "0",
  "a".repeat(41),
  [],
  {},
  [0, 0],
];

/** The value with one member somewhere inside it replaced, dropped, added or repeated. */
function mutated(value, random) {
  if (typeof value !== "object" || value === null || random.below(6) === 0) {
    if (typeof value === "number" && random.below(2) === 0)
      return value + random.pick([-1, 1, 0.5]);
    if (typeof value !== "string" || random.below(2) === 0) return random.pick(oddValues);
    return random.pick([value.slice(1), `${value}0`, `!${value}`, value + value.slice(-1)]);
  }
  const members = Object.entries(value);
  const at = random.below(members.length);
  const roll = members.length === 0 ? 0 : random.below(8);
  if (roll === 0) members.push(["another", members[at]?.[1] ?? random.pick(oddValues)]);
  else if (roll === 1) members.splice(at, 1);
  else members[at] = [members[at][0], mutated(members[at][1], random)];
  return Array.isArray(value) ? members.map(([, item]) => item) : Object.fromEntries(members);
}

/** Fixture values of a schema and the given documents, each also with random mutations. */
function dataFor(schema, given, random) {
  const built = [
    ["minimal", 0],
    ["full", 0],
    ["full", 1],
  ].flatMap(([style, seed]) => {
    const value = constructValue(schema, { style, seed });
    return value === undefined ? [] : [value];
  });
  const starts = [...built, ...given];
  return starts.length === 0
    ? []
    : [...starts, ...random.times(100, 100, () => mutated(random.pick(starts), random))];
}

export function emptyTally() {
  return {
    pairs: 0,
    open: 0,
    compatible: 0,
    breaking: 0,
    unknown: 0,
    witnesses: 0,
    values: 0,
    faults: [],
    doubts: [],
  };
}

/**
 * Compares two compiled sides and puts every verdict on trial: hyperjump judges each witness, and
 * each `compatible` meets data. `documentsFor` gives further data for a row.
 */
export async function putOnTrial(old, next, { label, draft, random, documentsFor, tally }) {
  const report = compareSides(old, next);
  const sides = [old, next].map(({ project }) => ({ project, judge: hyperjumpOn(project, draft) }));
  const definitionOf = ({ sources }, row) =>
    sources
      .find(({ document }) => document.source === row.source)
      .definitions.find(({ pointer, kind }) => `#${pointer}` === row.pointer && kind !== "variant");
  const unknownBefore = tally.unknown;
  for (const row of report.changes) {
    const witnesses = [row.backward, row.forward].flatMap(({ findings = [] }) =>
      findings.map(({ witness }) => witness),
    );
    for (const [direction, [from, to]] of [
      ["backward", sides],
      ["forward", sides.toReversed()],
    ]) {
      const { verdict, findings = [], reason } = row[direction];
      const [left, right] = [definitionOf(from.project, row), definitionOf(to.project, row)];
      const where = { label, type: row.type, direction };
      tally[verdict]++;
      if (verdict === "unknown") tally.doubts.push({ ...where, reason });
      for (const { witness } of findings) {
        tally.witnesses++;
        const verdicts = [
          await from.judge.accepts(left, witness),
          await to.judge.accepts(right, witness),
        ];
        if (!verdicts[0] || verdicts[1]) tally.faults.push({ ...where, witness, verdicts });
      }
      if (verdict !== "compatible") continue;
      const data = dataFor(left.schema, [...witnesses, ...documentsFor(row)], random).filter(
        (value) => accepts(left.schema, value),
      );
      tally.values += data.length;
      for (const value of data.filter((each) => !accepts(right.schema, each)).slice(0, 1))
        tally.faults.push({ ...where, contradictedBy: value });
    }
  }
  for (const { judge } of sides) judge.close();
  tally.pairs++;
  if (tally.unknown > unknownBefore) tally.open++;
  return report;
}

/** How many times the usual number of seeded cases to run. The figures in docs/performance.md set it. */
export const scale = Number(process.env["DIFF_SCALE"] ?? 1);

export function printTally(name, { faults, doubts, ...counts }) {
  if (process.env["DIFF_SCALE"]) console.log(name, JSON.stringify({ ...counts, faults, doubts }));
}

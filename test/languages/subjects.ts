// The batches that every language is given. See harness.ts for their form.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../src/base/group-by.js";
import { memoryHost } from "../../src/base/memory-host.js";
import { lowerProject } from "../../src/checks/program.js";
import { disk } from "../../src/node/disk.js";
import { allStrings, patternMaker } from "../analysis/patterns/random-patterns.js";
import { compileOk, randomTrials } from "../support/model.js";
import {
  corpusSubjects,
  fiveContracts,
  generateSubject,
  hardCases,
} from "../support/model-samples.js";
import { seeded } from "../support/random-schemas.js";
import { sharedPath } from "../support/shared.js";
import { taggedTrials } from "../support/tagged-schemas.js";
import { traps } from "./traps.js";

const read = (...path) => readFileSync(sharedPath("corpus", ...path), "utf8");

function definitionAt(project, source, pointer = "#") {
  const { definitions } = project.sources.find(({ document }) => document.source === source);
  return definitions.find((each) => `#${each.pointer}` === pointer && each.entry);
}

/** A subject of one schema. `files` are others that it may refer to. */
async function subjectOf(name, schema, cases, options = {}, files = {}) {
  const path = "schemas/subject.json";
  const host = memoryHost("/project", { ...files, [path]: JSON.stringify(schema) }, disk.packages);
  const settings = { root: "/project", names: { [path]: "Subject" }, entries: [path], ...options };
  const project = await compileOk(settings, host);
  const definition = definitionAt(project, path);
  return { name, project, cases: cases.map((each) => ({ ...each, definition })) };
}

async function officialGroups(draft, folder, options) {
  const suite = sharedPath("corpus/json-schema-test-suite");
  const remotes = readdirSync(join(suite, "remotes"), { recursive: true })
    .filter((path) => path.endsWith(".json"))
    .map((path) => [`remotes/${path}`, readFileSync(join(suite, "remotes", path), "utf8")]);
  const settings = { draft, refs: { "http://localhost:1234/": "remotes" }, ...options };
  const directory = join(suite, "tests", `draft${draft}`, folder);
  const subjects = [];
  for (const file of readdirSync(directory).filter((name) => name.endsWith(".json"))) {
    for (const { schema, tests } of JSON.parse(readFileSync(join(directory, file), "utf8"))) {
      const cases = tests.map(({ data, valid }) => ({ data, valid }));
      const files = JSON.stringify(schema).includes("localhost") ? Object.fromEntries(remotes) : {};
      subjects.push(await subjectOf(file, schema, cases, settings, files));
    }
  }
  return subjects;
}

/** Most groups compile to the same program in every draft. Such groups share one output. */
export async function requiredTests() {
  const byProgram = new Map();
  for (const draft of ["4", "6", "7", "2019-09", "2020-12"]) {
    for (const subject of await officialGroups(draft, "", { formats: "annotate" })) {
      const key = JSON.stringify(lowerProject(subject.project));
      const known = byProgram.get(key);
      const { definition } = (known ?? subject).cases[0];
      if (known) known.cases.push(...subject.cases.map((each) => ({ ...each, definition })));
      else byProgram.set(key, subject);
    }
  }
  return [...byProgram.values()];
}

/** Small batches, whose runtimes are each cut in another way: one for each keyword and each trap. */
export async function singleFeatures() {
  const groups = await officialGroups("2020-12", "", { formats: "annotate" });
  const byKeyword = groupBy(groups, ({ name }) => name);
  const alone = [...(await trapSubjects()), ...[...byKeyword.values()].map(([first]) => first)];
  return [...alone.map((subject) => [subject]), ...byKeyword.values()];
}

export const formatTests = () => officialGroups("2020-12", "optional/format", {});

export async function vectors() {
  const texts = readdirSync(sharedPath("corpus/rfc8785/input")).map((name) =>
    read("rfc8785/input", name),
  );
  const groups = groupBy(JSON.parse(read("digests.json")), ({ omit, encoding, prefix }) =>
    JSON.stringify({ omit, encoding, prefix }),
  );
  const random = seeded(1);
  const bits = new Uint32Array(random.times(4000, 4000, () => random.below(2 ** 32)));
  const doubles = [...new Float64Array(bits.buffer)].filter(Number.isFinite);
  const near = random.times(2000, 2000, () => random.next() * 10 ** (random.below(34) - 10));
  const data = [
    ...texts.map((text) => ({ text, data: JSON.parse(text) })),
    { data: doubles },
    { data: near },
  ];
  return Promise.all([
    subjectOf("RFC 8785", { title: "Any" }, data),
    ...[...groups].map(([recipe, group]) =>
      subjectOf(
        recipe,
        { title: "Any" },
        group.map(({ value }) => ({ data: value })),
        {
          recipes: { Subject: { published: JSON.parse(recipe) } },
        },
      ),
    ),
  ]);
}

/** Of each public project, the types that its labels are about. */
export async function corpusLabels() {
  const subjects = [];
  for (const { name, options, cases } of corpusSubjects().filter(({ cases }) => cases.length > 0)) {
    const places = cases.map(({ source, pointer }) =>
      pointer === "#" ? source : source + pointer,
    );
    const select = [...new Set(places)];
    const project = await compileOk({ ...options, select });
    const placed = cases.map((each) => ({
      ...each,
      definition: definitionAt(project, each.source, each.pointer),
    }));
    subjects.push({ name, project, cases: placed });
  }
  return subjects;
}

/** The five contracts and the hard cases, with their records and fixtures, and the traps. */
export async function ownCases() {
  const subjects = [];
  for (const subject of [fiveContracts(), ...hardCases()]) {
    const { samples } = await generateSubject(subject, "json-schema", ["cases"]);
    const project = await compileOk(subject.options);
    const cases = samples.map(({ source, pointer, data, valid }) => ({
      definition: definitionAt(project, source, pointer),
      data,
      valid,
    }));
    subjects.push({ name: subject.name, project, cases });
  }
  return [...subjects, ...(await trapSubjects())];
}

function trapSubjects() {
  return Promise.all(
    Object.entries(traps).map(([name, { schema, data = [], texts = [], options }]) => {
      const cases = [...data.map((each) => ({ data: each })), ...texts.map((text) => ({ text }))];
      return subjectOf(name, schema, cases, options);
    }),
  );
}

/** SEEDS=1000-1500 searches further than the usual run. */
export function randomSubjects() {
  const trials = [...randomTrials("0-80"), ...taggedTrials(12)];
  const schemas = trials.map(({ seed, schema, values }) =>
    subjectOf(
      `seed ${seed}`,
      schema,
      values.slice(0, 50).map((data) => ({ data })),
    ),
  );
  const patterns = [
    [undefined, ["a", "b", "-"]],
    [
      ["a", "[^a]", ".", "😀", "\\S", "\\-"],
      ["a", "\n", "😀"],
    ],
  ].map(([atoms, alphabet]) => {
    const maker = patternMaker(trials[0].seed, { atoms });
    const sources = trials.map(() => maker.source());
    const properties = Object.fromEntries(
      sources.map((pattern, index) => [`p${index}`, { pattern }]),
    );
    const cases = allStrings(alphabet, 3).map((text) => ({
      data: Object.fromEntries(Object.keys(properties).map((key) => [key, text])),
    }));
    // A guard stops at the first key that fails, so each pattern is tried by itself too.
    const alone = cases.flatMap(({ data }) =>
      Object.entries(data).map((it) => ({ data: Object.fromEntries([it]) })),
    );
    return subjectOf("patterns", { type: "object", properties }, [...cases, ...alone]);
  });
  return Promise.all([...schemas, ...patterns]);
}

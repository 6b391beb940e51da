// Sends the same cases to each language, and compares its answers with TypeScript's.
//
// A subject is `{ name, project, cases }`, and a case `{ definition, data?, text?, valid? }`.
// A batch of subjects becomes one output, so that a compiler is started once.
//
// A runner is `{ target, abilities, run(folder, project, entries, input) }`. The folder holds the
// target's output, and an entry is a `NativeType`. Each line of the input is `[entry, data, text]`:
// the entry's index, the value as JSON text with sorted keys (or null), and text for `parse`.
// Each line of the output is an object, in which an outcome is a string or a list of issues,
// and an issue is `[path, keyword, message]`:
//
//   is       the guard's verdict             issues   what `validate` gives
//   digest   the outcome of `digest`         load     `sha256` of the model that `load` gives
//   build    `canonical` of the model that `build` gives, if the entry has a builder
//   recipes  for each: the outcomes of its key and digest, and its verdict or null
//   parse    `canonical` of the model that `parse` gives. With no data, this is all.
import { execFile } from "node:child_process";
import { resolveConfig } from "../../src/base/config/resolve-config.js";
import { memo } from "../../src/base/memo.js";
import { lowerProject } from "../../src/checks/program.js";
import { disk } from "../../src/node/disk.js";
import { describeDefinition } from "../../src/schema/model/describe.js";
import { builtInLayouts } from "../../src/targets/layouts.js";
import { planNative } from "../../src/targets/native/plan.js";
import { renderTargets } from "../../src/targets/targets.js";
import { build } from "../../templates/runtime/build.js";
import { canonicalJson } from "../../templates/runtime/canonical-json.js";
import { canonicalDigest, canonicalSha256 } from "../../templates/runtime/digest.js";
import { issuesOf } from "../../templates/runtime/explain.js";
import { findJsonFault } from "../../templates/runtime/json-fault.js";
import { parseJson } from "../../templates/runtime/parse-json.js";
import { recipeDigest, recipeKey, verifyRecipe } from "../../templates/runtime/recipe.js";
import { SchemaError } from "../../templates/runtime/schema-error.js";
import { scratch } from "../support/project.js";

/** Runs a program and gives its output. If it fails, the error holds all that it printed. */
export function run(program, args, { input = "", ...options } = {}) {
  return new Promise((resolve, reject) => {
    const child = execFile(
      program,
      args,
      { maxBuffer: 1 << 30, timeout: 600_000, ...options },
      (error, out) =>
        error ? reject(new Error(`${error.message}\n${out.slice(-6000)}`)) : resolve(out),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

/** The subjects as one project, each in a folder of its own. */
function merged(subjects) {
  const sources = subjects.flatMap(({ project }, index) =>
    project.sources.map((source) => ({ ...source, module: `s${index}/${source.module}` })),
  );
  return { sources, recipes: [] };
}

/**
 * Gives the folder with the output, the number of cases that were run, the names of the subjects
 * with an entry that has no checks, and a line for each answer that differs.
 */
export async function compare(runner, subjects) {
  const project = merged(subjects);
  const config = resolveConfig({ root: "/", targets: [runner.target] }, disk, () => {});
  const program = lowerProject(project);
  const context = {
    project,
    config,
    program: () => program,
    fixtures: new Map(),
    layouts: builtInLayouts,
    report() {},
  };
  const folder = scratch(await renderTargets(context));
  const { types } = planNative(context, { ...runner.abilities, takesLoop: () => false });
  const typeOf = new Map(types.map((type) => [type.definition, type]));

  const unchecked = new Set();
  const indices = new Map();
  const asked = subjects.flatMap(({ name, cases }) =>
    cases.flatMap((each) => {
      const entry = typeOf.get(each.definition);
      if (!entry.functions.validate) unchecked.add(name);
      if (!entry.functions.validate) return [];
      if (!indices.has(entry)) indices.set(entry, indices.size);
      // Where a string cannot hold a lone surrogate, only text can bring one.
      const isHeld = runner.abilities.holdsLoneSurrogates || !holdsLoneSurrogate(each.data);
      const data = "data" in each && isHeld ? textOf(each.data, true) : null;
      return {
        ...each,
        name,
        entry,
        line: [indices.get(entry), data, each.text ?? textOf(each.data)],
      };
    }),
  );
  const input = asked.map(({ line }) => `${JSON.stringify(line)}\n`).join("");
  const output = await runner.run(folder, project, [...indices.keys()], input);
  const answers = output.split("\n").slice(0, -1);
  if (answers.length !== asked.length)
    throw new Error(`${answers.length} of ${asked.length} answers`);

  const differences = asked.flatMap(({ name, entry, line: [, data, text], valid }, index) => {
    const found = JSON.parse(answers[index]);
    const question = `${entry.functions.build} ${entry.recipes.length} ${data} ${text}`;
    const known = answersOf(entry.definition);
    if (!known.has(question)) known.set(question, answerOf(entry, data, text));
    const expected = {
      ...known.get(question),
      ...(valid !== undefined && data !== null && { is: valid }),
    };
    return Object.keys(expected).flatMap((key) => {
      const [wanted, given] = [expected, found].map((it) =>
        JSON.stringify(comparable(key, it[key])),
      );
      const isValid = typeof expected[key] === "string";
      if (wanted === given || (isValid && isBeyondModel(found[key], data ?? text))) return [];
      const about = `${name} ${entry.definition.name} ${key} of ${text.slice(0, 200)}`;
      return `${about}: ${given?.slice(0, 300)}, not ${wanted.slice(0, 300)}`;
    });
  });
  return { folder, count: asked.length, unchecked: [...unchecked], differences };
}

/** TypeScript's answers serve every language. */
const answersOf = memo(() => new Map());

/** A whole number that does not fit a field of 64 bits. */
function isBeyondModel(outcome, text) {
  const [, keyword, message] = (Array.isArray(outcome) && outcome[0]) || [];
  return keyword === "model" && /64.bit/.test(message) && /\d{19}|e\+/.test(text);
}

/** Each parser has its own words. A builder's issues follow its keys, to which not every map gives an order. */
function comparable(key, answer) {
  if (key === "recipes") return answer?.map((each) => each.map((it) => comparable("", it)));
  if (!Array.isArray(answer)) return answer;
  // Not every language's string can hold the path of a key with a lone surrogate.
  const issues = answer.map((it) => (it[1] === "json" ? [it[0].toWellFormed(), it[1]] : it));
  return key === "build" ? issues.map(String).sort() : issues;
}

function holdsLoneSurrogate(data) {
  return /(?<!\\)(?:\\\\)*\\ud[89a-f]/.test(JSON.stringify(data) ?? "");
}

const byCodePoints = ([left], [right]) => Buffer.compare(Buffer.from(left), Buffer.from(right));

/** With sorted keys, or else with each small integer as `1.0`. */
function textOf(value, isSorted) {
  if (typeof value !== "object" || value === null)
    return !isSorted && Number.isSafeInteger(value) ? `${value}.0` : JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => textOf(item, isSorted))}]`;
  const members = isSorted ? Object.entries(value).sort(byCodePoints) : Object.entries(value);
  return `{${members.map(([key, item]) => `${JSON.stringify(key)}:${textOf(item, isSorted)}`)}}`;
}

const listed = (issues) => issues.map(({ path, keyword, message }) => [path, keyword, message]);

function outcome(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof SchemaError) return listed(error.issues);
    throw error;
  }
}

function answerOf({ definition, functions, recipes }, dataText, text) {
  const description = describeDefinition(definition);
  const checked = (value) => {
    const issues = issuesOf(description, value);
    if (issues.length > 0) throw new SchemaError(issues);
    return value;
  };
  const parse = outcome(() => {
    const value = parseJson(text);
    // TypeScript refuses a lone surrogate when it hashes, and the others when they parse.
    if (holdsLoneSurrogate(value)) throw new SchemaError([findJsonFault(value)]);
    return canonicalJson(checked(value));
  });
  if (dataText === null) return { parse };
  const data = JSON.parse(dataText);
  const issues = listed(issuesOf(description, data));
  const isValid = (value) => issuesOf(description, value).length === 0;
  return {
    is: issues.length === 0,
    issues,
    digest: outcome(() => canonicalDigest(checked(data))),
    load: outcome(() => canonicalSha256(checked(data))),
    ...(functions.build && {
      build: outcome(() => canonicalJson(build(description, data, isValid))),
    }),
    recipes: recipes.map(({ recipe }) => [
      outcome(() => recipeKey(recipe, data)),
      outcome(() => recipeDigest(recipe, data)),
      recipe.field === undefined ? null : verifyRecipe(recipe, data),
    ]),
    parse,
  };
}

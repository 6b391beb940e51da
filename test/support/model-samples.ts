import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { formatDiagnostics } from "../../src/base/diagnostics/format.js";
import { generate } from "../../src/index.js";
import { contractProjects, readInstance, readRecords } from "./contracts-corpus.js";
import { repoRoot } from "./shared.js";

// A subject is a project's `options` and its labelled `cases`: { source, pointer, data, valid }.

export function fiveContracts() {
  const cases = readdirSync(join(repoRoot, "test/records")).flatMap((file) =>
    readRecords(join(repoRoot, "test/records", file)).map((data) => ({
      source: `schemas/${file.replace(".jsonl", ".schema.json")}`,
      pointer: "#",
      data,
      valid: true,
    })),
  );
  return { name: "contracts", options: { root: repoRoot }, cases };
}

/** The folders of test/cases, and of test/targets/cases, which are hard for models alone. */
export function hardCases() {
  return ["test/cases", "test/targets/cases"].flatMap((folder) =>
    readdirSync(join(repoRoot, folder), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => {
        const root = join(repoRoot, folder, name);
        const { valid, invalid = [] } = JSON.parse(readFileSync(join(root, "case.json"), "utf8"));
        const place = { source: "schemas/subject.schema.json", pointer: "#" };
        const cases = [
          ...valid.map((data) => ({ ...place, data, valid: true })),
          ...invalid.map((data) => ({ ...place, data, valid: false })),
        ];
        return { name, options: { root }, cases };
      }),
  );
}

export function corpusSubjects() {
  return contractProjects().map(({ name, root, options, cases }) => ({
    name,
    options,
    cases: cases.flatMap(({ schema, pointer = "#", instance, valid }) => {
      try {
        return [{ source: schema, pointer, data: readInstance(join(root, instance)), valid }];
      } catch (error) {
        // One invalid file is so because it cannot be read.
        if (valid) throw error;
        return [];
      }
    }),
  }));
}

/** Generates one target. `samples` are the labelled cases and the fixtures, with their types. */
export async function generateSubject({ options, cases }, target, emit = ["fixtures"]) {
  const entries = [...new Set(cases.map(({ source, pointer }) => source + pointer))].filter(
    (place) => !place.endsWith("#"),
  );
  const result = await generate({ ...options, entries, emit, targets: [target] });
  if (result.files.size === 0) throw new Error(formatDiagnostics(result.diagnostics));
  const samples = result.manifest.schemas.flatMap(({ source, module, types }) =>
    types.flatMap(({ name, pointer, fixtures }) => {
      const { valid = [], invalid = [] } = fixtures ? JSON.parse(result.files.get(fixtures)) : {};
      return [
        ...cases.filter((each) => each.source === source && each.pointer === pointer),
        ...valid.map(({ data }) => ({ data, valid: true })),
        ...invalid.map(({ data }) => ({ data, valid: false })),
      ].map((sample) => ({ ...sample, source, module, pointer, name }));
    }),
  );
  const files = [...result.files].filter(([path]) => path.startsWith(`${target}/`));
  return { ...result, samples, targetFiles: new Map(files) };
}

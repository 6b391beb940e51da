import { isDeepStrictEqual } from "node:util";
import jsonPatch from "fast-json-patch";
import { generateOk, scratch } from "./project.js";
import { assignments } from "./typecheck.js";

/** A cases file in either format, with each case's document as `data`. */
function readCases(text) {
  const file = JSON.parse(text);
  if (file.format !== 2) return file;
  const applied = (each) => {
    const base = structuredClone(file.bases[each.base]);
    // The library checks each operation, and is told to take `__proto__` as any other key.
    const { newDocument } = jsonPatch.applyPatch(
      base,
      structuredClone(each.patch),
      true,
      true,
      false,
    );
    return { ...each, data: newDocument };
  };
  return { ...file, valid: file.valid.map(applied), invalid: file.invalid.map(applied) };
}

/** Each entry of a generated project, with its cases as they were written. Finding none is an error. */
export function writtenCases({ files, manifest }) {
  const entries = manifest.schemas.flatMap(({ source, module, types }) =>
    types
      .filter(({ fixtures }) => fixtures)
      .map((type) => ({ ...type, source, module, ...readCases(files.get(type.fixtures)) })),
  );
  if (entries.length === 0) throw new Error("No entry has a cases file");
  return entries;
}

/** The output for one schema, and the cases of its first entry. */
export async function subjectCases(schema, options = {}) {
  const result = await generateOk({
    root: scratch({ "schemas/subject.json": schema }),
    ...options,
  });
  const [entry] = writtenCases(result);
  return { ...result, ...entry, text: result.files.get(entry.fixtures) };
}

/** Whether `built` is `given` with nothing changed but keys added. */
function extendsValue(built, given) {
  if (typeof given !== "object" || given === null) return built === given;
  if (Array.isArray(given) && built.length !== given.length) return false;
  return Object.keys(given).every((key) => extendsValue(built[key], given[key]));
}

/** What the generated functions say against an entry's cases. Nothing, if all is well. */
export function disagreements({ load }, { module, name, valid, invalid }) {
  const api = load(module);
  const wrong = [];
  for (const { name: label, data, sha256 } of valid) {
    try {
      if (!isDeepStrictEqual(api[`parse${name}`](JSON.stringify(data)), data))
        wrong.push(`${label}: parse`);
      if (!extendsValue(api[`build${name}`](data), data)) wrong.push(`${label}: build`);
      if (api[`sha256${name}`](data) !== sha256) wrong.push(`${label}: sha256`);
    } catch (error) {
      wrong.push(`${label}: ${error.message}`);
    }
  }
  for (const { name: label, data, path, keyword } of invalid) {
    const { issues = [] } = api[`validate${name}`](data);
    if (!issues.some((issue) => issue.path === path && issue.keyword === keyword))
      wrong.push(`${label}: issues`);
  }
  return wrong.map((text) => `${module} ${name} ${text}`);
}

/** The generated files, and modules that assign each valid case to its type. */
export function withAssignments({ files }, entries) {
  const uses = entries.map(({ module, name, valid }, index) => [
    `use-${index}.ts`,
    assignments(
      module,
      name,
      valid.map(({ data }) => data),
    ),
  ]);
  return new Map([...files, ...uses]);
}

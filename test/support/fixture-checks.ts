import { isDeepStrictEqual } from "node:util";
import { assignments } from "./typecheck.js";

/** Each entry of a generated project, with its cases as they were written. */
export function writtenCases({ files, manifest }) {
  return manifest.schemas.flatMap(({ source, module, types }) =>
    types
      .filter(({ fixtures }) => fixtures)
      .map((type) => ({ ...type, source, module, ...JSON.parse(files.get(type.fixtures)) })),
  );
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

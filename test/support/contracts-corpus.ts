import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseYaml } from "yaml";
import { sharedPath } from "./shared.js";

/** The public projects' schema folders. `options` are all that `generate` needs for one. */
export function contractProjects() {
  return readdirSync(sharedPath("corpus/contracts")).map((name) => {
    const root = sharedPath("corpus/contracts", name);
    const { schemas, cases } = JSON.parse(readFileSync(join(root, "project.json"), "utf8"));
    // This project's files are draft 4, though most do not say so.
    const draft = name.startsWith("oci-") ? "4" : "2020-12";
    return { name, root, schemas, cases, options: { root, inputs: schemas, draft } };
  });
}

export function readInstance(path) {
  const text = readFileSync(path, "utf8");
  return /\.ya?ml$/.test(path) ? parseYaml(text) : JSON.parse(text);
}

export function readRecords(path) {
  return readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

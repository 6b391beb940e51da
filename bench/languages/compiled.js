// What the benchmarks of the compiled languages share.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { generate } from "../../dist/index.js";
import { geometricMean, printTable } from "../measure.js";
import { contracts, folderWith, realSchemas, schemaFor } from "../subjects.js";

/** A folder for a subject, with its output, and the schema and the values that the peer gets too. */
async function prepare(subject, { target, guardOf }) {
  const { name, schemaPath, formats, lines } = subject;
  const options = { root: dirname(schemaPath), inputs: [schemaPath], formats };
  const { files, manifest } = await generate({ ...options, emit: ["is"], targets: [target] });
  const listed = manifest.schemas.find(({ source }) => schemaPath.endsWith(source));
  const own = [...files].filter(([path]) => path.startsWith(`${target}/`));
  return {
    name,
    assertsFormats: formats === "assert",
    guard: guardOf(listed, own),
    files: [
      ...own.map(([path, text]) => [path.replace(target, name), text]),
      [`${name}/schema.json`, JSON.stringify(schemaFor(subject))],
      [`${name}/values.jsonl`, lines.join("\n")],
    ],
  };
}

async function compare(title, all, language) {
  const { target, listOf, command, env } = language;
  const chosen = all.filter(({ name }) => name.includes(process.env.ONLY ?? ""));
  if (chosen.length === 0) return;
  const subjects = await Promise.all(chosen.map((subject) => prepare(subject, language)));
  const cwd = folderWith([...subjects.flatMap(({ files }) => files), listOf(subjects)]);
  cpSync(join(import.meta.dirname, target), cwd, { recursive: true });
  const [program, ...args] = command;
  const output = execFileSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
  });
  const rows = output
    .trim()
    .split("\n")
    .map((line, index) => {
      const { ours, peer } = JSON.parse(line);
      const Schema = subjects[index].name;
      return { Schema, "Ours, ns": ours, "jsonschema, ns": peer, Times: peer && peer / ours };
    });
  const Times = geometricMean(rows.map((row) => row.Times).filter(Boolean));
  printTable(title, [...rows, { Schema: "Geometric mean", Times }]);
}

/**
 * Times a language's guards with the program in the folder of its target's name. `guardOf` finds a
 * schema's guard in its output, and `listOf` gives the source file that lists the subjects.
 */
export async function compareGuards(language) {
  await compare(`${language.title} on the four JSON contracts, formats on`, contracts(), language);
  await compare(`${language.title} on real schemas, formats off`, realSchemas(), language);
}

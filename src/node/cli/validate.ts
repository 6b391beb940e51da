import { relative, resolve } from "pathe";
import type { Config } from "../../base/config/config.js";
import type { Diagnostic, Report } from "../../base/diagnostics/diagnostic.js";
import { isFile } from "../../base/host.js";
import { compareText } from "../../base/json.js";
import { counted } from "../../base/phrases.js";
import type { Definition } from "../../schema/model/schema.js";
import { filesMatching } from "../../sources/inputs.js";
import { visibleJson } from "../../targets/json-text.js";
import { checkAs } from "../../tools/data/check-record.js";
import { type DataFormat, formatOfName } from "../../tools/data/data-format.js";
import { compileMatched, preferringEntries } from "../../tools/data/matched-types.js";
import { compileNamedSchema } from "../../tools/data/named-schema.js";
import type { PlacedIssue } from "../../tools/data/record.js";
import { TypePicker } from "../../tools/data/type-picker.js";
import { loadConfig } from "../load-config.js";
import { reportingUnloadable, withFormatTests } from "../load-formats.js";
import { readRecords } from "../read-records.js";
import { DataOutput, issueLine } from "./data-output.js";
import { type ExitCode, exitCodes } from "./terminal.js";

export interface ValidateFlags {
  readonly config?: string;
  readonly format?: DataFormat;
  readonly json?: boolean;
}

const mostTypesListed = 6;

export async function validateCommand(
  schema: string,
  files: readonly string[],
  flags: ValidateFlags,
): Promise<ExitCode> {
  const output = new DataOutput("check");
  const found: Diagnostic[] = [];
  const report: Report = (diagnostic) => found.push(diagnostic);
  const loaded = loadConfig(process.cwd(), flags.config, {}, report);
  const config = loaded && withFormatTests(loaded);
  const type = config && (await typeNamed(schema, config, report));

  // The JSON result is written as it is found, so that any number of issues fits in memory.
  let printed = 0;
  const print = (issue: PlacedIssue, picked: string | undefined): Promise<void> =>
    output.result(
      flags.json
        ? `${printed++ === 0 ? "" : ","}\n  ${visibleJson(picked ? { ...issue, type: picked } : issue)}`
        : `${issueLine(issue)}${picked ? ` (as ${picked})` : ""}\n`,
    );
  if (flags.json) await output.result('{"issues":[');

  const counts = { records: 0, invalid: 0, warnings: 0 };
  const types = new Map<string, number>();
  const check = async (file: string, wanted: Definition | TypePicker): Promise<void> => {
    const path = resolve(file);
    for await (const record of readRecords(file, flags.format, report)) {
      counts.records++;
      const { definition, issues, roundings } = checkAs(
        wanted,
        record,
        path,
        config?.echoValues ?? true,
      );
      if (definition) types.set(definition.name, (types.get(definition.name) ?? 0) + 1);
      counts.warnings += roundings.length;
      for (const rounding of roundings) await output.note(issueLine(rounding, "warning"));
      if (issues.length === 0) continue;
      counts.invalid++;
      output.raise(exitCodes.finding);
      const picked = wanted instanceof TypePicker ? definition?.name : undefined;
      for (const issue of issues) await print(issue, picked);
    }
  };
  const isFinished = await reportingUnloadable(report, async () => {
    const all =
      config && type instanceof TypePicker ? files.flatMap((it) => filesIn(it, config)) : files;
    for (const file of all) if (type) await check(file, type);
  });

  const diagnostics = output.errors(found);
  if (flags.json) {
    const chosen = type instanceof TypePicker && { types: Object.fromEntries(types) };
    const totals = visibleJson({
      ok: output.code === exitCodes.fine,
      ...counts,
      ...chosen,
      diagnostics,
    });
    await output.result(`${printed > 0 ? "\n" : ""}],${totals.slice(1)}\n`);
  } else if (type && isFinished && (counts.records > 0 || diagnostics.length === 0)) {
    const verdict = counts.invalid > 0 ? `${counts.invalid} invalid` : "none invalid";
    const as = type instanceof TypePicker ? tally(types) : ` as ${type.name}`;
    await output.note(`Checked ${counted(counts.records, "record")}${as}: ${verdict}.`);
  }
  output.flush();
  return output.code;
}

/** An argument with `*` stands for the entries that it matches, of which each record picks one. */
async function typeNamed(
  item: string,
  config: Config,
  report: Report,
): Promise<Definition | TypePicker | undefined> {
  if (!item.includes("*") || isFile(config.host, resolve(item)))
    return (await compileNamedSchema(item, process.cwd(), config, report))?.definition;
  return (await compileMatched([{ item, narrow: preferringEntries }], config, report))?.[0];
}

/** A folder's data files. Anything else, an empty folder too, is left for the reader to judge. */
function filesIn(argument: string, { host }: Config): string[] {
  if (argument === "-" || host.stat(resolve(argument))?.kind !== "folder") return [argument];
  const found = filesMatching(
    process.cwd(),
    argument,
    host,
    (path) => formatOfName(path) !== undefined,
  );
  const paths = found.map(({ path }) => relative(process.cwd(), path)).sort(compareText);
  return paths.length > 0 ? paths : [argument];
}

function tally(types: ReadonlyMap<string, number>): string {
  const counts = [...types].map(([name, count]) => `${count} ${name}`);
  if (counts.length > mostTypesListed) return ` of ${counts.length} types`;
  return counts.length > 0 ? ` (${counts.join(", ")})` : "";
}

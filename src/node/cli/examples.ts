import { relative } from "pathe";
import type { Config } from "../../base/config/config.js";
import {
  type Diagnostic,
  errorsIn,
  finishDiagnostics,
  type Report,
} from "../../base/diagnostics/diagnostic.js";
import { printable } from "../../base/diagnostics/format.js";
import { counted } from "../../base/phrases.js";
import { visibleJson } from "../../targets/json-text.js";
import { checkAs } from "../../tools/data/check-record.js";
import { type ExampleFile, findExamples } from "../../tools/data/example-files.js";
import { type DataPlace, type PlacedIssue, placeIssue } from "../../tools/data/record.js";
import { loadConfig } from "../load-config.js";
import { reportingUnloadable, withFormatTests } from "../load-formats.js";
import { readRecords } from "../read-records.js";
import { DataOutput, issueLine } from "./data-output.js";
import { type ExitCode, exitCodes, printDiagnostics } from "./terminal.js";

export interface ExamplesFlags {
  readonly config?: string;
  readonly json?: boolean;
  readonly verbose?: boolean;
}

interface Outcome {
  readonly file: string;
  readonly expected: ExampleFile["label"];
  /** The types that its records were checked as. */
  readonly types: readonly string[];
  readonly ok: boolean;
  /** What is wrong. For an invalid example that is refused as it should be, the reasons. */
  readonly issues: readonly PlacedIssue[];
  readonly warnings: readonly PlacedIssue[];
}

export async function examplesCommand(flags: ExamplesFlags): Promise<ExitCode> {
  const output = new DataOutput("check");
  const found: Diagnostic[] = [];
  const report: Report = (diagnostic) => found.push(diagnostic);
  const loaded = loadConfig(process.cwd(), flags.config, {}, report);
  const config = loaded && withFormatTests(loaded);
  const hasExamples = Object.keys(config?.examples ?? {}).length > 0;
  if (config && !hasExamples)
    report({
      severity: "error",
      code: "config",
      message: "The config lists no examples.",
      help: 'Add "examples": { "Order": { "valid": "examples/order/*.json" } }, with your own type and files.',
    });
  const examples = config && hasExamples ? await findExamples(config, report) : undefined;

  const outcomes: Outcome[] = [];
  const isFinished = await reportingUnloadable(report, async () => {
    for (const example of examples ?? []) {
      const outcome = await checkExample(example, config as Config, report);
      outcomes.push(outcome);
      for (const each of outcome.warnings) await output.note(issueLine(each, "warning"));
      if (!outcome.ok) output.raise(exitCodes.finding);
      if (!flags.json && (flags.verbose || !outcome.ok)) await output.result(textOf(outcome));
    }
  });

  // Warnings about schemas are for `gen` to give.
  const unchecked = finishDiagnostics(
    found.filter(({ code }) => code === "unchecked-example"),
    config?.strict ?? false,
  );
  const advice = unchecked.filter(({ severity }) => severity === "warning");
  printDiagnostics(advice);
  const diagnostics = [...advice, ...output.errors(errorsIn([...found, ...unchecked]))];
  const failed = outcomes.filter(({ ok }) => !ok).length;
  if (flags.json) {
    const result = { ok: output.code === exitCodes.fine, failed, examples: outcomes, diagnostics };
    await output.result(`${visibleJson(result, 2)}\n`);
  } else if (outcomes.length > 0 && isFinished) {
    const valid = outcomes.filter(({ expected }) => expected === "valid").length;
    const invalid = counted(outcomes.length - valid, "invalid example");
    await output.note(`Checked ${valid} valid and ${invalid}: ${failed || "none"} failed.`);
  }
  output.flush();
  return output.code;
}

/** Every record of the file must be as its label says. */
async function checkExample(
  { path, label, type }: ExampleFile,
  config: Config,
  report: Report,
): Promise<Outcome> {
  const file = relative(process.cwd(), path).replace(/^-$/, "./-");
  const failures: PlacedIssue[] = [];
  const reasons: PlacedIssue[] = [];
  const warnings: PlacedIssue[] = [];
  const types = new Set<string>();
  const fail = (place: DataPlace, message: string): void =>
    void failures.push(placeIssue(place, { path: "", keyword: "example", message }));
  let [records, isReadable] = [0, true];
  const refuse: Report = (diagnostic) => {
    isReadable = false;
    report(diagnostic);
  };
  for await (const record of readRecords(file, undefined, refuse)) {
    records++;
    const { definition, issues, roundings, isAmbiguous } = checkAs(
      type,
      record,
      path,
      config.echoValues,
    );
    if (definition) types.add(definition.name);
    for (const each of roundings) warnings.push(each);
    for (const each of issues) (label === "valid" || isAmbiguous ? failures : reasons).push(each);
    // It may be meant, as with a duplicate key, or be a slip that hides what the example was for.
    const isUntested = record.value === undefined || issues[0]?.keyword === "$schema";
    const [fault] = label === "invalid" && isUntested ? issues : [];
    if (fault) {
      const message = `${fault.message}, so this example does not test the schema`;
      (config.strict ? failures : warnings).push({ ...fault, message });
    }
    if (label === "invalid" && issues.length === 0)
      fail(record.start(), `this is a valid ${definition?.name}`);
  }
  if (records === 0 && isReadable) fail({ file, line: 1, column: 1 }, "it holds no record");
  const ok = isReadable && failures.length === 0;
  return {
    file,
    expected: label,
    types: [...types],
    ok,
    issues: ok ? reasons : failures,
    warnings,
  };
}

function textOf({ file, expected, types, ok, issues }: Outcome): string {
  const as = types.length > 0 ? ` ${types.join(", ")}` : "";
  const head = ok ? `ok    ${file}: ${expected}${as}` : `FAIL  ${file}: listed as ${expected}${as}`;
  return `${[printable(head), ...issues.map((issue) => `  ${issueLine(issue)}`)].join("\n")}\n`;
}

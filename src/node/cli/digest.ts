import type { Recipe } from "../../../templates/runtime/recipe.js";
import type { HashEncoding } from "../../../templates/runtime/sha256.js";
import type { Diagnostic, Report } from "../../base/diagnostics/diagnostic.js";
import { counted } from "../../base/phrases.js";
import { visibleJson } from "../../targets/json-text.js";
import type { DataFormat } from "../../tools/data/data-format.js";
import { digestRecord, selfDigestIssues } from "../../tools/data/digest-record.js";
import { readRecords } from "../read-records.js";
import { DataOutput, issueLine } from "./data-output.js";
import { type ExitCode, exitCodes } from "./terminal.js";

export interface DigestFlags {
  readonly encoding?: HashEncoding;
  readonly canonical?: boolean;
  readonly recipe?: string;
  readonly schema?: string;
  readonly verify?: boolean;
  readonly config?: string;
  readonly format?: DataFormat;
  readonly json?: boolean;
}

export async function digestCommand(file: string, flags: DigestFlags): Promise<ExitCode> {
  const output = new DataOutput(flags.verify ? "check" : "print");
  const found: Diagnostic[] = [];
  const report: Report = (diagnostic) => found.push(diagnostic);
  const recipe = await recipeOf(flags, report);
  if (recipe) await printDigests(file, recipe, flags, output, report);
  output.errors(found);
  return output.code;
}

async function recipeOf(flags: DigestFlags, report: Report): Promise<Recipe | undefined> {
  const refuse = (message: string, help: string): undefined => {
    report({ severity: "error", code: "usage", message, help });
  };
  if (flags.recipe === undefined) {
    if (!flags.verify && flags.schema === undefined) return { encoding: flags.encoding ?? "hex" };
    const option = flags.verify ? "--verify" : "--schema";
    return refuse(`${option} needs a recipe.`, 'Add one, as in "--recipe Receipt.self".');
  }
  // A plain digest has no use for the compiler, and shell loops feel the start-up time.
  const { loadConfig } = await import("../load-config.js");
  const { findRecipe } = await import("../../tools/data/find-recipe.js");
  const cwd = process.cwd();
  const config = loadConfig(cwd, flags.config, {}, report);
  const recipe = config && (await findRecipe(flags.recipe, flags.schema, cwd, config, report));
  if (!recipe || !flags.verify || recipe.field !== undefined) return recipe;
  const message = `The recipe ${JSON.stringify(flags.recipe)} has no "field", so there is nothing to verify.`;
  return refuse(message, "Leave out --verify to print the digests.");
}

async function printDigests(
  file: string,
  recipe: Recipe,
  flags: DigestFlags,
  output: DataOutput,
  report: Report,
): Promise<void> {
  const part = flags.canonical ? "canonical" : "digest";
  let hashed = 0;
  let wrong = 0;
  for await (const record of readRecords(file, flags.format, report)) {
    const result = digestRecord(recipe, part, record);
    if (typeof result !== "string") {
      output.raise(exitCodes.badInput);
      for (const issue of result) await output.note(issueLine(issue, "error"));
      if (flags.json) await output.result(jsonRow(record.start(), { ok: false, issues: result }));
      continue;
    }
    hashed++;
    const [mismatch] = flags.verify ? selfDigestIssues(recipe, result, record) : [];
    if (mismatch) {
      wrong++;
      output.raise(exitCodes.finding);
    }
    if (flags.json) {
      const row = { ok: !mismatch, [part]: result, ...(mismatch && { issues: [mismatch] }) };
      await output.result(jsonRow(record.start(), row));
    } else if (mismatch) await output.result(`${issueLine(mismatch)}\n`);
    else if (!flags.verify) await output.result(`${result}\n`);
  }
  if (flags.verify && !flags.json)
    await output.note(`Checked ${counted(hashed, "digest")}: ${wrong || "none"} wrong.`);
}

function jsonRow({ file, line }: { file: string; line: number }, row: object): string {
  return `${visibleJson({ file, line, ...row })}\n`;
}

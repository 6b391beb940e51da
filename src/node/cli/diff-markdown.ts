import { printable } from "../../base/diagnostics/format.js";
import { visibleJson } from "../../targets/json-text.js";
import { type Cause, causesOf, rowsFor } from "../../tools/diff/causes.js";
import {
  type Audience,
  audiences,
  type DiffReport,
  type Verdict,
  verdictFor,
} from "../../tools/diff/report.js";
import { witnessLine } from "./diff-witness.js";
import {
  breaksTitle,
  conclusionOf,
  detailsOf,
  explanations,
  isCompatible,
  listsOf,
  placeText,
} from "./diff-wording.js";

/** GitHub refuses a comment of more than 65,536 characters. */
export const longestComment = 60_000;
const mostOpenRows = 12;
const longestWholeWitness = 4000;
const ownComment = {
  heading: "## Schema changes",
  room: longestComment,
  command: "diff",
  lead: "Failed on",
};

/** The report as a pull-request comment, with the conclusion first. */
export function diffMarkdown(
  report: DiffReport,
  failures: readonly string[],
  showsAll: boolean,
  { heading, room: longest, command, lead } = ownComment,
): string {
  const blocks = (withWitnesses: boolean): string[] => [
    heading,
    `**${conclusionOf(report, failures, lead)}**`,
    ...verdictTable(report, ["clients", "servers"], "| Part | Clients | Old servers |"),
    ...verdictTable(report, ["backward", "forward"], "| Type | Stored data | Old readers |"),
    ...listsOf(report, code, showsAll).flatMap(([title, lines]) => [
      `### ${title}`,
      lines.map((line) => `- ${line}`).join("\n"),
    ]),
    ...audiences.flatMap((audience) => {
      const items = causesOf(report, audience).map((cause) =>
        causeItem(cause, withWitnesses, showsAll),
      );
      const title = [`### ${breaksTitle(audience)}`, explanations[audience]];
      return items.length > 0 ? [...title, ...items] : [];
    }),
  ];
  const whole = blocks(true).join("\n\n");
  if (showsAll || whole.length <= longest) return whole;

  let room = longest;
  const brief = blocks(false);
  const kept = brief.filter((block) => {
    room -= block.length + 2;
    return room >= 0;
  });
  const note = `The rest does not fit in a comment. \`schemawright ${command}\` prints it all.`;
  return [...kept, ...(kept.length < brief.length ? [note] : [])].join("\n\n");
}

function verdictTable(report: DiffReport, columns: [Audience, Audience], head: string): string[] {
  const cell = (found: Verdict | undefined): string | undefined =>
    found?.verdict === "breaking" ? "**breaking**" : found?.verdict;
  const rows = rowsFor(report, columns[0])
    .filter((row) => !isCompatible(row))
    .map((row) => {
      const type = code(row.type) + (row.entry ? "" : " (definition)");
      return `| ${type} | ${columns.map((each) => cell(verdictFor(row, each))).join(" | ")} |`;
    });
  if (rows.length === 0) return [];
  const table = [head, "|---|---|---|", ...rows].join("\n");
  return [rows.length > mostOpenRows ? folded(`${rows.length} types`, table) : table];
}

function causeItem(cause: Cause, withWitness: boolean, showsAll: boolean): string {
  const { path, message, position, witness } = cause.finding;
  const { text, isWhole } = witnessLine(witness, path);
  const details = [
    ["Keyword", code(placeText(position))],
    ["Witness", code(text)],
    ...detailsOf(cause, code, showsAll),
  ];
  // JSON text has no line that could end the fence.
  const json = visibleJson(witness, 2);
  const isAdded = withWitness && !isWhole && (showsAll || json.length <= longestWholeWitness);
  const lines = [
    ...details.map(([label, detail]) => `- ${label}: ${detail}`),
    ...(isAdded
      ? ["", ...folded("The whole witness", `\`\`\`json\n${json}\n\`\`\``).split("\n")]
      : []),
  ];
  const subject = code(cause.type) + (path === "" ? "" : ` at ${code(path)}`);
  return [`- ${subject}: ${code(message)}`, ...lines.map((line) => line && `  ${line}`)].join("\n");
}

function folded(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

/** A code span, inside which a schema's text can be no link, mention or markup. */
export function code(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, padding] = ["`".repeat(longestRun + 1), longestRun > 0 ? " " : ""];
  return fence + padding + printable(text) + padding + fence;
}

import { type Paint, printable } from "../../base/diagnostics/format.js";
import { type Cause, causesOf } from "../../tools/diff/causes.js";
import { audiences, type DiffReport } from "../../tools/diff/report.js";
import { witnessLine } from "./diff-witness.js";
import {
  breaksTitle,
  conclusionOf,
  detailsOf,
  explanations,
  listsOf,
  placeText,
} from "./diff-wording.js";

/** The report for a terminal, with the conclusion last, where it stays in view. */
export function diffText(
  report: DiffReport,
  failures: readonly string[],
  paint: Paint,
  showsAll: boolean,
  lead?: string,
): string {
  const blocks: string[] = [];
  let isAbridged = false;
  for (const audience of audiences) {
    const causes = causesOf(report, audience);
    if (causes.length === 0) continue;
    const title = breaksTitle(audience);
    const colour = audience === "backward" || audience === "clients" ? "red" : "yellow";
    blocks.push(`${paint("bold", paint(colour, title))}\n${explanations[audience]}`);
    for (const cause of causes) {
      const { witness, path } = cause.finding;
      const { text, isWhole } = witnessLine(witness, path);
      isAbridged ||= !isWhole && !showsAll;
      blocks.push(causeText(cause, showsAll ? JSON.stringify(witness) : text, paint, showsAll));
    }
  }
  for (const [title, lines] of listsOf(report, printable, showsAll))
    blocks.push([paint("bold", title), ...lines.map((line) => `  ${line}`)].join("\n"));
  if (isAbridged)
    blocks.push(paint("dim", "Witnesses with … are cut short; --verbose prints them whole."));
  const conclusion = paint(
    failures.length > 0 ? "red" : "green",
    conclusionOf(report, failures, lead),
  );
  return [...blocks, conclusion].join("\n\n");
}

function causeText(cause: Cause, witness: string, paint: Paint, showsAll: boolean): string {
  const { path, message, position } = cause.finding;
  const subject =
    paint("bold", printable(cause.type)) + (path === "" ? "" : ` at ${printable(path)}`);
  const lines: [string, string][] = [
    ["Keyword", `${printable(placeText(position))}  ${paint("dim", printable(position.excerpt))}`],
    ["Witness", printable(witness)],
    ...detailsOf(cause, printable, showsAll),
  ];
  return [
    `  ${subject}: ${printable(message)}`,
    ...lines.map(([label, text]) => `    ${paint("dim", label)}  ${text}`),
  ].join("\n");
}

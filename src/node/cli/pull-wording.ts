import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { type Paint, printable } from "../../base/diagnostics/format.js";
import { counted } from "../../base/phrases.js";
import { upperFirst } from "../../base/words.js";
import { markdownText } from "../../targets/markdown.js";
import { type DiffReport, failuresOf } from "../../tools/diff/report.js";
import type { UpstreamChange } from "../pull/changes.js";
import { code, diffMarkdown, longestComment } from "./diff-markdown.js";
import { diffText } from "./diff-text.js";

interface Style {
  readonly isCheck: boolean;
  readonly showsAll: boolean;
}

const mostListed = 20;
const longestAdvice = 600;
/** In place of `diff`'s "Failed on", since a breaking change does not fail an update. */
const lead = "The update has";

/** What `diff` would fail on, with no flags. */
export function failuresIn(report: DiffReport): string[] {
  return failuresOf(report, { direction: "backward", failOnUnknown: false, failOnRename: false });
}

export function pullText(changes: readonly UpstreamChange[], style: Style, paint: Paint): string {
  const blocks = changes.flatMap((change) => {
    const { name, diff } = change;
    const summary = [
      `${paint("bold", printable(name))}: ${summaryOf(change, style, printable)}`,
      ...fileLines(change, style, (state, path) => `${state.padEnd(9)}${printable(path)}`).map(
        (line) => `  ${line}`,
      ),
    ].join("\n");
    return diff
      ? [summary, diffText(diff, failuresIn(diff), paint, style.showsAll, lead)]
      : [summary];
  });
  const hasChanges = changes.some(({ files }) => files.length > 0);
  const isNew = changes.some(({ files }) => files.some(({ change }) => change !== "restored"));
  if (style.isCheck && isNew) blocks.push('Run "schemawright pull --update" to take this.');
  else if (style.isCheck && hasChanges) blocks.push('Run "schemawright pull" to restore them.');
  else if (isNew)
    blocks.push('Run "schemawright gen", and commit its output, these files and the lock.');
  else if (hasChanges)
    blocks.push('Run "schemawright gen", in case its output was made without them.');
  return blocks.join(hasChanges ? "\n\n" : "\n");
}

/** The upstreams share the room of one comment. Nobody reads a scheduled job's log, so the advice is there too. */
export function pullMarkdown(
  changes: readonly UpstreamChange[],
  advice: readonly Diagnostic[],
  style: Style,
): string {
  const tail = adviceMarkdown(advice);
  const heads = changes.map((change) => {
    const files = fileLines(change, style, (state, path) => `${state}: ${code(path)}`);
    const summary = upperFirst(summaryOf(change, style, code));
    return [`## Upstream ${code(change.name)}`, summary, files.map((it) => `- ${it}`).join("\n")]
      .filter(Boolean)
      .join("\n\n");
  });
  const room =
    (longestComment - [...heads, ...tail].join().length) /
    changes.filter(({ diff }) => diff).length;
  return changes
    .map(({ diff }, index) => {
      const heading = heads[index] ?? "";
      const frame = { heading, room: room + heading.length, command: "pull --check", lead };
      return diff ? diffMarkdown(diff, failuresIn(diff), style.showsAll, frame) : heading;
    })
    .concat(tail)
    .join("\n\n");
}

function adviceMarkdown(advice: readonly Diagnostic[]): string[] {
  // Warnings come last in the list, and matter most.
  const lines = advice
    .toReversed()
    .slice(0, mostListed)
    .map(({ file, line, message, help = "" }) => {
      const place = file === undefined ? "" : `${code(`${file}:${line}`)}: `;
      return `- ${place}${markdownText(`${message} ${help}`.slice(0, longestAdvice))}`;
    });
  if (advice.length > mostListed) lines.push(`- … and ${advice.length - mostListed} more.`);
  return lines.length > 0 ? ["## Warnings and notes", lines.join("\n")] : [];
}

function summaryOf(
  { old, next, files }: UpstreamChange,
  { isCheck }: Style,
  quote: (text: string) => string,
): string {
  if (!next)
    return `not in the config any more, so it ${isCheck ? "would leave" : "has left"} the lock.`;
  const count = counted(Object.keys(next.files).length, "file");
  const [from, to] = [old, next].map((pin) => pin?.commit && quote(pin.commit.slice(0, 7)));
  const version = to ? `${quote(next.ref ?? "HEAD")} at ${to}` : quote(next.url ?? "");
  if (!old) return `${isCheck ? "would pull" : "pulled"} ${count} from ${version}.`;
  const hasMoved = from !== undefined && to !== undefined && old.commit !== next.commit;
  const moved = `${isCheck ? "would move" : "moved"} from ${from} to ${version}`;
  if (files.length === 0)
    return hasMoved
      ? `${moved}, with no change to its ${count}.`
      : `${count} up to date with ${version}.`;
  const verb = files.every(({ change }) => change === "restored") ? "restore" : "update";
  const changed = `${isCheck ? `would ${verb}` : `${verb}d`} ${counted(files.length, "file")}`;
  return hasMoved ? `${moved}, and ${changed}.` : `${changed} from ${version}.`;
}

function fileLines(
  { files }: UpstreamChange,
  { showsAll }: Style,
  lineOf: (state: string, path: string) => string,
): string[] {
  const shown = showsAll || files.length <= mostListed + 1 ? files : files.slice(0, mostListed);
  const rest = files.length - shown.length;
  return [
    ...shown.map(({ change, path }) => lineOf(change, path)),
    ...(rest > 0 ? [`… and ${rest} more; --verbose lists them.`] : []),
  ];
}

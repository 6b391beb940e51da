import { groupBy } from "../group-by.js";
import { counted } from "../phrases.js";
import type { Diagnostic } from "./diagnostic.js";

export type Paint = (style: "red" | "yellow" | "green" | "dim" | "bold", text: string) => string;

const plain: Paint = (_, text) => text;
const colours = { note: "green", warning: "yellow", error: "red" } as const;
const shownPerKind = 3;
const excerptWidth = 100;

/** Controls, lone surrogates, spaces other than the plain one, and all that is drawn as nothing. */
const invisible = /(?! )[\p{Cc}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}]/u;
/** The selector and the joiner in an emoji change how it is drawn, so they can be seen. */
const emoji =
  /\p{Extended_Pictographic}\p{Emoji_Modifier}?\ufe0f?(?:\u200d(?=\p{Extended_Pictographic}))?/u;
const emojiOrInvisible = new RegExp(`(${emoji.source})|${invisible.source}`, "gu");

/**
 * Text from a user's file with its invisible characters as JSON's escapes. It can then neither hide
 * a difference, nor move a terminal's cursor or change its colours.
 */
export function printable(text: string): string {
  const escaped = (unit: string): string =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text
    .replaceAll("\t", " ")
    .replace(
      emojiOrInvisible,
      (found, kept?: string) => kept ?? found.split("").map(escaped).join(""),
    );
}

/** The place, the message, the line with a caret under it, and what to do. */
function formatDiagnostic(diagnostic: Diagnostic, paint = plain): string {
  const { severity, message, help, file, line, column = 1, excerpt } = diagnostic;
  const colour = colours[severity];
  const place =
    file === undefined ? "" : `${paint("bold", `${printable(file)}:${line}:${column}`)}: `;
  const lines = [`${place}${paint(colour, severity)}: ${printable(message)}`];
  if (excerpt) {
    // A minified file is one long line, so only the part around the column is shown.
    const start = column > excerptWidth - 20 ? column - excerptWidth / 2 : 0;
    const gutter = String(line);
    const indent = printable(excerpt.slice(start, column - 1).padEnd(column - 1 - start)).length;
    lines.push(
      `  ${paint("dim", `${gutter} |`)} ${printable(excerpt.slice(start, start + excerptWidth))}`,
      `  ${paint("dim", `${" ".repeat(gutter.length)} |`)} ${" ".repeat(indent)}${paint(colour, "^")}`,
    );
  }
  return [...lines, ...(help ? [`  ${printable(help)}`] : [])].join("\n");
}

/** The first few notes and warnings of each kind with a count of the rest, and then every error. */
export function formatDiagnostics(
  diagnostics: readonly Diagnostic[],
  paint = plain,
  showsAll = false,
): string {
  const having = (severity: Diagnostic["severity"]): Diagnostic[] =>
    diagnostics.filter((each) => each.severity === severity);
  const grouped = (["note", "warning"] as const).flatMap((severity) =>
    [...groupBy(having(severity), ({ code }) => code)].flatMap(([code, group]) => {
      const shown =
        showsAll || group.length <= shownPerKind + 1 ? group : group.slice(0, shownPerKind);
      const hidden = group.slice(shown.length);
      const files = new Set(hidden.map(({ file }) => file)).size;
      const rest = `… and ${hidden.length} more ${code} ${severity}s in ${counted(files, "file")}; --verbose lists them.`;
      return [
        ...shown.map((each) => formatDiagnostic(each, paint)),
        ...(hidden.length > 0 ? [paint(colours[severity], rest)] : []),
      ];
    }),
  );
  return [...grouped, ...having("error").map((each) => formatDiagnostic(each, paint))].join("\n\n");
}

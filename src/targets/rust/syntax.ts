import { groupBy } from "../../base/group-by.js";
import { compareText } from "../../base/json.js";
import { bracketed, fits, indented } from "../native/layout.js";

export const keywords = `abstract as async await become box break const continue crate do dyn else
  enum extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref
  return self static struct super trait true try type typeof unsafe unsized use virtual where while
  yield`.split(/\s+/);

const hidden = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** Rust cannot hold a lone surrogate, so it becomes U+FFFD. */
export function stringLiteral(text: string): string {
  const escaped = text
    .replace(/["\\]/g, "\\$&")
    .replace(/\p{Cs}/gu, "\ufffd")
    .replace(hidden, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
  return `"${escaped}"`;
}

/** For text with no hidden character but the line feed. */
export function rawString(text: string): string {
  let fence = "";
  while (text.includes(`"${fence}`)) fence += "#";
  return `r${fence}"${text}"${fence}`;
}

export function floatLiteral(number: number): string {
  if (!Number.isFinite(number)) return number > 0 ? "f64::INFINITY" : "f64::NEG_INFINITY";
  return String(number)
    .replace("e+", "e")
    .replace(/^-?\d+$/, "$&.0");
}

export function block(head: string, lines: readonly string[]): string {
  const opening = head ? `${head} {` : "{";
  return lines.length > 0 ? `${opening}\n${indented(lines.join("\n"))}\n}` : `${opening}}`;
}

/** Patterns with `|` between them, as many on a line as fit. */
export function alternatives(patterns: readonly string[]): string {
  const lines: string[] = [];
  for (const pattern of patterns) {
    const last = lines.at(-1);
    if (last !== undefined && fits(`${last} | ${pattern}`))
      lines.splice(-1, 1, `${last} | ${pattern}`);
    else lines.push(last === undefined ? pattern : `| ${pattern}`);
  }
  return lines.join("\n");
}

/** One `use` for each module that these paths end in, those of the standard library first. */
export function useLines(paths: Iterable<string>, keyword = "use"): string {
  const moduleOf = (path: string): string => path.slice(0, path.lastIndexOf("::"));
  const lines = [...groupBy([...paths].sort(compareText), moduleOf)].map(([module, own]) => {
    const names = own.map((path) => path.slice(`${module}::`.length));
    const isPlain = names.length === 1 && names[0] !== "self";
    const head = `${keyword} ${module}::`;
    return `${isPlain ? head + names[0] : bracketed(`${head}{`, names, "}", { room: 99 })};`;
  });
  const isStandard = (line: string): boolean => line.startsWith("use std::");
  const groups = [lines.filter(isStandard), lines.filter((line) => !isStandard(line))];
  return groups.flatMap((group) => (group.length > 0 ? group.join("\n") : [])).join("\n\n");
}

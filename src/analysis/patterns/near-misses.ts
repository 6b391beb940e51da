import type { AST } from "@eslint-community/regexpp";
import { safeExec } from "../../schema/patterns/backtracking.js";
import { codeOf, has } from "../../schema/patterns/char-set.js";
import { syntaxOf, termOf } from "../../schema/patterns/parse.js";
import { mayHaveBackreference } from "../../schema/patterns/syntax.js";
import { setsIn } from "../../schema/patterns/term.js";
import { findString } from "./find-string.js";
import { safeTest } from "./safe-test.js";

const badChars = [..."!_ A-a0é\n"];
const longestAddition = 20_000;
const mostPlaces = 80;

/** Small edits of a matching string that no longer match, each once, the likeliest to expose a mistake first. */
export function* nearMisses(text: string, pattern: RegExp): Generator<string> {
  const seen = new Set<string>();
  for (const candidates of edits(text, pattern)) {
    for (const candidate of candidates) {
      if (seen.has(candidate)) break;
      if (safeTest(pattern, candidate) !== false) continue;
      seen.add(candidate);
      yield candidate;
      break;
    }
  }
  if (seen.size > 0) return;
  const finding = findString({ excluded: [pattern] }, { hint: text });
  if (finding.kind === "found") yield finding.text;
}

/** For each kind of edit, the candidates to try until one fails the pattern. */
function* edits(text: string, pattern: RegExp): Generator<Iterable<string>> {
  const chars = [...text];
  const term = termOf(pattern);
  const splice = (index: number, removed: number, added: string): string =>
    chars.slice(0, index).join("") + added + chars.slice(index + removed).join("");
  function* replacements(index: number): Generator<string> {
    if (chars.length > 0) for (const bad of badChars) yield splice(index, 1, bad);
  }
  // Characters that no class admits come first, since they fail the pattern in any place.
  const sets = term ? setsIn(term) : [];
  const isAdmitted = (char: string): number => Number(sets.some((set) => has(set, codeOf(char))));
  const junk = badChars
    .slice(0, -1)
    .sort((a, b) => isAdmitted(a) - isAdmitted(b))
    .concat("\n");

  yield replacements(chars.length - 1);
  yield replacements(0);
  yield junk.map((bad) => text + bad);
  yield junk.map((bad) => bad + text);
  for (const { miss } of pastBounds(text, pattern)) yield [miss];
  yield replacements(chars.length >> 1);
  yield [text.toUpperCase()];
  yield [text.toLowerCase()];
  yield [splice(Math.max(0, chars.length - 1), 1, "")];
  yield [splice(0, 1, "")];
  for (let index = 1; index < Math.min(chars.length - 1, mostPlaces); index++) {
    if (/[^\p{L}\p{N}]/u.test(chars[index] ?? "")) yield replacements(index);
  }
  yield [`${text}\n`];
  yield [""];
}

/** The text with what each quantifier matched made one round too long, and one too short. */
export function* pastBounds(
  text: string,
  pattern: RegExp,
): Generator<{ miss: string; repeat: string; isOver: boolean }> {
  const { source, flags } = pattern;
  const syntax = syntaxOf(pattern);
  // The groups added below would change what a backreference refers to.
  if (!syntax || mayHaveBackreference(source) || !safeExec(pattern, text)) return;
  let name = "round";
  while (source.includes(name)) name += "_";
  for (const { start, end, element, min, max } of quantifiersIn(syntax).slice(0, mostPlaces)) {
    const marked = `(?<${name}Run>(?<${name}>${element.raw})${source.slice(element.end, end)})`;
    const match = new RegExp(source.slice(0, start) + marked + source.slice(end), `${flags}d`).exec(
      text,
    );
    const span = match?.indices?.groups?.[`${name}Run`];
    const round = match?.groups?.[name];
    if (!span || !round) continue;
    const rounds = element.type.startsWith("Character") ? [...text.slice(...span)] : [round];
    for (const count of [max + 1, min - 1]) {
      if (count < 0 || count * round.length > longestAddition) continue;
      const run = Array.from({ length: count }, (_, index) => rounds[index % rounds.length]);
      const miss = text.slice(0, span[0]) + run.join("") + text.slice(span[1]);
      yield { miss, repeat: source.slice(start, end), isOver: count > max };
    }
  }
}

function quantifiersIn(node: AST.Pattern | AST.Element): AST.Quantifier[] {
  if (node.type === "Quantifier") return [node, ...quantifiersIn(node.element)];
  if (!("alternatives" in node)) return [];
  return node.alternatives.flatMap(({ elements }) => elements.flatMap(quantifiersIn));
}

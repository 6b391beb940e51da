import { type CharRange, type CharSet, codeOf, lastCodePoint, union } from "./char-set.js";

// Lead and trail surrogates lie in separate blocks, so that they never join into a pair.
const blockRanges: readonly CharRange[] = [
  [0, 0xdbff],
  [0xdc00, 0xffff],
  [0x10000, lastCodePoint],
];
const chunkSize = 4096;
const known = new Map<string, CharSet>();
let blocks: readonly string[] | undefined;

/** The members of `\p{...}` or `\P{...}`, asked of the engine so that Unicode versions agree. */
export function unicodeProperty(source: string): CharSet {
  let set = known.get(source);
  if (!set) {
    blocks ??= blockRanges.map(spell);
    const run = new RegExp(`${source}+`, "gu");
    set = union(blocks.flatMap((block) => (block.match(run) ?? []).map(rangeOf)));
    known.set(source, set);
  }
  return set;
}

function rangeOf(run: string): CharRange {
  const low = codeOf(run);
  return [low, low + run.length / (low > 0xffff ? 2 : 1) - 1];
}

function spell([low, high]: CharRange): string {
  let text = "";
  for (let start = low; start <= high; start += chunkSize) {
    const codes: number[] = [];
    for (let code = start; code <= high && code < start + chunkSize; code++) codes.push(code);
    text += String.fromCodePoint(...codes);
  }
  return text;
}

import { hasOnlyIriCharacters } from "./iri-characters.js";

const FORBIDDEN = /[^!-~\xa0-\uffff]|["<>\\^`]|%(?![\dA-Fa-f]{2})/;
const LITERALS = /[^{|}]*/y;
const OPENING = /\{[+#./;?&=,!@|]?/y;
const VARIABLE = /[\w%][\w%.]*(?<!\.)(?::[1-9]\d{0,3}|\*)?[,}]/y;

/** An RFC 6570 URI template, of whichever level, such as `/users/{id}{?fields*}`. */
export function isUriTemplate(text: string): boolean {
  if (FORBIDDEN.test(text) || !hasOnlyIriCharacters(text)) return false;
  let index = skip(LITERALS, text, 0);
  while (index < text.length) {
    const end = skipExpression(text, index);
    if (end < 0 || text.slice(index, end).includes("..")) return false;
    index = skip(LITERALS, text, end);
  }
  return true;
}

function skipExpression(text: string, start: number): number {
  let index = skip(OPENING, text, start);
  while (index >= 0 && text[index - 1] !== "}") index = skip(VARIABLE, text, index);
  return index;
}

/** Where a match that begins at `start` ends, or -1. */
function skip(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/;

/** A string's length as JSON Schema counts it: a surrogate pair is one character. */
export function codePointLength(text: string): number {
  // Most text has no pair, and the search finds that out far sooner than the loop would.
  const firstPair = text.search(SURROGATE_PAIR);
  if (firstPair < 0) return text.length;
  let length = firstPair;
  for (let index = firstPair; index < text.length; length++) {
    index += (text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1;
  }
  return length;
}

/** Counts only when `length` cannot decide: a code point is one or two code units. */
export function hasMinLength(text: string, min: number): boolean {
  return text.length >= min * 2 || (text.length >= min && codePointLength(text) >= min);
}

export function hasMaxLength(text: string, max: number): boolean {
  return text.length <= max || (text.length <= max * 2 && codePointLength(text) <= max);
}

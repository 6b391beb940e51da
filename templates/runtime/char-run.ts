/** A lookup table of these ASCII characters. */
export function charTable(characters: string): Uint8Array {
  const table = new Uint8Array(128);
  for (const character of characters) table[character.charCodeAt(0)] = 1;
  return table;
}

/** Whether the text is `prefix` and then characters of the table. Short text is done before a regex would start. */
export function isRunOf(text: string, prefix: string, table: Uint8Array): boolean {
  // V8 takes longer over `startsWith` than over this loop.
  for (let index = 0; index < prefix.length; index++) {
    if (text.charCodeAt(index) !== prefix.charCodeAt(index)) return false;
  }
  for (let index = prefix.length; index < text.length; index++) {
    if (table[text.charCodeAt(index)] !== 1) return false;
  }
  return true;
}

/** Whether the text has from `min` to `max` code units. */
export function hasLength(text: string, min: number, max: number): boolean {
  return text.length >= min && text.length <= max;
}

/** The same regex with each `[…]{n}` written out, since V8 runs a counted repeat as a slower loop. */
export function unrolled({ source }: RegExp): RegExp {
  return new RegExp(
    source.replace(/(\[[^\]]*\])\{(\d+)\}/g, (_, set: string, count: string) =>
      set.repeat(Number(count)),
    ),
  );
}

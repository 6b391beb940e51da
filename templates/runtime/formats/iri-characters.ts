const EXCLUDED = /[\p{Cs}\p{Noncharacter_Code_Point}\ufff0-\ufffd\u{e0000}-\u{e0fff}]/u;

/** Whether every character from U+00A0 up is a `ucschar` or an `iprivate` of RFC 3987. */
export function hasOnlyIriCharacters(text: string): boolean {
  return !EXCLUDED.test(text);
}

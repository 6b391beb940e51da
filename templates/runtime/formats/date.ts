const DATE = /^\d\d\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/;

/** An RFC 3339 `full-date`, such as `2024-02-29`. */
export function isDate(text: string): boolean {
  return DATE.test(text) && dayExists(text);
}

/** Whether the month has the day, for text that starts with a well-formed date. */
export function dayExists(text: string): boolean {
  const day = twoDigits(text, 8);
  if (day < 29) return true;
  const month = twoDigits(text, 5);
  // Odd months have 31 days up to July, and even ones from August.
  if (month !== 2) return day < 31 || month % 2 === (month < 8 ? 1 : 0);
  // A year that ends in 00 is a leap year if its hundreds divide by four.
  return day === 29 && (twoDigits(text, 2) || twoDigits(text, 0)) % 4 === 0;
}

function twoDigits(text: string, index: number): number {
  return (text.charCodeAt(index) - 48) * 10 + text.charCodeAt(index + 1) - 48;
}

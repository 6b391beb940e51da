import { isDateTime } from "./date-time.js";

const ORDINARY_TIME =
  /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;

/** An RFC 3339 `full-time`, such as `09:30:00Z`. The offset is required. */
export function isTime(text: string): boolean {
  if (text[6] !== "6") return ORDINARY_TIME.test(text);
  // The offset decides on which side of local midnight a leap second falls.
  return isDateTime(`2016-12-31T${text}`) || isDateTime(`2017-01-01T${text}`);
}

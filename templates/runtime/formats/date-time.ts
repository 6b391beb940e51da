import { isDate } from "./date.js";

/** Every date-time but those on 29 February or in a leap second. */
const ORDINARY_DATE_TIME =
  /^\d\d\d\d-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)[Tt](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
const TIME_AFTER_DATE =
  /^.{10}[Tt](?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;

/** An RFC 3339 `date-time`, such as `2024-03-15T09:30:00Z`. The offset is required. */
export function isDateTime(text: string): boolean {
  return ORDINARY_DATE_TIME.test(text) || isRareDateTime(text);
}

function isRareDateTime(text: string): boolean {
  if (!TIME_AFTER_DATE.test(text) || !isDate(text.slice(0, 10))) return false;
  if (!text.includes(":60")) return true;
  // A leap second can only be the last of a month, in UTC.
  const secondBefore = Date.parse(text.replace(/:60[.\d]*/, ":59").toUpperCase());
  return new Date(secondBefore + 1000).toISOString().includes("-01T00:00");
}

import { dayExists } from "./date.js";

const DATE_TIME =
  /^\d\d\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])[Tt](?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;

/** An RFC 3339 `date-time`, such as `2024-03-15T09:30:00Z`. The offset is required. */
export function isDateTime(text: string): boolean {
  return DATE_TIME.test(text) && dayExists(text) && (text[17] !== "6" || isLeapSecond(text));
}

/** A 60th second can only be the last of a month, in UTC. */
function isLeapSecond(text: string): boolean {
  const secondBefore = Date.parse(text.replace(/:60[.\d]*/, ":59").toUpperCase());
  return new Date(secondBefore + 1000).toISOString().includes("-01T00:00");
}

/** Every date but 29 February. */
const ORDINARY_DATE =
  /^\d\d\d\d-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)$/;
/** The year divides by four, and if it ends in 00 then so do its hundreds. */
const LEAP_DAY =
  /^(?:\d\d(?!00)(?:[02468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29$/;

/** An RFC 3339 `full-date`, such as `2024-02-29`. */
export function isDate(text: string): boolean {
  return ORDINARY_DATE.test(text) || LEAP_DAY.test(text);
}

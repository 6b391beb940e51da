/** Whether these are what `explain` falls back on when it finds no fault in a value that a guard refused. */
export function isUnexplained(issues = []) {
  return issues.some(({ keyword }) => ["depth", "limit", "json"].includes(keyword));
}

const shownLength = 40;

/** A short echo of a value for a message. Safe on huge, deep and cyclic data. */
export function showValue(value: unknown): string {
  if (typeof value === "string") {
    const cut = value.length > shownLength;
    return JSON.stringify(
      cut ? `${value.slice(0, shownLength).replace(/[\ud800-\udbff]$/, "")}…` : value,
    );
  }
  if (Array.isArray(value)) return "an array";
  if (typeof value === "object" && value !== null) return "an object";
  const isPlain = value == null || typeof value === "number" || typeof value === "boolean";
  return isPlain ? String(value) : `a ${typeof value}`;
}

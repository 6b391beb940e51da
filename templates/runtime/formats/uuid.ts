import { unrolled } from "../char-run.js";

// A hex digit lies in 0-f, and in neither of the gaps that the lookaheads rule out. One class with
// three ranges would take branches that a processor cannot predict.
const UUID = /* @__PURE__ */ unrolled(
  /^(?=[^:-@]{36})(?=[^G-`]{36})[0-f]{8}-[0-f]{4}-[0-f]{4}-[0-f]{4}-[0-f]{12}$/,
);

/** An RFC 4122 UUID of whatever version: hex digits in groups of 8, 4, 4, 4 and 12. */
export function isUuid(text: string): boolean {
  return UUID.test(text);
}

// Written out, since V8 runs a counted repeat such as {8} as a slower loop.
const UUID =
  /^[\da-f][\da-f][\da-f][\da-f][\da-f][\da-f][\da-f][\da-f]-[\da-f][\da-f][\da-f][\da-f]-[\da-f][\da-f][\da-f][\da-f]-[\da-f][\da-f][\da-f][\da-f]-[\da-f][\da-f][\da-f][\da-f][\da-f][\da-f][\da-f][\da-f][\da-f][\da-f][\da-f][\da-f]$/i;

/** An RFC 4122 UUID of whatever version: hex digits in groups of 8, 4, 4, 4 and 12. */
export function isUuid(text: string): boolean {
  return UUID.test(text);
}

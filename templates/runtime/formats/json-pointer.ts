const BAD_ESCAPE = /~(?![01])/;
const ORIGIN = /^(?:0|[1-9]\d*)(?:[+-](?:0|[1-9]\d*))?(?:\/|#?$)/;

/** An RFC 6901 JSON Pointer, such as `/items/0`. */
export function isJsonPointer(text: string): boolean {
  return (text === "" || text[0] === "/") && !BAD_ESCAPE.test(text);
}

/** Levels to go up, an optional move along an array, then a JSON Pointer or `#`: `1/name`, `0-1`. */
export function isRelativeJsonPointer(text: string): boolean {
  return ORIGIN.test(text) && !BAD_ESCAPE.test(text);
}

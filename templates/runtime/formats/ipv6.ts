import { isIpv4 } from "./ipv4.js";

const MAX_LENGTH = 45;
const GROUPS = /^(?:[\da-f]{1,4}(?::[\da-f]{1,4})*)?$/i;

/** An IPv6 address in one of the text forms of RFC 4291, with no zone or prefix length. */
export function isIpv6(text: string): boolean {
  const count = countIpv6Groups(text);
  return text.includes("::") ? count < 8 : count === 8;
}

/** How many 16-bit groups an address spells out, or Infinity if it is malformed. */
export function countIpv6Groups(text: string): number {
  if (text.length > MAX_LENGTH) return Infinity;
  const lastPart = text.lastIndexOf(":") + 1;
  const hex = isIpv4(text.slice(lastPart)) ? `${text.slice(0, lastPart)}0:0` : text;
  const sides = hex.split("::");
  if (sides.length > 2 || !sides.every((side) => GROUPS.test(side))) return Infinity;
  return hex.match(/[^:]+/g)?.length ?? 0;
}

import { isIpv4 } from "./ipv4.js";
import { countIpv6Groups } from "./ipv6.js";

// Dots and hyphens are checked apart, since a repeated group would overflow the stack on long text.
const ATOMS = /^(?!\.)[\w!#$%&'*+/=?^`{|}~.-]+(?<!\.)$/;
const LABELS = /^[a-z\d][a-z\d.-]*(?<![.-])$/i;
const BAD_LABEL_EDGE = /\.[.-]|-\./;
const QUOTED = /^"[ -~]*"$/;
const MAX_LITERAL_LENGTH = 52;

/** An RFC 5321 `Mailbox`, such as `ada@example.com` or `"Ada L"@[192.0.2.1]`. */
export function isEmail(text: string): boolean {
  const at = text.lastIndexOf("@");
  return at > 0 && isLocalPart(text.slice(0, at)) && isMailDomain(text.slice(at + 1));
}

export function isLocalPart(text: string): boolean {
  if (ATOMS.test(text)) return !text.includes("..");
  if (!QUOTED.test(text)) return false;
  let index = 1;
  while (index < text.length && text[index] !== '"') index += text[index] === "\\" ? 2 : 1;
  return index === text.length - 1;
}

export function isMailDomain(text: string): boolean {
  if (LABELS.test(text)) return !BAD_LABEL_EDGE.test(text);
  if (text.length > MAX_LITERAL_LENGTH || text[0] !== "[" || !text.endsWith("]")) return false;
  // Mail has its own address grammar: leading zeros are fine, and `::` stands for two groups or more.
  const address = text.slice(1, -1).replace(/\b0\d\d?\b/g, (digits) => String(Number(digits)));
  if (!/^IPv6:/i.test(address)) return isIpv4(address);
  const ipv6 = address.slice("IPv6:".length);
  const count = countIpv6Groups(ipv6);
  return ipv6.includes("::") ? count < 7 : count === 8;
}

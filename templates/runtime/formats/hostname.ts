import { isUnicodeLabel, meetsBidiRule } from "./idna.js";
import { decodePunycode } from "./punycode.js";

export const MAX_HOSTNAME_LENGTH = 253;

const LABELS = /^(?!-)[a-z\d-]{1,63}(?<!-)(?:\.(?!-)[a-z\d-]{1,63}(?<!-))*$/i;
const PUNYCODE_PREFIX = /xn--/i;

/** An RFC 1123 host name. A label that starts with `xn--` must spell a valid IDNA2008 label. */
export function isHostname(text: string): boolean {
  if (text.length > MAX_HOSTNAME_LENGTH || !LABELS.test(text)) return false;
  if (!PUNYCODE_PREFIX.test(text)) return true;
  const labels = text.toLowerCase().split(".").map(toUnicode);
  return labels.every((label): label is string => label !== undefined) && meetsBidiRule(labels);
}

function toUnicode(label: string): string | undefined {
  if (!label.startsWith("xn--")) return label;
  const decoded = decodePunycode(label.slice("xn--".length));
  return decoded !== undefined && isUnicodeLabel(decoded) ? decoded : undefined;
}

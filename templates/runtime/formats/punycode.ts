// RFC 3492, for single lower-case labels. Its parameters are named as in section 5.
const BASE = 36;
const T_MIN = 1;
const T_MAX = 26;
const SKEW = 38;
const DAMP = 700;
const INITIAL_BIAS = 72;
const INITIAL_N = 128;
const DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";

/** The text that a label spells after its `xn--`, or undefined if it is not Punycode. */
export function decodePunycode(encoded: string): string | undefined {
  const basicLength = Math.max(encoded.lastIndexOf("-"), 0);
  const output = [...encoded.slice(0, basicLength)];
  let index = basicLength > 0 ? basicLength + 1 : 0;
  let codePoint = INITIAL_N;
  let bias = INITIAL_BIAS;
  let position = 0;
  while (index < encoded.length) {
    let delta = 0;
    for (let k = BASE, weight = 1; ; k += BASE) {
      const digit = DIGITS.indexOf(encoded[index++] ?? "-");
      if (digit < 0) return undefined;
      delta += digit * weight;
      if (digit < threshold(k, bias)) break;
      weight *= BASE - threshold(k, bias);
    }
    const length = output.length + 1;
    bias = adapt(delta, length, output.length === basicLength);
    codePoint += Math.floor((position + delta) / length);
    position = (position + delta) % length;
    if (codePoint > 0x10ffff || (codePoint >= 0xd800 && codePoint <= 0xdfff)) return undefined;
    output.splice(position++, 0, String.fromCodePoint(codePoint));
  }
  return output.join("");
}

/** What follows `xn--` in the ASCII form of a label. */
export function encodePunycode(label: string): string {
  const codePoints = Array.from(label, (character) => character.codePointAt(0) ?? 0);
  const basic = label.replace(/[\x80-\uffff]/g, "");
  let output = basic === "" ? "" : `${basic}-`;
  let written = basic.length;
  let bias = INITIAL_BIAS;
  let delta = 0;
  for (let floor = INITIAL_N; written < codePoints.length; delta++) {
    const next = Math.min(...codePoints.filter((codePoint) => codePoint >= floor));
    delta += (next - floor) * (written + 1);
    for (const codePoint of codePoints) {
      if (codePoint < next) delta++;
      if (codePoint !== next) continue;
      output += encodeDelta(delta, bias);
      bias = adapt(delta, written + 1, written === basic.length);
      delta = 0;
      written++;
    }
    floor = next + 1;
  }
  return output;
}

function encodeDelta(delta: number, bias: number): string {
  let digits = "";
  for (let k = BASE, rest = delta; ; k += BASE) {
    const limit = threshold(k, bias);
    if (rest < limit) return digits + DIGITS.charAt(rest);
    digits += DIGITS.charAt(limit + ((rest - limit) % (BASE - limit)));
    rest = Math.floor((rest - limit) / (BASE - limit));
  }
}

function threshold(k: number, bias: number): number {
  return Math.min(Math.max(k - bias, T_MIN), T_MAX);
}

function adapt(delta: number, length: number, isFirst: boolean): number {
  let scaled = Math.floor(delta / (isFirst ? DAMP : 2));
  scaled += Math.floor(scaled / length);
  let k = 0;
  for (; scaled > ((BASE - T_MIN) * T_MAX) / 2; k += BASE) {
    scaled = Math.floor(scaled / (BASE - T_MIN));
  }
  return k + Math.floor(((BASE - T_MIN + 1) * scaled) / (scaled + SKEW));
}

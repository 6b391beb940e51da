import { hasValidJoiners } from "./joiners.js";

// RFC 5892 derives its table from Unicode properties, so the engine's own data stands in for it.
const ALWAYS_ALLOWED =
  /[-\xb7\xdf\u0375\u03c2\u05f3\u05f4\u06fd\u06fe\u0f0b\u3007\u30fb\p{Join_Control}]/u;
const LETTER_OR_DIGIT = /[\p{Ll}\p{Lu}\p{Lo}\p{Lm}\p{Mn}\p{Mc}\p{Nd}]/u;
const UNSTABLE = /\p{Changes_When_NFKC_Casefolded}/u;
const OLD_HANGUL_JAMO = /[\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff]/;
const SYMBOL_OR_MUSIC_MARK = /[\u20d0-\u20ff]|[\u{1d100}-\u{1d24f}]/u;
const NEVER_ALLOWED = /[\u302e-\u302f\u3031-\u3035\u303b\u0640\u07fa]/;
const EXCLUSIONS = [UNSTABLE, OLD_HANGUL_JAMO, SYMBOL_OR_MUSIC_MARK, NEVER_ALLOWED];

const BAD_HYPHEN_OR_MARK = /^[-\p{M}]|^..--|-$/u;
/** The Catalan middle dot, the Greek keraia, and the Hebrew geresh and gershayim. */
const MISPLACED_SIGN =
  /(?<!l)\xb7|\xb7(?!l)|\u0375(?!\p{sc=Greek})|(?<!\p{sc=Hebrew})[\u05f3\u05f4]/u;
const KATAKANA_MIDDLE_DOT = "\u30fb";
const JAPANESE = /[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]/u;

// Bidi_Class has no escape. These classes are right for the characters that a label may hold.
const NONSPACING_MARK = /(?!\u0cbf|\u0cc6|\u{11a07}|\u{11a08}|\u{11c3f})\p{Mn}/u;
const EUROPEAN_NUMBER = /[\d\u06f0-\u06f9]/;
const ARABIC_NUMBER = /[\u0660-\u0669\u{10d30}-\u{10d49}]/u;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const NEUTRAL =
  /[-\xb7\u02b9\u02ba\u02c6-\u02cf\u02ec\u0375\u2e2f\u30fb\ua67f\ua717-\ua71f\ua788\p{Join_Control}]/u;

/** A U-label of RFC 5891, section 4.2, short of the rule for right-to-left names. */
export function isUnicodeLabel(label: string): boolean {
  return (
    label === label.normalize("NFC") &&
    [...label].every(isAllowed) &&
    !BAD_HYPHEN_OR_MARK.test(label) &&
    !MISPLACED_SIGN.test(label) &&
    (!label.includes(KATAKANA_MIDDLE_DOT) || JAPANESE.test(label)) &&
    hasValidJoiners(label)
  );
}

function isAllowed(character: string): boolean {
  if (ALWAYS_ALLOWED.test(character)) return true;
  return LETTER_OR_DIGIT.test(character) && !EXCLUSIONS.some((set) => set.test(character));
}

/**
 * RFC 5893: in a name with right-to-left text, each label keeps to one direction. This also keeps
 * the two sets of Arabic-Indic digits apart, as RFC 5892 asks.
 */
export function meetsBidiRule(labels: readonly string[]): boolean {
  const spelled = labels.map((label) => Array.from(label, direction).join(""));
  if (!spelled.some((label) => /[RA]/.test(label))) return true;
  return spelled.every((label) => /^(?:L[LEN]*|R[REN]*|R[RAN]*)(?<!N)$/.test(label));
}

/** Left, Right, European or Arabic number, or Neutral. A mark goes with the character before it. */
function direction(character: string): string {
  if (NONSPACING_MARK.test(character)) return "";
  if (EUROPEAN_NUMBER.test(character)) return "E";
  if (ARABIC_NUMBER.test(character)) return "A";
  if (RIGHT_TO_LEFT.test(character)) return "R";
  return NEUTRAL.test(character) ? "N" : "L";
}

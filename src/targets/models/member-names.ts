import { sha256Hex } from "../../../templates/runtime/sha256.js";
import { groupBy } from "../../base/group-by.js";
import { compareText } from "../../base/json.js";
import { visible } from "../typescript/code/escape.js";

/** How a language names the fields of one record, or the members of one enum. */
export interface MemberStyle {
  /** Any text as an identifier. It may drop symbols. */
  readonly spell: (text: string) => string;
  readonly isReserved: (name: string) => boolean;
  /** The type's name, which goes before a name that is reserved. */
  readonly owner: string;
  /** Set for the released fields, where the later of two keys that share a name has the owner's before it. */
  readonly prefixesPairs?: true;
}

interface Member {
  readonly text: string;
  attempt: number;
  name: string;
}

const operators = new Map([
  ["<", "less than"],
  ["<=", "less than or equal"],
  [">", "greater than"],
  [">=", "greater than or equal"],
  ["=", "equals"],
  ["==", "equal"],
  ["!=", "not equal"],
]);

const symbolWords = new Map(
  `!bang "quote #hash $dollar %percent &ampersand 'apostrophe (open )close *star +plus ,comma -minus
  .dot /slash :colon ;semicolon <less =equals >greater ?question @at [bracket \\backslash ]unbracket
  ^caret _underscore \`backtick {brace |pipe }unbrace ~tilde`
    .split(/\s+/)
    .map((entry) => [entry.slice(0, 1), entry.slice(1)]),
).set(" ", "space");

/**
 * A legal and distinct name for each text. Texts that would share a name each say what sets them
 * apart, so that no name depends on their order. The plainest of them keeps the name.
 */
export function memberNames(texts: Iterable<string>, style: MemberStyle): Map<string, string> {
  const members = [...texts].map((text) => ({ text, attempt: 0, name: nameAt(text, 0, style) }));
  for (let hasClash = true; hasClash; ) {
    hasClash = false;
    // Python reads two spellings of one character as the same name.
    const sharers = groupBy(members, ({ name }) => name.normalize("NFKC"));
    for (const group of sharers.values()) {
      if (group.length < 2) continue;
      hasClash = true;
      const untouched = group.filter(({ attempt }) => attempt === 0);
      const [first, second] = untouched.toSorted((left, right) =>
        compareText(left.text, right.text),
      );
      if (
        style.prefixesPairs &&
        first &&
        second &&
        group.length === 2 &&
        isPlainPair(first, second, style)
      ) {
        Object.assign(second, { attempt: 1, name: style.spell(`${style.owner}_${second.text}`) });
        continue;
      }
      const keeper = plainest(untouched);
      for (const member of group.filter((each) => each !== keeper))
        member.name = nameAt(member.text, ++member.attempt, style);
    }
  }
  return new Map(members.map(({ text, name }) => [text, name]));
}

/** False if the second key is a name as it stands, since that key must keep it. */
function isPlainPair(first: Member, second: Member, { spell }: MemberStyle): boolean {
  return (
    second.text !== second.name && [first, second].every(({ text, name }) => spell(text) === name)
  );
}

/** The one that is a name as it stands, or else the only one with no symbol at an end, as in `-date`. */
function plainest(members: readonly Member[]): Member | undefined {
  if (members.length === 1) return members[0];
  const exact = members.find(({ text, name }) => text === name.normalize("NFKC"));
  const bare = members.filter(({ text }) => !/^[^\p{L}\p{N}]|[^\p{L}\p{N}]$/u.test(text));
  return exact ?? (bare.length === 1 ? bare[0] : undefined);
}

function nameAt(text: string, attempt: number, { spell, isReserved, owner }: MemberStyle): string {
  const isMute = spell(text) === spell("") && !/^$|empty/i.test(text);
  const words = attempt === 0 && !isMute ? text : wordsAt(text, attempt, isMute);
  return isReserved(spell(words)) ? spell(`${owner}_${words}`) : spell(words);
}

/** First the symbols are spoken, then the case is named, and then a number is added. */
function wordsAt(text: string, attempt: number, isMute: boolean): string {
  const spoken =
    operators.get(text) ??
    text.replace(isMute ? /./gsu : /[^\p{L}\p{N}]/gu, (symbol) => {
      const word = symbolWords.get(symbol) ?? `u${symbol.codePointAt(0)}`;
      return ` ${word} `;
    });
  const casing = text === text.toLowerCase() ? "lower" : text === text.toUpperCase() ? "upper" : "";
  if (attempt === 0 || (attempt === 1 && spoken !== text)) return spoken;
  if (attempt < 3 && casing) return `${spoken} ${casing}`;
  const digits = sha256Hex(visible(`${attempt} ${text}`)).replace(/\D/g, "");
  return `${spoken} ${digits.slice(0, 5)}`;
}

/** `chat-template_proof` and `chatTemplateProof` both give `ChatTemplateProof`. May start with a digit. */
export function pascalCase(text: string): string {
  const words = text.normalize("NFC").match(/[\p{L}\p{Nd}][\p{L}\p{Nd}\p{Mn}\p{Mc}]*/gu) ?? [];
  // Without a mark between numbers, versions 1.11 and 11.1 would share a name.
  return words
    .reduce(
      (name, word) => name + (/\d$/.test(name) && /^\d/.test(word) ? "_" : "") + upperFirst(word),
      "",
    )
    .replace(/\P{ID_Continue}/gu, "");
}

export function upperFirst(text: string): string {
  const [first = ""] = text;
  return first.toUpperCase() + text.slice(first.length);
}

/** `AgentRole` gives `agentRole`, and `HTTPHeader` gives `httpHeader`. */
export function camelCase(name: string): string {
  return name.replace(/^\p{Lu}+(?=\p{Lu}\p{Ll})|^\p{Lu}+/u, (letters) => letters.toLowerCase());
}

/** `AgentRole` gives `agent-role`. */
export function kebabCase(name: string): string {
  return name
    .replace(/([\p{Ll}\d])(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1$3-$2$4")
    .replaceAll("_", "-")
    .toLowerCase();
}

export function startsLikeIdentifier(name: string): boolean {
  return /^\p{ID_Start}/u.test(name);
}

/** Any text as the name of a type. */
export function typeName(text: string): string {
  const name = pascalCase(text);
  return startsLikeIdentifier(name) ? name : `Def${name}`;
}

const longestHint = 48;
const repeatedLength = 12;

/** A name for something inside the thing called `hint`. Long names lose their first words. */
export function within(hint: string, word: string): string {
  const inner = pascalCase(word);
  // A title often repeats its parent's name.
  const repeats = inner.length > repeatedLength && hint.includes(inner.slice(0, repeatedLength));
  const joined = repeats ? inner : hint + inner;
  return joined.length <= longestHint
    ? joined
    : (/\p{Lu}.*/u.exec(joined.slice(-longestHint))?.[0] ?? joined);
}

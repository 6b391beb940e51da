import { RegExpSyntaxError, RegExpValidator } from "@eslint-community/regexpp";

/** Later editions add inline flags and repeated group names, which Node 20 and 22 refuse. */
export const ecmaVersion = 2024;
/** Keeps every recursive walk over a pattern well inside the stack. */
const deepestNesting = 100;
const mostGroups = 10_000;
/** For its scripts, that edition follows the newest Unicode. This one stops at Unicode 14. */
const scriptEdition = 2022;
/** With these it reaches Unicode 15, which every supported Node has. */
const newerScripts = ["Kawi", "Nagm", "Nag_Mundari"];

class Refusal extends Error {}

/** Why the source is no JavaScript pattern, if it is none. The running engine has no say. */
export function syntaxFault(source: string, unicode: boolean): string | undefined {
  let [depth, groups] = [0, 0];
  const validator = new RegExpValidator({
    ecmaVersion,
    onDisjunctionEnter() {
      if (++depth > deepestNesting) throw new Refusal(`groups nest ${deepestNesting} deep or more`);
    },
    onDisjunctionLeave() {
      depth--;
    },
    onCapturingGroupEnter() {
      if (++groups > mostGroups) throw new Refusal(`it has more than ${mostGroups} groups`);
    },
    onUnicodePropertyCharacterSet(start, end, _kind, _key, value) {
      if (newerScripts.includes(value ?? "")) return;
      const older = new RegExpValidator({ ecmaVersion: scriptEdition });
      older.validatePattern(source, start, end, { unicode });
    },
  });
  try {
    validator.validatePattern(source, 0, source.length, { unicode });
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    if (error instanceof RegExpSyntaxError) return error.message.split(": ").at(-1)?.toLowerCase();
    throw error;
  }
}

/** A quick test on a pattern's text, or on a piece of it. It may wrongly say yes. */
export function mayHaveBackreference(source: string): boolean {
  return /\\[1-9k]/.test(source);
}

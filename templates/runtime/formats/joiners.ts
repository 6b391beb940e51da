// Regular expressions have no escape for Joining_Type. These classes follow Unicode 17, and are
// right only for the characters that a label may hold, which keeps them short.
const CURSIVE =
  /[\u0620\u0622-\u064a\u066e-\u0673\u0679-\u06d5\u06ee\u06ef\u06fa-\u06fc\u06ff-\u077f\u07ca-\u07ea\u0840-\u0860\u0862-\u0865\u0867-\u0882\u0886\u0889-\u08ac\u08ae-\u08c8\u1820-\u1878\u1887-\u18aa\ua840-\ua872\u{10ac0}-\u{10ac5}\u{10ac7}-\u{10aca}\u{10acd}-\u{10ae1}\u{10ae4}\u{10b80}-\u{10b91}\u{10d00}-\u{10d23}\u{10ec2}-\u{10ec4}\u{10ec6}\u{10ec7}\u{10f30}-\u{10f44}\u{10f70}-\u{10fb0}\u{10fb2}-\u{10fb6}\u{10fb8}-\u{10fbf}\u{10fc1}-\u{10fc4}\u{1e922}-\u{1e943}]/u;
const JOINS_ONLY_BACKWARD =
  /[\u0622-\u0625\u0627\u0629\u062f-\u0632\u0648\u0671-\u0673\u0688-\u0699\u06c0\u06c3-\u06cb\u06cd\u06cf\u06d2-\u06ef\u0710\u0715-\u0719\u071e\u0728\u072a\u072c\u072f-\u074d\u0759-\u075b\u076b\u076c\u0771\u0773\u0774\u0778\u0779\u0840\u0846\u0847\u0849\u0854\u0856-\u0858\u0867\u0869-\u0882\u088e\u08aa-\u08ae\u08b1\u08b2\u08b9\u{10ac5}-\u{10aca}\u{10ace}-\u{10ad2}\u{10add}\u{10ae1}-\u{10ae4}\u{10b81}\u{10b83}-\u{10b85}\u{10b89}\u{10b8c}\u{10b8e}\u{10b8f}\u{10b91}\u{10d22}\u{10ec2}\u{10f33}\u{10f74}\u{10f75}\u{10fb4}-\u{10fb6}\u{10fb9}\u{10fba}\u{10fbd}\u{10fc2}\u{10fc3}]/u;
const JOINS_ONLY_FORWARD = /[\ua872\u{10acd}\u{10ad7}\u{10d00}]/u;
const TRANSPARENT = /[\p{Mn}\u{1e94b}]/u;

const NON_JOINER = "\u200c";
const JOINER = "\u200d";

/** RFC 5892, A.1 and A.2: zero-width joiners and non-joiners stand only where they have an effect. */
export function hasValidJoiners(label: string): boolean {
  return [...label].every((character, index, characters) => {
    if (character !== JOINER && character !== NON_JOINER) return true;
    if (isVirama(characters[index - 1] ?? "")) return true;
    const before = firstOpaque(characters.slice(0, index).reverse());
    const after = firstOpaque(characters.slice(index + 1));
    return character === NON_JOINER && wouldJoin(before, after);
  });
}

function firstOpaque(characters: readonly string[]): string {
  return characters.find((character) => !TRANSPARENT.test(character)) ?? "";
}

function wouldJoin(before: string, after: string): boolean {
  const joinsForward = CURSIVE.test(before) && !JOINS_ONLY_BACKWARD.test(before);
  return joinsForward && CURSIVE.test(after) && !JOINS_ONLY_FORWARD.test(after);
}

/** A virama has combining class 9, so normalising sorts it between marks of classes 8 and 10. */
function isVirama(character: string): boolean {
  return sortsBefore("\u3099", character) && sortsBefore(character, "\u05b0");
}

function sortsBefore(first: string, second: string): boolean {
  const reversed = second + first;
  return reversed !== first + second && reversed.normalize("NFD") === first + second;
}

import { hasOnlyIriCharacters } from "./iri-characters.js";
import { hasReferenceSyntax, hasScheme } from "./reference-syntax.js";

const PRIVATE_USE = /\p{Co}/u;
const QUERY = /^([^?#]*)\?[^#]*/;

/** An RFC 3987 IRI: a URI that may hold characters beyond ASCII. */
export function isIri(text: string): boolean {
  return hasScheme(text) && isIriReference(text);
}

/** An RFC 3987 IRI or relative reference. Only its query may hold private-use characters. */
export function isIriReference(text: string): boolean {
  return (
    hasReferenceSyntax(text) &&
    hasOnlyIriCharacters(text) &&
    !PRIVATE_USE.test(text.replace(QUERY, "$1"))
  );
}

import { sha256WellFormed } from "../../templates/runtime/sha256.js";

/**
 * Respells texts for a place that allows fewer names. Where several would meet, ignoring case, each
 * that had to change gets a mark of its own text, so that no name depends on their order.
 */
export function distinctNames(
  texts: Iterable<string>,
  spell: (text: string) => string,
): (text: string) => string {
  const counts = new Map<string, number>();
  for (const text of new Set(texts)) {
    const key = spell(text).toLowerCase();
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return (text) => {
    const name = spell(text);
    const isAlone = name === text || (counts.get(name.toLowerCase()) ?? 0) < 2;
    return isAlone ? name : `${name}_${sha256WellFormed(text, "hex").slice(0, 6)}`;
  };
}

import { pointerKeys } from "../../../templates/runtime/pointer.js";
import { isList, isPrimitive, type Json } from "../../base/json.js";

const longestWitness = 200;
const longestText = 60;

/** A witness on one line. A long one keeps only the way to the refused value, with `…` for the rest. */
export function witnessLine(witness: Json, path: string): { text: string; isWhole: boolean } {
  const whole = JSON.stringify(witness);
  const isWhole = whole.length <= longestWitness;
  return { text: isWhole ? whole : abridged(witness, pointerKeys(path)), isWhole };
}

function abridged(value: Json, [key, ...keys]: readonly string[]): string {
  const whole = JSON.stringify(value);
  if (whole.length <= (isPrimitive(value) ? longestText : longestWitness / 2)) return whole;
  if (isPrimitive(value))
    return JSON.stringify(`${[...String(value)].slice(0, longestText / 2).join("")}…`);
  const members = Object.entries(value);
  // Where no member is at fault, the first one at least shows what the value is.
  const at = Math.max(
    0,
    members.findIndex(([name]) => name === key),
  );
  const [name = "", member = null] = members[at] ?? [];
  const shown = `${isList(value) ? "" : `${JSON.stringify(name)}:`}${abridged(member, name === key ? keys : [])}`;
  const inner = [...(at > 0 ? ["…"] : []), shown, ...(at < members.length - 1 ? ["…"] : [])].join();
  return isList(value) ? `[${inner}]` : `{${inner}}`;
}

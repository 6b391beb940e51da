import type { Fault } from "../../../templates/runtime/fault.js";
import { findFaults } from "../../../templates/runtime/interpreter.js";
import { childPointer, pointerKeys } from "../../../templates/runtime/pointer.js";
import { isRecord, type Json, pointerOf, valueAt } from "../../base/json.js";
import { describe, schemaOf } from "../../schema/model/describe.js";
import { type Definition, inPlaceChildren, type Schema } from "../../schema/model/schema.js";
import type { Origin } from "../../schema/resolve/location.js";
import { stepsAlong, stepsTaken } from "./data-path.js";

/** Why one side refuses a value. */
export interface Blame {
  readonly fault: Fault;
  /** The keyword in the refusing side. */
  readonly keyword: Origin;
  /** The reference that only the refusing side follows on the way there. */
  readonly via: Origin | undefined;
  /** The innermost definition that both sides pass through on the way there. */
  readonly owner: Definition;
  /** Equal for faults that one edit accounts for. */
  readonly cause: string;
}

/** These are reported at a key, but stand in the schema of its object. */
const keyKeywords = new Set([
  "required",
  "dependentRequired",
  "additionalProperties",
  "unevaluatedProperties",
  "properties",
  "not",
]);

/** The fault of a refused value that lies nearest to a path. */
export function faultNear(refusing: Definition, value: Json, path: string): Fault | undefined {
  const distance = (fault: Fault): number => {
    if (fault.path === path) return 0;
    if (fault.path.startsWith(`${path}/`)) return 1;
    return path.startsWith(`${fault.path}/`) ? 2 : 3;
  };
  const faults = findFaults(describe(refusing.schema), value);
  const [nearest] = faults.sort((left, right) => distance(left) - distance(right));
  if (!nearest || distance(nearest) < 2) return nearest;

  // A union has reported another branch than the one that the value was made for.
  const keys = pointerKeys(path);
  for (const { schema, depth } of stepsTaken(refusing.schema, value, keys).reverse()) {
    const above = pointerOf(keys.slice(0, depth));
    const member = valueAt(value, above);
    const own = member === undefined ? [] : findFaults(describe(schema), member);
    const fault = own.find((each) => above + each.path === path);
    if (fault) return { ...fault, path };
  }
  return nearest;
}

export function blame(
  fault: Fault,
  value: Json,
  accepting: Definition,
  refusing: Definition,
  partnerOf: (definition: Definition) => Definition | undefined,
): Blame {
  const keys = pointerKeys(fault.path);
  const holder = schemaOf(fault.rules) ?? refusing.schema;
  const theirs = stepsAlong(accepting.schema, keys, inPlaceChildren);
  const ours = stepsTaken(refusing.schema, value, keys);
  let step = ours.findLast(({ schema }) => schema === holder)?.from;
  let [owner, via]: [Definition, Origin | undefined] = [refusing, undefined];
  for (let inner = holder; step; [inner, step] = [step.schema, step.from]) {
    const { schema, depth } = step;
    if (schema.ref?.schema !== inner) continue;
    const partner = partnerOf(schema.ref);
    if (theirs.some((each) => each.depth === depth && each.schema === partner?.schema)) {
      owner = schema.ref;
      break;
    }
    via = schema.origin && keywordAt(schema.origin, ["$ref"]);
  }
  const keyword = keywordAt(holder.origin ?? refusing, spellingsOf(fault.keyword, holder));
  const key = keyKeywords.has(fault.keyword) ? keys.at(-1) : undefined;
  const isTag = fault.chosenBy === fault.path && holder[fault.keyword as "enum"] === undefined;
  const places = [keyword, via].map((each) => each && [each.document.path, each.pointer]);
  const cause = JSON.stringify([places, fault.keyword, key, isTag ? fault.value : undefined]);
  return { fault, keyword, via, owner, cause };
}

/** How a file may spell the model's keyword, the likeliest first. */
function spellingsOf(keyword: string, holder: Schema): string[] {
  const older: Record<string, string[]> = {
    items: holder.prefixItems ? ["additionalItems", "items"] : ["items"],
    prefixItems: ["prefixItems", "items"],
    dependentRequired: ["dependentRequired", "dependencies"],
    dependentSchemas: ["dependentSchemas", "dependencies"],
  };
  // A union takes the blame for a tag that none of its branches has.
  return [...(older[keyword] ?? [keyword]), "oneOf", "anyOf", "$ref"];
}

function keywordAt(origin: Origin, spellings: readonly string[]): Origin {
  const written = valueAt(origin.document.value, origin.pointer);
  const keyword = spellings.find((each) => isRecord(written) && Object.hasOwn(written, each));
  const pointer = keyword === undefined ? origin.pointer : childPointer(origin.pointer, keyword);
  return { document: origin.document, pointer };
}

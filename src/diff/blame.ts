import { selectBranches } from "../../templates/runtime/description.js";
import type { Fault } from "../../templates/runtime/fault.js";
import { findFaults } from "../../templates/runtime/interpreter.js";
import { childPointer, pointerKeys } from "../../templates/runtime/pointer.js";
import { isList, isRecord, type Json } from "../json/json.js";
import { accepts, describe, schemaOf } from "../model/describe.js";
import { type Definition, inPlaceChildren, type Schema } from "../model/schema.js";
import { tagOf } from "../model/union-tag.js";
import type { Origin } from "../resolve/location.js";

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

/** A schema on the way to a fault, so many levels into the data. */
interface Step {
  readonly schema: Schema;
  readonly depth: number;
  readonly from: Step | undefined;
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
  return faults.sort((left, right) => distance(left) - distance(right))[0];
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
  const ours = stepsAlong(refusing.schema, keys, (schema, depth) =>
    meantChildren(schema, valueAt(value, keys.slice(0, depth).reduce(childPointer, ""))),
  );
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

/** Every schema that may apply to a value on the way down a path, outer ones first. */
function stepsAlong(
  root: Schema,
  keys: readonly string[],
  childrenOf: (schema: Schema, depth: number) => readonly Schema[],
): Step[] {
  const steps: Step[] = [{ schema: root, depth: 0, from: undefined }];
  const seen = [undefined, ...keys].map(() => new Set<Schema>());
  for (const from of steps) {
    const { schema, depth } = from;
    const add = (next: Schema | undefined, at: number): void => {
      if (!next || seen[at]?.has(next)) return;
      seen[at]?.add(next);
      steps.push({ schema: next, depth: at, from });
    };
    for (const next of [schema.ref?.schema, ...childrenOf(schema, depth)]) add(next, depth);
    const key = keys[depth];
    if (key !== undefined) for (const next of membersAt(schema, key)) add(next, depth + 1);
  }
  return steps.sort((left, right) => left.depth - right.depth);
}

/** The subschemas in place, without the branches that a value's tag or a condition turns away from. */
function meantChildren(schema: Schema, value: Json | undefined): Schema[] {
  const untaken = [schema.anyOf, schema.oneOf].flatMap((branches = []) => {
    const tag = tagOf(branches);
    const chosen = tag && isRecord(value) ? value[tag.key] : undefined;
    if (!tag || chosen === undefined) return [];
    const selected = selectBranches(tag, chosen);
    return branches.filter((_, index) => !selected.includes(index));
  });
  const side = schema.if && (accepts(schema.if, value) ? schema.else : schema.then);
  const skipped = new Set([...untaken, side, schema.if, schema.not]);
  return inPlaceChildren(schema).filter((child) => !skipped.has(child));
}

function membersAt(schema: Schema, key: string): (Schema | undefined)[] {
  const matching = (schema.patternProperties ?? []).filter(({ pattern }) => pattern.test(key));
  const declared = [schema.properties?.get(key), ...matching.map((each) => each.schema)];
  const item = schema.prefixItems?.[Number(key)] ?? schema.items ?? schema.unevaluatedItems;
  const other = schema.additionalProperties ?? schema.unevaluatedProperties;
  return [...(declared.some(Boolean) ? declared : [other]), /^\d+$/.test(key) ? item : undefined];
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

export function valueAt(root: Json, pointer: string): Json | undefined {
  return pointerKeys(pointer).reduce<Json | undefined>((value, key) => {
    if (isList(value)) return value[Number(key)];
    return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, root);
}

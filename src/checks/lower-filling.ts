import { describeMember } from "../../templates/runtime/applicable.js";
import type { Filling } from "../../templates/runtime/copy.js";
import { decoded } from "../../templates/runtime/decoded.js";
import type { Description, Rules } from "../../templates/runtime/description.js";
import { fill, keysOnly } from "../../templates/runtime/fill.js";
import {
  constantOf,
  hashSpellings,
  selectorsOf,
  unconditional,
} from "../../templates/runtime/fillable.js";
import { SchemaError } from "../../templates/runtime/schema-error.js";
import type { JsonRecord } from "../base/json.js";
import { memo } from "../base/memo.js";
import { describeDefinition, schemaOf } from "../schema/model/describe.js";
import { reaching } from "../schema/model/recursion.js";
import { childrenOf, type Definition, descendantsOf, type Schema } from "../schema/model/schema.js";

/** Past these, a filling would be longer than the general builder is slow. */
const mostPlaces = 400;
const mostCombinations = 32;
/** Each level is indented further, so a filling's text grows with the square of its depth. */
const mostLevels = 24;

/** Under these keywords a default can make a valid value invalid, which only trying it can show. */
const entangling = [
  "const",
  "enum",
  "anyOf",
  "oneOf",
  "not",
  "if",
  "contains",
  "uniqueItems",
  "maxProperties",
  "minProperties",
  "propertyNames",
  "dependentRequired",
  "dependentSchemas",
  "unevaluatedItems",
  "unevaluatedProperties",
] as const;

class NeedsGeneralBuilder extends Error {}

/**
 * Gives a function that says what an entry's builder adds, if that is the same whatever the data.
 * It asks the general builder's own functions, so that the two cannot differ. With `isForDecoder`,
 * it says the same of the decoder, which adds only defaults.
 */
export function fillingLowerer(
  definitions: readonly Definition[],
  isForDecoder = false,
): (entry: Definition) => Filling | undefined {
  const givesValue = isForDecoder ? hasDefault : mayFillValue;
  const isSealed = (rules: Rules): boolean => !isForDecoder && rules.selfDigests !== undefined;
  const isFillable = reaching(
    definitions,
    ({ recipes, schema }) =>
      [...recipes.values()].some(({ field }) => field !== undefined) ||
      descendantsOf(schema).some(givesValue),
  );
  const mayFill: (schema: Schema) => boolean = memo(
    (schema: Schema) =>
      givesValue(schema) ||
      (schema.ref !== undefined && isFillable(schema.ref)) ||
      childrenOf(schema).some(mayFill),
  );
  const isInert = (description: Description): boolean => {
    if (typeof description === "boolean") return true;
    const schema = schemaOf(description);
    return !isSealed(description) && !(schema && mayFill(schema));
  };

  return (entry) => {
    let placesLeft = mostPlaces;
    const lower = (
      descriptions: readonly Description[],
      isEntangled: boolean,
      level: number,
    ): Filling => {
      if (descriptions.every(isInert)) return {};
      if (level > mostLevels) throw new NeedsGeneralBuilder();
      const always = unconditional(descriptions);
      const isEntangledHere =
        isEntangled || always.some((rules) => entangling.some((key) => rules[key] !== undefined));
      const [first = {}, ...others] = combinationsOf(always).map((active) => {
        if (--placesLeft < 0 || active.some(isSealed)) throw new NeedsGeneralBuilder();
        const lowerMember = (members: readonly Description[]): Filling =>
          lower(members, isEntangledHere, level + 1);
        // Which patterns a key matches depends on the key, so no set of them may add anything.
        const byPattern = underPatterns(active);
        if (!byPattern.every(isInert) && !subsetsOf(byPattern).map(lowerMember).every(isEmpty))
          throw new NeedsGeneralBuilder();
        return fillingOf(active, { isEntangled: isEntangledHere, isForDecoder }, lowerMember);
      });
      const [hash, ...spellings] = isForDecoder ? [] : hashSpellings(descriptions);
      const isOneOf = (items: readonly unknown[], item: unknown): boolean =>
        items.every((each) => JSON.stringify(each) === JSON.stringify(item));
      if (!isOneOf(others, first) || !isOneOf(spellings, hash)) throw new NeedsGeneralBuilder();
      return hash ? { ...first, hash } : first;
    };
    try {
      return lower([describeDefinition(entry)], false, 0);
    } catch (error) {
      // A SchemaError says that the defaults are past their limit, which the general builder reports.
      if (error instanceof NeedsGeneralBuilder || error instanceof SchemaError) return undefined;
      throw error;
    }
  };
}

function hasDefault(schema: Schema): boolean {
  return schema.default !== undefined;
}

/** Two longer enums can leave one value between them, so any enum may give a constant. */
function mayFillValue(schema: Schema): boolean {
  return [schema.default, schema.const, schema.enum, schema.hash].some(
    (each) => each !== undefined,
  );
}

/** The rules that can apply together: with no branch of each union or condition, or with any one. */
function combinationsOf(always: readonly Rules[]): Rules[][] {
  const combinations: Rules[][] = [];
  const extend = (active: readonly Rules[], settled: number): void => {
    const choice = active.flatMap(choicesIn)[settled];
    if (!choice && combinations.push([...active]) > mostCombinations)
      throw new NeedsGeneralBuilder();
    for (const option of choice ? [true, ...choice] : [])
      extend(unconditional([option], [...active]), settled + 1);
  };
  extend(always, 0);
  return combinations;
}

function choicesIn(rules: Rules): (readonly Description[])[] {
  return [
    ...[rules.anyOf, rules.oneOf].filter((branches) => branches !== undefined),
    ...(rules.if === undefined
      ? []
      : [[rules.then, rules.else].filter((side) => side !== undefined)]),
    ...Object.values(rules.dependentSchemas ?? {}).map((schema) => [schema]),
    ...Object.values(rules.dependentRequired ?? {}).map((required) => [{ required }]),
  ];
}

function isEmpty(filling: Filling): boolean {
  return Object.keys(filling).length === 0;
}

/** All that may apply to an undeclared key, if `patternProperties` has a say in that. */
function underPatterns(active: readonly Rules[]): Description[] {
  const patterned = active.flatMap(
    (rules) => rules.patternProperties?.map(([, each]) => each) ?? [],
  );
  const others = active.flatMap(
    (rules) => rules.additionalProperties ?? rules.unevaluatedProperties ?? [],
  );
  return patterned.length > 0 ? [...patterned, ...others] : [];
}

function subsetsOf<Item>(items: readonly Item[]): Item[][] {
  if (2 ** items.length > mostCombinations) throw new NeedsGeneralBuilder();
  return Array.from({ length: 2 ** items.length }, (_, bits) =>
    items.filter((_, index) => bits & (1 << index)),
  );
}

interface Setting {
  readonly isEntangled: boolean;
  readonly isForDecoder: boolean;
}

function fillingOf(
  active: readonly Rules[],
  setting: Setting,
  lower: (descriptions: readonly Description[]) => Filling,
): Filling {
  const keys = [
    ...new Set(
      active.flatMap((rules) => [
        ...Object.keys(rules.properties ?? {}),
        ...(rules.required ?? []),
      ]),
    ),
  ];
  const positions = [
    ...Array(Math.max(0, ...active.map((rules) => rules.prefixItems?.length ?? 0))).keys(),
  ];
  const at = (key: string | number): Description[] => describeMember(active, key);
  // Longer than every declared key, so it stands for all the others.
  const undeclared = `${keys.join("")}_`;
  const [ofKeys, ofItems] = [
    lower(underPatterns(active).length > 0 ? [] : at(undeclared)),
    lower(at(positions.length)),
  ];
  const mayBe = (type: "array" | "object"): boolean =>
    active.every((rules) => rules.type?.includes(type) ?? true);
  const isMixed = mayBe("array") && mayBe("object");

  const others = mayBe("object") ? ofKeys : ofItems;
  const named = [...(mayBe("object") ? keys : []), ...(mayBe("array") ? positions : [])];
  const members = named
    .map((key) => [key, lower(at(key))] as const)
    .filter(([, filling]) => !isEmpty(filling) || !isEmpty(others));
  // An array and an object would have to share `others`, and a key such as "0" an index's filling.
  if (
    isMixed &&
    (!isEmpty(ofKeys) || !isEmpty(ofItems) || members.some(([key]) => /^\d+$/.test(`${key}`)))
  )
    throw new NeedsGeneralBuilder();

  const adds = [
    ...(mayBe("object") ? keysToAdd(active, setting) : []),
    ...(mayBe("array") && !setting.isForDecoder ? itemsToAdd(active, positions) : []),
  ];
  return {
    ...(adds.length > 0 && { adds }),
    ...(members.length > 0 && { members: Object.fromEntries(members) }),
    ...(!isEmpty(others) && { others }),
  };
}

function keysToAdd(
  active: readonly Rules[],
  { isEntangled, isForDecoder }: Setting,
): [string, unknown][] {
  const selectors = selectorsOf(active).filter((key) => key !== undefined);
  const flat = active.map((rules): Rules => {
    const { dependentRequired: _, ...own } = keysOnly(rules);
    return own;
  });
  // The items of a default list get their own defaults, so there can be more of these than places.
  let defaultsLeft = mostPlaces;
  const allowsDefault = (): boolean => {
    if (isEntangled || --defaultsLeft < 0) throw new NeedsGeneralBuilder();
    return true;
  };
  const descriptions = [...flat, { selectors }];
  const how = { coerces: false, isForm: false, fills: true, strips: false, allows: allowsDefault };
  const run = { known: new Map(), ids: new Map(), hasChosen: false };
  const filled = isForDecoder
    ? decoded(descriptions, {}, "", 0, { ...how, within: [], run })
    : fill(descriptions, {}, "", 0, { allowsDefault, within: [] });
  return Object.entries(filled as JsonRecord);
}

function itemsToAdd(active: readonly Rules[], positions: readonly number[]): [number, unknown][] {
  const needed = Math.max(0, ...active.map((rules) => rules.minItems ?? 0));
  return positions.flatMap((index): [number, unknown][] => {
    const constant = constantOf(describeMember(active, index));
    // Past `minItems`, only a hole in the given array is filled.
    if (constant !== undefined && index >= needed) throw new NeedsGeneralBuilder();
    return constant === undefined ? [] : [[index, constant]];
  });
}

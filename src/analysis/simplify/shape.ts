import type { Json, JsonRecord } from "../../base/json.js";
import { Kind, type Kinds } from "../../base/kinds.js";
import type { Format } from "../../schema/model/formats.js";
import {
  anything,
  type Definition,
  type PatternProperty,
  type Schema,
} from "../../schema/model/schema.js";
import { conjoin } from "./conjoin.js";

export interface Bound {
  readonly value: number;
  readonly exclusive: boolean;
}

export interface NumberRules {
  /** An infinite value means no bound. */
  readonly min: Bound;
  readonly max: Bound;
  readonly steps: readonly number[];
}

export interface Sized {
  readonly min: number;
  readonly max: number;
}

export interface StringRules extends Sized {
  readonly patterns: readonly RegExp[];
  readonly formats: readonly Format[];
}

export interface Contains extends Sized {
  readonly schema: Schema;
}

export interface ArrayRules extends Sized {
  readonly prefix: readonly Schema[];
  /** For the items after the prefix. */
  readonly rest: Schema;
  readonly unique: boolean;
  /** Each is a `uniqueBy`. With any, `unique` is set too. */
  readonly listKeys: readonly JsonRecord[];
  readonly contains: readonly Contains[];
}

/** A key meets the schemas of all the patterns that it matches, or `otherwise` if there are none. */
export interface KeyRule {
  readonly patterns: readonly PatternProperty[];
  readonly otherwise: Schema;
}

export interface ObjectRules extends Sized {
  /** All that applies to each named key's value. Every required key is here. */
  readonly properties: ReadonlyMap<string, Schema>;
  readonly required: ReadonlySet<string>;
  /** For the keys that are not in `properties`. Each rule applies. */
  readonly others: readonly KeyRule[];
  readonly names: Schema;
}

export type Choice =
  | { readonly kind: "anyOf" | "oneOf"; readonly branches: readonly Schema[] }
  | {
      readonly kind: "if";
      readonly keyword: "if" | "dependentRequired" | "dependentSchemas";
      readonly if: Schema;
      readonly then: Schema;
      readonly else: Schema;
    };

/**
 * A schema with everything that applies to one value merged. A value meets it when it is of one of
 * the `kinds`, meets that kind's rules, all `refs` and all `choices`, and none of the `nots`.
 * Subschemas are simplified only when asked for.
 */
export interface Shape {
  /** A schema with the same verdicts. */
  readonly source: Schema;
  readonly kinds: Kinds;
  /** If present, exactly the values that are allowed, and no rule is left to check. */
  readonly values: readonly Json[] | undefined;
  readonly number: NumberRules;
  readonly string: StringRules;
  readonly array: ArrayRules;
  readonly object: ObjectRules;
  /** Definitions that are left unmerged, so that output can use their names. */
  readonly refs: readonly Definition[];
  readonly choices: readonly Choice[];
  readonly nots: readonly Schema[];
  /** The parts of it that say in other keywords what one keyword said, as for a `not` of a bound. */
  readonly restated: readonly { readonly keyword: string; readonly shape: Shape }[];
}

/** Allows every value. Rules that constrain nothing are always these very objects. */
export const free: Shape = {
  source: anything,
  kinds: Kind.all,
  values: undefined,
  number: {
    min: { value: -Infinity, exclusive: false },
    max: { value: Infinity, exclusive: false },
    steps: [],
  },
  string: { min: 0, max: Infinity, patterns: [], formats: [] },
  array: {
    min: 0,
    max: Infinity,
    prefix: [],
    rest: anything,
    unique: false,
    listKeys: [],
    contains: [],
  },
  object: {
    min: 0,
    max: Infinity,
    properties: new Map(),
    required: new Set(),
    others: [],
    names: anything,
  },
  refs: [],
  choices: [],
  nots: [],
  restated: [],
};

/** Whether any kind has rules of its own. */
export function hasRules({ kinds, string, number, array, object }: Shape): boolean {
  return (
    (string !== free.string && (kinds & Kind.string) !== 0) ||
    (number !== free.number && (kinds & Kind.number) !== 0) ||
    (array !== free.array && (kinds & Kind.array) !== 0) ||
    (object !== free.object && (kinds & Kind.object) !== 0)
  );
}

export function hasLogic(shape: Shape): boolean {
  return shape.refs.length + shape.choices.length + shape.nots.length > 0;
}

/** Whether the kinds say it all. */
export function isPlain(shape: Shape): boolean {
  return !shape.values && !hasRules(shape) && !hasLogic(shape);
}

export function isFree(shape: Shape): boolean {
  return shape.kinds === Kind.all && isPlain(shape);
}

/** All that applies to the value at a key. */
export function schemaForKey(rules: ObjectRules, key: string): Schema {
  const named = rules.properties.get(key);
  if (named) return named;
  const [first, second] = rules.others;
  if (!first) return anything;
  if (!second && first.patterns.length === 0) return first.otherwise;
  return conjoin(
    ...rules.others.flatMap(({ patterns, otherwise }) => {
      const matching = patterns.filter(({ pattern }) => pattern.test(key));
      return matching.length > 0 ? matching.map(({ schema }) => schema) : [otherwise];
    }),
  );
}

export function schemaForIndex(rules: ArrayRules, index: number): Schema {
  return rules.prefix[index] ?? rules.rest;
}

/** The keyword of one of a shape's rules: its own, unless the rule restates another keyword. */
export function keywordOf(shape: Shape, own: string, hasRule: (part: Shape) => boolean): string {
  return shape.restated.find((each) => hasRule(each.shape))?.keyword ?? own;
}

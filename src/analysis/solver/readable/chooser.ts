import { childPointer } from "../../../../templates/runtime/pointer.js";
import { isPrimitive, type Json } from "../../../base/json.js";
import { Kind, type Kinds } from "../../../base/kinds.js";
import { memo } from "../../../base/memo.js";
import type { Schema } from "../../../schema/model/schema.js";
import { constraintsOf } from "../../../schema/model/schema.js";
import type { Language } from "../../patterns/language.js";
import { type ArrayRules, free, hasLogic, type Shape } from "../../simplify/shape.js";
import { shapeOf } from "../../simplify/simplify.js";
import { splitChoice } from "../../simplify/split.js";
import type { Chooser } from "../chooser.js";
import { givenValues, isPortable } from "../given.js";
import { type Field, wordsOfItem, wordsOfKey } from "./field.js";
import { inStableOrder } from "./member-order.js";
import { typicalNumbers } from "./numbers.js";
import { readableStrings } from "./strings.js";

interface Settings extends Partial<Field> {
  /** How many levels, from this one down, get their optional members. */
  readonly levels?: number;
  /** The schemas of the values around this one. */
  readonly ancestors?: readonly Schema[];
}

/** Chooses what a person would write as an example. Each seed but 0 makes it a random chooser. */
export class ReadableChooser implements Chooser, Field {
  readonly path: string;
  readonly words: readonly string[];
  readonly seed: number;
  readonly nonAscii: boolean;
  readonly isFull: boolean;
  private readonly levels: number;
  private readonly ancestors: readonly Schema[];
  private children: Map<unknown, ReadableChooser> | undefined;

  constructor({
    path = "",
    words = [],
    seed = 0,
    nonAscii = false,
    levels = 0,
    ancestors = [],
  }: Settings) {
    this.path = path;
    this.words = words.length > 0 ? words : ["sample"];
    this.seed = seed >>> 0;
    this.nonAscii = nonAscii;
    this.isFull = levels > 0;
    this.levels = levels;
    this.ancestors = ancestors;
  }

  /** A full value shows a recursion once, at its smallest. */
  forSchema(schema: Schema): Chooser {
    if (!this.isFull) return this;
    const target = targetOf(schema);
    return this.child(target, () =>
      this.ancestors.includes(target) ? { levels: 0 } : { ancestors: [...this.ancestors, target] },
    );
  }

  forMember(key: string): Chooser {
    return this.child(`/${key}`, () => ({
      path: childPointer(this.path, key),
      words: wordsOfKey(key, this.words),
      levels: this.levels - 1,
    }));
  }

  forItem(index: number, rank: number): Chooser {
    return this.child(`${index} ${rank}`, () => ({
      path: `${this.path}/${index}`,
      words: wordsOfItem(this.words),
      seed: this.seed + rank,
      levels: this.levels - 1,
    }));
  }

  forKey(rank: number): Chooser {
    return this.child(rank, () => ({
      words: ["extra"],
      seed: this.seed + rank,
      nonAscii: false,
      levels: 0,
    }));
  }

  given(shape: Shape): Json | undefined {
    // Only a full value takes a given object or array, so the others need not check any.
    const takesNone = !this.isFull && (shape.kinds & ~(Kind.object | Kind.array)) === 0;
    if (this.nonAscii || takesNone) return undefined;
    return givenValues(shape.source).filter((value) => this.isGoodExample(value, shape))[this.seed];
  }

  member(values: readonly Json[]): Json | undefined {
    return rotated(inStableOrder(values), this.seed).find(isPortable) ?? values[0];
  }

  branches(shape: Shape): readonly Shape[] | undefined {
    const branches = shape.choices.length > 0 ? branchesOf(shape) : undefined;
    return (
      branches && rotated(this.isFull ? branches : branches.toSorted(smallestFirst), this.seed)
    );
  }

  /** The kinds that the schema has rules for come first: an untyped `properties` means an object. */
  kinds(shape: Shape): readonly Kinds[] {
    if (plainKinds.includes(shape.kinds)) return [shape.kinds];
    const ruled = ruledKinds.filter((name) => shape[name] !== free[name]).map((name) => Kind[name]);
    return ruled.length === 0 ? plainKinds : [...new Set([...ruled, ...plainKinds])];
  }

  booleans(): readonly boolean[] {
    return rotated([true, false], this.seed);
  }

  numbers(shape: Shape, kinds: Kinds): Iterable<number> {
    return typicalNumbers(shape.number, kinds, this);
  }

  strings(shape: Shape, language: Language, accept: (text: string) => boolean): Iterable<string> {
    return readableStrings(shape, language, accept, this);
  }

  length({ prefix, rest }: ArrayRules): number {
    if (!this.isFull) return 0;
    return prefix.length || (shapeOf(rest).kinds & (Kind.array | Kind.object) ? 1 : 2);
  }

  /** A given object or array is no minimal or full one, unless the schema says nothing of its members. */
  private isGoodExample(value: Json, shape: Shape): boolean {
    if (isPrimitive(value)) return value !== null && value !== "";
    const isFreeForm = shape.object.properties.size === 0 && !hasLogic(shape);
    const members = Object.values(value);
    return this.isFull && isFreeForm && members.length > 0 && members.every(isPrimitive);
  }

  private child(key: unknown, changes: () => Settings): ReadableChooser {
    this.children ??= new Map();
    const { path, words, seed, nonAscii, levels, ancestors } = this;
    const child =
      this.children.get(key) ??
      new ReadableChooser({ path, words, seed, nonAscii, levels, ancestors, ...changes() });
    this.children.set(key, child);
    return child;
  }
}

const ruledKinds = ["object", "array", "string", "number"] as const;
const plainKinds: readonly Kinds[] = [
  Kind.string,
  Kind.number,
  Kind.boolean,
  Kind.object,
  Kind.array,
  Kind.null,
];

/** The schema behind bare references, by which a recursion is recognised. */
function targetOf(schema: Schema): Schema {
  return schema.ref && constraintsOf(schema).length === 1 ? targetOf(schema.ref.schema) : schema;
}

/** A union's branches, with `null` last, since it shows the least. */
const branchesOf = memo((shape: Shape): readonly Shape[] | undefined => {
  const union = shape.choices.find(({ kind }) => kind !== "if");
  const shapes = union && splitChoice(shape, union).map((option) => option.shape);
  return shapes?.sort((a, b) => Number(a.kinds === Kind.null) - Number(b.kinds === Kind.null));
});

function smallestFirst(left: Shape, right: Shape): number {
  const sizeOf = ({ kinds, object }: Shape): number =>
    kinds === Kind.null ? 1e9 : object.required.size;
  return sizeOf(left) - sizeOf(right);
}

/** The items from the `start`th on, then those before it. */
function rotated<Item>(items: readonly Item[], start: number): readonly Item[] {
  const cut = start % items.length;
  return cut > 0 ? [...items.slice(cut), ...items.slice(0, cut)] : items;
}

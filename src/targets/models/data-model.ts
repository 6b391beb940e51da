import type { Definition, Source } from "../../schema/model/schema.js";
import type { Origin } from "../../schema/resolve/location.js";

/** Where a type that needs a name is declared, and what it would like to be called. */
export interface TypeHome {
  readonly home: Source;
  /** The definition that it is written in. */
  readonly owner: Definition;
  readonly hint: string;
  /** The nearest schema that is written in a file, if that is not the owner's. */
  readonly origin?: Origin | undefined;
  readonly description: string | undefined;
}

export interface Field {
  readonly model: Model;
  readonly isRequired: boolean;
  readonly description: string | undefined;
}

export interface RecordModel extends TypeHome {
  readonly kind: "record";
  /** Filled in later, since records can hold each other. */
  readonly fields: Map<string, Field>;
  readonly requiredCount: number;
  readonly isOpen: boolean;
  /** The map that holds the undeclared keys of an open record. Also filled in later. */
  others: Model;
}

export interface EnumModel extends TypeHome {
  readonly kind: "enum";
  readonly values: readonly string[];
}

export interface UnionModel extends TypeHome {
  readonly kind: "union";
  /** In the order in which a reader tries them. None is a union or null. */
  readonly members: readonly Model[];
}

export type Named = RecordModel | EnumModel | UnionModel;

/** The shape of JSON data, as far as classes and structs can say it. */
export type Model =
  | { readonly kind: "any" | "never" | "null" | "boolean" | "number" | "string" }
  /** Both have 64 bits. Only an integer whose bounds need it is unsigned. */
  | { readonly kind: "integer" | "unsigned" }
  | {
      readonly kind: "literal";
      readonly base: "boolean" | "integer";
      readonly values: readonly (boolean | number)[];
    }
  | { readonly kind: "list" | "map" | "nullable"; readonly of: Model }
  | Named;

export const anyModel: Model = { kind: "any" };
export const neverModel: Model = { kind: "never" };

export function isNamed(model: Model): model is Named {
  return "home" in model;
}

export function allowsNull({ kind }: Model): boolean {
  return kind === "any" || kind === "null" || kind === "nullable";
}

export function withoutNull(model: Model): Model {
  return model.kind === "nullable" ? model.of : model;
}

export function partsOfModel(model: Model): readonly Model[] {
  if (model.kind === "record")
    return [...Array.from(model.fields.values(), (field) => field.model), model.others];
  return model.kind === "union" ? model.members : "of" in model ? [model.of] : [];
}

/** The model of data that has one of these. */
export function unionOf(models: readonly Model[], place: TypeHome): Model {
  const live = [...new Set(models)].filter(({ kind }) => kind !== "never");
  if (live.length < 2) return live[0] ?? neverModel;
  if (live.some(({ kind }) => kind === "any")) return anyModel;
  const options = [...new Set(live.map(withoutNull))].filter(({ kind }) => kind !== "null");
  const members = options.length === 1 ? options : membersOf(options);
  const [first, second] = members;
  if (!first) return { kind: "null" };
  const of: Model = second ? { ...place, kind: "union", members } : first;
  return live.some(allowsNull) ? { kind: "nullable", of } : of;
}

function membersOf(options: readonly Model[]): Model[] {
  const flat = options.flatMap((model) => (model.kind === "union" ? model.members : [model]));
  const kinds = new Set(flat.map(({ kind }) => kind));
  const isCovered = (model: Model): boolean => {
    const base = model.kind === "literal" ? model.base : model.kind === "enum" ? "string" : "";
    const isWhole = base === "integer" || model.kind === "integer" || model.kind === "unsigned";
    return (base !== "" && kinds.has(base)) || (isWhole && kinds.has("number"));
  };
  return flat
    .filter((model, index) => flat.findIndex((other) => isSame(model, other)) === index)
    .filter((model) => !isCovered(model))
    .sort((left, right) => turnOf(left) - turnOf(right));
}

/** When a reader tries a member. Of those that take an object, the ones that require most keys go first, and a map last. */
function turnOf(model: Model): number {
  if (model.kind === "record") return 1 + 1 / (model.requiredCount + 2);
  return model.kind === "map" ? 2 : 0;
}

function isSame(left: Model, right: Model): boolean {
  if (left === right || left.kind !== right.kind) return left === right;
  if ("of" in left && "of" in right) return isSame(left.of, right.of);
  if ("values" in left && "values" in right)
    return JSON.stringify(left.values) === JSON.stringify(right.values);
  return !isNamed(left);
}

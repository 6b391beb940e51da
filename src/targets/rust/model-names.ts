// This path is that of the ESM build. scripts/build-commonjs.js swaps it for the CommonJS one.
import {
  camelNamingFunction,
  snakeNamingFunction,
} from "quicktype-core/dist/esm/language/Rust/utils.js";
import {
  type EnumModel,
  isNamed,
  type Model,
  type RecordModel,
  type UnionModel,
} from "../models/data-model.js";
import { memberNames } from "../models/member-names.js";
import type { RustModule } from "./rust-module.js";
import { keywords } from "./syntax.js";

const reserved = new Set(["Self", "other_keys", ...keywords]);
const isReserved = (name: string): boolean => reserved.has(name);
const camel = camelNamingFunction.nameStyle;

export function fieldNames(record: RecordModel, owner: string): Map<string, string> {
  const spell = snakeNamingFunction.nameStyle;
  return memberNames(record.fields.keys(), { owner, spell, isReserved, prefixesPairs: true });
}

export function caseNames({ values }: EnumModel, owner: string): Map<string, string> {
  return memberNames(new Set(values), { owner, spell: camel, isReserved });
}

/** For each member. Only where the short names meet are they made to say more. */
export function variantNames(
  union: UnionModel,
  members: readonly Model[],
  module: RustModule,
): string[] {
  const owner = module.nameOf(union);
  const shortName = (model: Model): string => {
    if (!isNamed(model)) return wordsOf(model, module, false);
    const name = module.set.nameOf(model);
    const rest = name.slice(owner.length);
    return name.startsWith(owner) && /^[A-Z]/.test(rest) ? rest : name;
  };
  const short = members.map(shortName);
  const texts = members.map((member, index) => {
    const own = short[index] ?? "";
    return short.indexOf(own) === short.lastIndexOf(own) ? own : wordsOf(member, module, true);
  });
  const names = memberNames(new Set(texts), { owner, spell: camel, isReserved });
  return texts.map((text) => names.get(text) ?? "");
}

function wordsOf(model: Model, module: RustModule, isFull: boolean): string {
  switch (model.kind) {
    case "any":
    case "never":
      return "anything";
    case "boolean":
      return "bool";
    case "number":
      return "double";
    case "literal":
      return wordsOf({ kind: model.base }, module, isFull);
    case "list":
    case "map":
      return `${wordsOf(model.of, module, isFull)}_${model.kind === "list" ? "array" : "map"}`;
    case "nullable":
      return isFull ? `optional_${wordsOf(model.of, module, isFull)}` : "union";
    case "enum":
    case "union":
      return isFull || model.home !== module.source ? module.nameOf(model) : model.kind;
    case "record":
      return module.nameOf(model);
    default:
      return model.kind;
  }
}

import { cyclesOf } from "../../base/components.js";
import { groupBy } from "../../base/group-by.js";
import { compareText } from "../../base/json.js";
import {
  allowsNull,
  type EnumModel,
  isNamed,
  type Model,
  type Named,
  partsOfModel,
  type RecordModel,
  type UnionModel,
  withoutNull,
} from "../models/data-model.js";
import { descriptionLines } from "../models/header.js";
import { descriptionOfModel, type ModelSet } from "../models/model-set.js";
import { bracketed } from "../native/layout.js";
import { Names } from "../native/scope.js";
import { caseNames, fieldNames, variantNames } from "./model-names.js";
import type { RustModule } from "./rust-module.js";
import { block, stringLiteral } from "./syntax.js";

/** What depends on more than one module. */
export interface ModelFacts {
  /** Whether the record would have no finite size if it held the other directly. */
  needsBox(holder: RecordModel, held: Named): boolean;
  /** The models inside a union's branches, where reading too much would choose the wrong one. */
  readonly inBranches: ReadonlySet<Model>;
  /** Whether a member of a union can lead back to it. */
  isRecursive(union: UnionModel, member: Model): boolean;
}

export function modelFacts({ declared }: ModelSet): ModelFacts {
  const types = [...declared.values()].flat();
  const heldDirectly = (model: Model): Named[] =>
    partsOfModel(model).map(withoutNull).filter(isNamed);
  const cycleTest = (next: (model: Model) => readonly Model[]) => {
    const cycles = new Map<Model, readonly Model[]>();
    for (const cycle of cyclesOf<Model>(types, next))
      for (const model of cycle) cycles.set(model, cycle);
    return (left: Model, right: Model) =>
      cycles.has(left) && cycles.get(left) === cycles.get(right);
  };
  const inBranches = new Set<Model>(types.filter(({ kind }) => kind === "union"));
  for (const model of inBranches) for (const part of partsOfModel(model)) inBranches.add(part);
  // Unions hold no unions, so every cycle passes through a record's field.
  return {
    needsBox: cycleTest(heldDirectly),
    inBranches,
    isRecursive: cycleTest(partsOfModel),
  };
}

const presentHelper = `/// Reads a key that is there, so that \`None\` means absent and never null.
fn present<'de, D, T>(deserializer: D) -> std::result::Result<Option<T>, D::Error>
where
    D: serde::Deserializer<'de>,
    T: Deserialize<'de>,
{
    T::deserialize(deserializer).map(Option::Some)
}`;

/** A module's structs, enums and aliases, and the functions that their attributes name. */
export function modelDeclarations(module: RustModule, facts: ModelFacts): string[] {
  return new Models(module, facts).all();
}

class Models {
  private readonly module: RustModule;
  private readonly facts: ModelFacts;
  /** The types that get serde's traits from `impl_serde`. */
  private readonly strictTypes: string[] = [];
  private readonly helpers = new Set<string>();
  private readonly readers = new Map<string, string>();
  private readonly readerNames = new Names();

  constructor(module: RustModule, facts: ModelFacts) {
    this.module = module;
    this.facts = facts;
  }

  all(): string[] {
    const { module, strictTypes } = this;
    const { source, set } = module;
    const types = (set.declared.get(source) ?? []).map((named) => this.declaration(named));
    const aliases = source.definitions.flatMap((definition) => {
      if (set.ownTypeOf(definition)) return [];
      const model = set.modelOf(definition);
      const alias = `pub type ${this.declare(set.nameOf(definition))} = ${module.typeOf(model)};`;
      return [...this.docs(definition.schema.description), alias].join("\n");
    });
    const traits = strictTypes.length > 0 ? [module.strict("impl_serde")] : [];
    const impls = traits.map((macro) => `${bracketed(`${macro}!(`, strictTypes, ")")};`);
    return [...types, ...aliases, ...impls, ...this.helpers];
  }

  private declaration(named: Named): string {
    const { module } = this;
    const name = this.declare(module.nameOf(named));
    const traits = named.kind === "enum" ? "Copy, PartialEq, Eq, Hash" : "PartialEq";
    const serde = `${module.use("serde::Serialize")}, ${module.use("serde::Deserialize")}`;
    const lines =
      named.kind === "record"
        ? this.record(named, name)
        : named.kind === "enum"
          ? this.cases(named, name)
          : this.union(named, name);
    const docs = this.docs(descriptionOfModel(named, module.set));
    return [...docs, `#[derive(Debug, Clone, ${traits}, ${serde})]`, ...lines].join("\n");
  }

  private record(record: RecordModel, name: string): string[] {
    const { module, facts } = this;
    const names = fieldNames(record, name);
    const fields = [...record.fields].map(([key, { model, isRequired, description }]) => {
      const field = names.get(key) ?? "";
      const type = module.typeOf(model, (held) => facts.needsBox(record, held));
      const reader = facts.inBranches.has(record)
        ? this.constantReader([model], !isRequired)
        : undefined;
      if (!isRequired && !reader) this.helpers.add(presentHelper);
      // Left to itself, serde reads a missing key as null.
      const required = reader ?? (allowsNull(model) ? "Deserialize::deserialize" : undefined);
      const options = isRequired
        ? required && `deserialize_with = "${required}"`
        : `default, deserialize_with = "${reader ?? "present"}", skip_serializing_if = "Option::is_none"`;
      if (type.split("<").length > 3) module.allowed.add("clippy::type_complexity");
      return [
        ...this.docs(description),
        ...renaming(field, key),
        ...(options ? [`#[serde(${options})]`] : []),
        `pub ${field}: ${isRequired ? type : `Option<${type}>`},`,
      ].join("\n");
    });
    if (record.isOpen) fields.push(this.otherKeys(record));
    else this.strictTypes.push(name);
    return [
      ...(record.isOpen ? [] : ['#[serde(remote = "Self", deny_unknown_fields)]']),
      block(`pub struct ${name}`, fields.length > 0 ? [fields.join("\n\n")] : []),
    ];
  }

  private otherKeys(record: RecordModel): string {
    const { others } = record;
    const isPlain = others.kind !== "map" || others.of.kind === "any";
    const type = isPlain
      ? "serde_json::Map<String, serde_json::Value>"
      : this.module.typeOf(others);
    const reader = this.facts.inBranches.has(record) && this.constantReader([others], false);
    const options = reader ? `flatten, deserialize_with = "${reader}"` : "flatten";
    return `#[serde(${options})]\npub other_keys: ${type},`;
  }

  private cases(model: EnumModel, name: string): string[] {
    const cases = [...caseNames(model, name)]
      .sort(([, left], [, right]) => compareText(left, right))
      .flatMap(([value, variant]) => [...renaming(variant, value), `${this.declare(variant)},`]);
    const isStrict = this.facts.inBranches.has(model);
    if (isStrict) this.strictTypes.push(name);
    this.module.allowed.add("clippy::enum_variant_names");
    return [...(isStrict ? ['#[serde(remote = "Self")]'] : []), block(`pub enum ${name}`, cases)];
  }

  private union(union: UnionModel, name: string): string[] {
    const { module } = this;
    // Members that differ only in their constants have one type, and so share a variant.
    const byType = groupBy(union.members, (member) => module.typeOf(member));
    const firsts = [...byType.values()].flatMap((members) => members.slice(0, 1));
    const names = variantNames(union, firsts, module);
    const variants = [...byType].flatMap(([type, members], index) => {
      const reader = this.constantReader(members, false) ?? this.branchReader(union, members[0]);
      const variant = `${this.declare(names[index] ?? "")}(${type}),`;
      return reader ? [`#[serde(deserialize_with = "${reader}")]`, variant] : [variant];
    });
    module.allowed.add("clippy::enum_variant_names").add("clippy::large_enum_variant");
    return ["#[serde(untagged)]", block(`pub enum ${name}`, variants)];
  }

  /** A function that reads only the constants that these models allow, if they have some. */
  private constantReader(models: readonly Model[], isOptional: boolean): string | undefined {
    const lists = models.map(constantsIn);
    if (!lists.every((list) => list !== undefined)) return undefined;
    const values = [...new Set(lists.flat())];
    const allowed = values.map((value) => `${constantText(value)}.into()`);
    const read = `${this.module.strict("among")}(deserializer, ${bracketed("&[", allowed, "]")})`;
    const words = values.slice(0, 3).join(" or ").replaceAll("-", "minus ");
    const bound = "Deserialize<'de> + Serialize";
    return isOptional
      ? this.reader(`only ${words} if present`, bound, "Option<T>", `${read}.map(Some)`)
      : this.reader(`only ${words}`, bound, "T", read);
  }

  /** A function that gives a wrong branch up early, if it is recursive and has a rival. */
  private branchReader(union: UnionModel, member?: Model): string | undefined {
    const rivals = union.members.filter(({ kind }) => kind === "record" || kind === "map");
    if (member?.kind !== "record" || rivals.length < 2 || !this.facts.isRecursive(union, member))
      return undefined;
    const keys = [...member.fields].flatMap(([key, { isRequired }]) => (isRequired ? key : []));
    const required = bracketed("&[", keys.map(stringLiteral), "]");
    const read = `${this.module.strict("having")}(deserializer, ${required})`;
    const hint = `having ${keys.slice(0, 3).join(" and ") || "any keys"}`;
    return this.reader(hint, "serde::de::DeserializeOwned", "T", read);
  }

  private reader(hint: string, bound: string, result: string, body: string): string {
    const name = this.readers.get(body) ?? this.readerNames.claim(hint);
    const head = `fn ${name}<'de, D, T>(deserializer: D) -> std::result::Result<${result}, D::Error>`;
    const bounds = `    D: serde::Deserializer<'de>,\n    T: ${bound},`;
    this.helpers.add(`${head}\nwhere\n${bounds}\n${block("", [body])}`);
    this.readers.set(body, name);
    return name;
  }

  /** Notes the lints that a name from the schema sets off. */
  private declare(name: string): string {
    const { allowed } = this.module;
    if (/^\p{Lu}{3,}$/u.test(name)) allowed.add("clippy::upper_case_acronyms");
    if (/^\p{Ll}|\p{L}_+[^_]|_\p{L}/u.test(name)) allowed.add("non_camel_case_types");
    return name;
  }

  /** rustdoc would run a fenced block as a test. */
  private docs(description: string | undefined): string[] {
    const lines = descriptionLines(description) ?? [];
    if (lines.some((line) => /^(?:[-*+>]|\d+[.)])/.test(line)))
      this.module.allowed.add("clippy::doc_lazy_continuation");
    return lines.map((line) => `/// ${line.replace(/```|~~~/g, "\\$&")}`.trimEnd());
  }
}

function renaming(name: string, text: string): string[] {
  return name === text ? [] : [`#[serde(rename = ${stringLiteral(text)})]`];
}

function constantsIn(model: Model): readonly (boolean | number)[] | undefined {
  return model.kind === "literal"
    ? model.values
    : "of" in model
      ? constantsIn(model.of)
      : undefined;
}

/** Rust takes an integer of no stated type for an `i32`, and calls a method before it negates. */
function constantText(value: boolean | number): string {
  if (typeof value === "boolean") return String(value);
  const text = `${value}${Math.abs(value) < 2 ** 31 ? "" : "_i64"}`;
  return value < 0 ? `(${text})` : text;
}

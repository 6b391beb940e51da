import { cyclesOf } from "../../base/components.js";
import type { Definition, Source } from "../../schema/model/schema.js";
import {
  allowsNull,
  type EnumModel,
  isNamed,
  type Model,
  type Named,
  type RecordModel,
  type UnionModel,
  withoutNull,
} from "../models/data-model.js";
import { descriptionOfModel, type ModelSet } from "../models/model-set.js";
import { fieldNames, type PackageNames } from "./names.js";
import type { Runtime } from "./runtime.js";
import { aligned, block, caseClause, comment, stringLiteral, tabbed } from "./syntax.js";

const scalarTypes = {
  any: "any",
  never: "any",
  null: "any",
  boolean: "bool",
  integer: "int64",
  unsigned: "uint64",
  number: "float64",
  string: "string",
} as const;

/** The keys that encoding/json and `go vet` take in a `json` tag. */
const taggable = /^(?!-$)[\p{L}\p{Nd}!#$%&()*+./:;<=>?@[\]^_{|}~-]+$/u;

/** Prints structs, enums and aliases. The runtime converts them by reflection, from types and tags. */
export class ModelPrinter {
  private readonly set: ModelSet;
  private readonly names: PackageNames;
  private readonly runtime: Runtime;
  /** The records that require each other. No value meets them, but they must compile. */
  private readonly endless: ReadonlySet<Model>;

  constructor(set: ModelSet, names: PackageNames, runtime: Runtime) {
    this.set = set;
    this.names = names;
    this.runtime = runtime;
    const required = (model: Model): Model[] =>
      model.kind === "record"
        ? [...model.fields.values()].flatMap((field) => (field.isRequired ? field.model : []))
        : [];
    this.endless = new Set(cyclesOf<Model>([...set.declared.values()].flat(), required).flat());
  }

  declarations(source: Source): string[] {
    const aliases = source.definitions.filter((each) => !this.set.ownTypeOf(each));
    return [
      ...aliases.map((each) => {
        const [name, type] = [this.names.of(each), this.typeOf(this.set.modelOf(each))];
        return [...docOf(name, each.schema.description), `type ${name} = ${type}`].join("\n");
      }),
      ...(this.set.declared.get(source) ?? []).flatMap((named) => this.declare(named)),
    ];
  }

  /** The type that loading a definition gives. */
  resultOf(definition: Definition): string {
    const model = this.set.modelOf(definition);
    const own = this.names.of(definition);
    if (this.set.isLoose(definition))
      return `${this.runtime.use("Loose")}[${allowsNull(model) ? this.typeOf(withoutNull(model)) : own}]`;
    return this.set.ownTypeOf(definition) ? this.typeOf(model) : own;
  }

  private typeOf(model: Model): string {
    if (isNamed(model)) return this.names.of(model);
    if (model.kind === "literal") return scalarTypes[model.base];
    if (!("of" in model)) return scalarTypes[model.kind];
    return { list: "[]", map: "map[string]", nullable: "*" }[model.kind] + this.typeOf(model.of);
  }

  /** A type whose zero value means absent. */
  private optionalTypeOf(model: Model): string {
    const type = this.typeOf(model);
    if (allowsNull(model)) return `${this.runtime.use("Optional")}[${type}]`;
    return model.kind === "list" || model.kind === "map" ? type : `*${type}`;
  }

  private declare(named: Named): string[] {
    const name = this.names.of(named);
    const description = descriptionOfModel(named, this.set);
    if (named.kind === "enum") return this.enumeration(named, docOf(name, description));
    const isUnion = named.kind === "union";
    const doc = docOf(name, description);
    if (isUnion) doc.push(`// Exactly one field of ${name} is set.`);
    const rows = isUnion ? this.memberRows(named) : this.fieldRows(named);
    const [marshal, unmarshal] = ["marshalModel", "unmarshalModel"].map(this.runtime.use);
    return [
      [...doc, block(`type ${name} struct`, aligned(rows))].join("\n"),
      block(`func (m ${name}) MarshalJSON() ([]byte, error)`, [`return ${marshal}(m)`]),
      block(`func (m *${name}) UnmarshalJSON(text []byte) error`, [`return ${unmarshal}(text, m)`]),
    ];
  }

  private fieldRows(record: RecordModel): string[][] {
    const names = fieldNames(record.fields.keys(), this.names.of(record));
    const rows = [...record.fields].flatMap(([key, { model, isRequired, description }]) => {
      const pointer = this.endless.has(record) && this.endless.has(model) ? "*" : "";
      const type = isRequired ? pointer + this.typeOf(model) : this.optionalTypeOf(model);
      const option = isRequired ? "" : ",omitempty";
      const tags = taggable.test(key)
        ? [`json:"${key}${option}"`]
        : [`json:"${option}"`, `key:${stringLiteral(key)}`];
      const row = [names.get(key) ?? "", type, ...tagOf(model, tags)];
      return [...comment(description).map((line) => [line]), row];
    });
    if (!record.isOpen) return rows;
    const tag = tagOf(record.others, ['json:",inline"']);
    const others = ["AdditionalProperties", this.typeOf(record.others), ...tag];
    return rows.length > 0 ? [...rows, [], others] : [others];
  }

  private memberRows(union: UnionModel): string[][] {
    const owner = this.names.of(union);
    const counts = new Map<string, number>();
    const words = union.members.map((member) => {
      const word = this.wordFor(member, owner);
      counts.set(word, (counts.get(word) ?? 0) + 1);
      return counts.get(word) === 1 ? word : `${word} (${counts.get(word)})`;
    });
    const names = fieldNames(words, owner);
    const rows = union.members.map((member, index) => [
      names.get(words[index] ?? "") ?? "",
      this.optionalTypeOf(member),
      ...tagOf(member, []),
    ]);
    return [["_", this.runtime.use("union")], [], ...rows];
  }

  private wordFor(model: Model, owner: string): string {
    if (isNamed(model)) {
      const name = this.names.of(model);
      const rest = name.slice(owner.length);
      return name.startsWith(owner) && /^\p{Lu}/u.test(rest) ? rest : name;
    }
    if (model.kind === "literal") return model.base;
    if (!("of" in model)) return model.kind;
    if (model.kind === "nullable") return `nullable ${this.wordFor(model.of, owner)}`;
    return model.of.kind === "any" ? model.kind : `${this.wordFor(model.of, owner)} ${model.kind}`;
  }

  private enumeration(model: EnumModel, doc: readonly string[]): string[] {
    const name = this.names.of(model);
    const constants = model.values.map((value) => this.names.constantOf(model, value));
    const lines = aligned(
      model.values.map((value, index) => [
        constants[index] ?? "",
        `${name} = ${stringLiteral(value)}`,
      ]),
    );
    const isListed = [
      ["switch v {", caseClause(constants), "\treturn true", "}"].join("\n"),
      "return false",
    ];
    const isAlone = constants.length === 1;
    return [
      [...doc, `type ${name} string`].join("\n"),
      isAlone ? `const ${lines[0]}` : `const (\n${tabbed(lines.join("\n"))}\n)`,
      block(`func (v ${name}) Valid() bool`, isAlone ? [`return v == ${constants[0]}`] : isListed),
    ];
  }
}

function docOf(name: string, description: string | undefined): string[] {
  return comment(description?.trim() ? `${name}: ${description.trim()}` : undefined);
}

/** A field's tag, if it needs one. `enum` lists the numbers, booleans or null that it is limited to. */
function tagOf(model: Model, tags: readonly string[]): string[] {
  let leaf = model;
  while ("of" in leaf) leaf = leaf.of;
  const values = leaf.kind === "literal" ? leaf.values : leaf.kind === "null" ? ["null"] : [];
  const text = [...tags, ...(values.length > 0 ? [`enum:"${values.join(" ")}"`] : [])].join(" ");
  if (text === "") return [];
  return [text.includes("`") ? stringLiteral(text) : `\`${text}\``];
}

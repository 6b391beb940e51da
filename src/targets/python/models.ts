import { forbiddenPropertyNames } from "quicktype-core/dist/esm/language/Python/constants.js";
import { snakeNameStyle } from "quicktype-core/dist/esm/language/Python/utils.js";
import type { Definition } from "../../schema/model/schema.js";
import { allowsNull, type EnumModel, type RecordModel } from "../models/data-model.js";
import { memberNames } from "../models/member-names.js";
import { descriptionOfModel } from "../models/model-set.js";
import { bracketed } from "../native/layout.js";
import { block, docstring, literal } from "./literals.js";
import type { PythonModule } from "./python-module.js";

/** Keywords, and what a class's body needs for itself. */
const reservedFields: readonly string[] = [
  ...forbiddenPropertyNames,
  ...["other_keys", "from_dict", "to_dict", "dataclasses", "classmethod", "list"],
];

/** A module's classes and aliases, and the functions that convert them. */
export function modelDeclarations(module: PythonModule): string[] {
  const { source, set } = module;
  const declared = (set.declared.get(source) ?? []).filter((named) => !module.isInline(named));
  // Other aliases can name these unions, so they come first.
  const early = declared.flatMap((model) => (model.kind === "union" ? [model.owner] : []));
  return [
    ...declared.flatMap((model) => {
      if (model.kind === "union") return [];
      return model.kind === "enum" ? enumClass(model, module) : recordClass(model, module);
    }),
    ...[...new Set([...early, ...source.definitions])].flatMap((each) => aliasOf(each, module)),
  ];
}

function enumClass(model: EnumModel, module: PythonModule): string {
  const owner = module.nameOf(model);
  const spell = (text: string): string => snakeNameStyle(text, true, true);
  const names = memberNames(model.values, { owner, spell, isReserved: () => false });
  const members = [...names].map(([value, name]) => assigned(name, ` = ${literal(value)}`));
  const docs = docstring(descriptionOfModel(model, module.set));
  return block(`class ${owner}(${module.use("Enum")})`, paragraphs([docs, members]));
}

/** Linters take these three names for digits. */
function assigned(name: string, rest: string): string {
  return `${name}${rest}${/^[lIO]$/.test(name) ? "  # noqa: E741" : ""}`;
}

function paragraphs(groups: readonly (readonly string[])[]): string[] {
  return [groups.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")];
}

/** A dataclass whose conversions keep undeclared keys, and tell null from absent. */
function recordClass(record: RecordModel, module: PythonModule): string {
  const owner = module.nameOf(record);
  const names = memberNames(record.fields.keys(), {
    owner,
    spell: (text) => snakeNameStyle(text, false, true),
    isReserved: (name) => reservedFields.includes(name),
    prefixesPairs: true,
  });
  const [declarations, reads, writes]: [string[], string[], string[]] = [[], [], []];
  for (const [key, { model, isRequired, description }] of record.fields) {
    const name = names.get(key) ?? "";
    const usesEllipsis = !isRequired && allowsNull(model);
    const absent = usesEllipsis ? ` | ${module.use("EllipsisType")} = ...` : " | None = None";
    declarations.push(assigned(name, `: ${module.typeOf(model)}${isRequired ? "" : absent}`));
    declarations.push(...docstring(description));
    const how = [literal(key), module.readerOf(model), ...(usesEllipsis ? ["..."] : [])];
    reads.push(bracketed(`${name}=keys.${isRequired ? "required" : "optional"}(`, how, ")", wide));
    const isAsIs = isRequired || usesEllipsis;
    writes.push(
      `${literal(key)}: ${isAsIs ? `self.${name}` : `${module.use("_optional")}(self.${name})`}`,
    );
  }
  if (record.isOpen) {
    const isTyped = "of" in record.others && record.others.of.kind !== "any";
    const type = module.typeOf(record.others);
    declarations.push(`other_keys: ${type} = dataclasses.field(default_factory=dict)`);
    reads.push(
      `other_keys=${isTyped ? `${module.readerOf(record.others)}(keys.left)` : "keys.left"}`,
    );
  }
  const made = bracketed(record.isOpen ? "return cls(" : "model = cls(", reads, ")");
  const any = module.use("Any");
  const fromDict = block(`def from_dict(cls, data: ${any}) -> ${owner}`, [
    `keys = ${module.use("_Keys")}(data)`,
    made,
    ...(record.isOpen ? [] : ["keys.close()", "return model"]),
  ]);
  const toDict = block(`def to_dict(self) -> dict[str, ${any}]`, [
    record.isOpen
      ? bracketed(`return ${module.use("_open_object")}({`, writes, "}, self.other_keys)")
      : bracketed(`return ${module.use("_object")}({`, writes, "})"),
  ]);
  const docs = docstring(descriptionOfModel(record, module.set));
  const body = paragraphs([docs, declarations, ["@classmethod", fromDict], [toDict]]);
  return `@${module.use("dataclasses.")}dataclass(kw_only=True)\n${block(`class ${owner}`, body)}`;
}

const wide = { room: 87 };

/** The type that a definition's functions give. */
export function wholeType(definition: Definition, module: PythonModule): string {
  const { set } = module;
  const [model, own] = [set.modelOf(definition), set.ownTypeOf(definition)];
  return own && own !== model ? module.typeOf(model) : set.nameOf(definition);
}

/** An alias for a definition that is no class, and the functions of an entry or a union. */
function aliasOf(definition: Definition, module: PythonModule): string[] {
  const [model, own] = [module.set.modelOf(definition), module.set.ownTypeOf(definition)];
  const isUnion = own?.kind === "union";
  const declarations: string[] = [];
  if (!own || isUnion) {
    const aliased = own ?? model;
    const code = module.typeOf(aliased, isUnion);
    // Another module may still be empty when this line runs, so a type that names one stays text.
    const value = module.namesOtherModule(aliased, isUnion) ? quoted(code) : code;
    const name = module.set.nameOf(definition);
    const alias = assigned(name, `: ${module.use("TypeAlias")} = ${value}`);
    declarations.push([alias, ...docstring(definition.schema.description)].join("\n"));
  }
  if (!definition.entry && !isUnion) return declarations;
  const [stem, type, any] = [
    module.stemOf(definition),
    wholeType(definition, module),
    module.use("Any"),
  ];
  const read = `${module.readerOf(model, definition)}(data)`;
  // The helpers give `Any`, which a strict type checker does not let a function return.
  const isTyped = model.kind === "record" || model.kind === "enum" || model.kind === "any";
  const conversion =
    isTyped && !module.isInline(model)
      ? [`return ${read}`]
      : [`model: ${type} = ${read}`, "return model"];
  return [
    ...declarations,
    block(`def ${stem}_from_dict(data: ${any}) -> ${type}`, conversion),
    block(`def ${stem}_to_dict(model: ${type}) -> ${any}`, [
      `return ${module.use("_json")}(model)`,
    ]),
  ];
}

function quoted(code: string): string {
  return /^[^'\\]*"[^'\\]*$/.test(code) ? `'${code}'` : literal(code);
}

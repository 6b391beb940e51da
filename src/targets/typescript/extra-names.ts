import { isEmpty } from "../../analysis/simplify/emptiness.js";
import { localShape, shapeOf } from "../../analysis/simplify/simplify.js";
import { type Config, emits } from "../../base/config/config.js";
import { type Json, sortedJson, valueAt } from "../../base/json.js";
import {
  childrenOf,
  type Definition,
  descendantsOf,
  type Schema,
  type Source,
} from "../../schema/model/schema.js";
import { exportNames, recipeNames } from "../../schema/naming/exports.js";

export type ExtraRole = "decode" | "decoder" | "decoded" | "openAi" | "values";

/** An inline object or enum that its `title` names. */
export interface TitledType {
  readonly name: string;
  /** The first of the schemas that are written like it. */
  readonly schema: Schema;
  readonly valuesName: string | undefined;
}

/** A module's names. The extras give way to those that every output has. */
export interface ModuleNames {
  readonly all: ReadonlySet<string>;
  readonly extras: ReadonlyMap<Definition, Partial<Record<ExtraRole, string>>>;
  readonly titled: ReadonlyMap<Schema, TitledType>;
}

export function moduleNames({ definitions }: Source, config: Config): ModuleNames {
  // An imported module may have more types than this package uses.
  const others = definitions[0]?.imported?.listed?.types.map(({ name }) => name) ?? [];
  const all = new Set([...definitions.flatMap(ownNames), ...others]);
  const claim = (wanted: string): string => {
    let name = wanted;
    for (let count = 2; all.has(name); count++) name = `${wanted}${count}`;
    all.add(name);
    return name;
  };
  const valuesName = (name: string, schema: Schema): string | undefined =>
    emits(config, "enums") && enumMembers(schema) ? claim(`${name}Values`) : undefined;

  const extras = new Map(
    definitions.map((definition) => {
      const { name, entry, schema } = definition;
      const values = valuesName(name, schema);
      const names: Partial<Record<ExtraRole, string>> = values ? { values } : {};
      if (emits(config, "decoders")) {
        names.decoded = claim(`${name}Decoded`);
        if (entry)
          [names.decode, names.decoder] = [claim(`decode${name}`), claim(`${name}Decoder`)];
      }
      if (entry && emits(config, "openai")) names.openAi = claim(`${name}OpenAiSchema`);
      return [definition, names];
    }),
  );
  const titled = new Map<Schema, TitledType>();
  for (const [name, [schema, ...others]] of byTitle(definitions)) {
    if (!schema || all.has(name) || others.some((each) => textOf(each) !== textOf(schema)))
      continue;
    const type = { name: claim(name), schema, valuesName: valuesName(name, schema) };
    for (const each of [schema, ...others]) titled.set(each, type);
  }
  return { all, extras, titled };
}

function ownNames({ name, entry, recipes }: Definition): string[] {
  const { type, init, is, isAtDepth, description, ...entryOnly } = exportNames(name);
  const ofRecipes = [...recipes.keys()].flatMap((label) => Object.values(recipeNames(name, label)));
  return [
    type,
    init,
    is,
    isAtDepth,
    description,
    ...(entry ? Object.values(entryOnly) : []),
    ...ofRecipes,
  ];
}

/** The members of an enum, as it is written or as a union of constants. */
export function enumMembers(schema: Schema): readonly Json[] | undefined {
  const { values } = shapeOf(schema);
  return values?.length ? values : undefined;
}

/** Generated code uses these globals, so no type may hide them. */
const globals = ["Array", "NonNullable", "Number", "Object", "RegExp", "Set", "Operations"];

function byTitle(definitions: readonly Definition[]): Map<string, Schema[]> {
  const found = new Map<string, Schema[]>();
  const describing = (schema: Schema): Schema[] =>
    childrenOf(schema).filter((child) => child !== schema.not && child !== schema.if);
  for (const { schema: root, kind } of definitions) {
    for (const schema of kind === "variant" ? [] : descendantsOf(root, describing).slice(1)) {
      const { title = "", properties } = schema;
      if (!/^[A-Z][A-Za-z\d]*$/.test(title) || globals.includes(title)) continue;
      const isEnum = (schema.enum ?? schema.oneOf ?? schema.anyOf) && enumMembers(schema);
      const isShaped = (properties?.size ?? isEnum) && localShape(schema).refs.length === 0;
      if (isShaped && !isEmpty(schema)) found.set(title, [...(found.get(title) ?? []), schema]);
    }
  }
  return found;
}

function textOf({ origin }: Schema): string {
  return origin ? sortedJson(valueAt(origin.document.value, origin.pointer) ?? origin.pointer) : "";
}

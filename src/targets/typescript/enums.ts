import type { Schema } from "../../schema/model/schema.js";
import { code, typeOnly } from "./code/code.js";
import { constDeclaration } from "./code/declarations.js";
import { jsonLiteral } from "./code/escape.js";
import type { ModuleWriter } from "./code/module-writer.js";
import { enumMembers } from "./extra-names.js";

/** Writes `XValues`, the members of the enum `X` in the schema's order. */
export function emitValuesList(
  name: string,
  type: string,
  schema: Schema,
  writer: ModuleWriter,
): void {
  const literal = jsonLiteral(enumMembers(schema) ?? []);
  const head = { name, doc: { text: `Every {@link ${type}}.` } };
  const asType = constDeclaration(head, code`readonly ${literal}`, literal);
  writer.add("functions", {
    ...constDeclaration(head, undefined, code`${literal}${typeOnly(" as const")}`),
    declared: asType.declared,
  });
}

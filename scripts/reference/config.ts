import { readFileSync } from "node:fs";
import { code, notice, page, prose, table } from "./markdown.js";

/** The keywords of `config.schema.json` that the page shows. */
interface Schema {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, Schema>>;
  readonly description?: string;
  readonly type?: string | readonly string[];
  readonly enum?: readonly unknown[];
  readonly default?: unknown;
  readonly items?: Schema;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | false;
  readonly then?: Schema;
}

const root: Schema = JSON.parse(
  readFileSync(new URL("../../config.schema.json", import.meta.url), "utf8"),
);

/** Where the manual shows a key in use. */
const guides: Readonly<Record<string, string>> = {
  inputs: "gen.md#inputs-and-output",
  out: "gen.md#inputs-and-output",
  draft: "schemas.md#drafts",
  formats: "schemas.md#formats",
  openapi: "openapi.md#literal-and-intent",
  overlays: "overlays.md",
  refs: "schemas.md#references",
  upstreams: "vendoring.md",
  imports: "monorepos.md",
  names: "generated-code.md#names",
  entries: "generated-code.md#exports",
  select: "gen.md#selecting",
  emit: "gen.md#choosing-what-to-emit",
  brands: "generated-code.md#brands",
  customFormats: "schemas.md#custom-formats",
  echoValues: "wording.md#secrets",
  openObjects: "generated-code.md#types",
  language: "integrations.md#javascript",
  importExtension: "integrations.md#import-extensions",
  recipes: "digests.md#recipes",
  fixtureFormat: "fixtures.md#the-cases-file",
  maxFixtureCases: "fixtures.md#what-is-left-out",
  targets: "targets.md",
  goPackage: "languages.md",
  declarations: "from-json-schema-to-typescript.md",
  templates: "templates.md",
  annotations: "targets.md#annotations",
  examples: "examples.md",
  strict: "diagnostics.md",
};

const introduction = `\`schemawright.config.json\` is read from the working directory, or from where \`--config\` says. Every key is optional,
and an unknown key is an error. Paths in the file are relative to its own folder. The [index](README.md#terms) defines
the terms that are used here.`;

export function configPage(): string {
  const keys = Object.entries(root.properties ?? {});
  const unknown = Object.keys(guides).find((key) => !root.properties?.[key]);
  if (unknown) throw new Error(`"${unknown}" has a guide, but is not in config.schema.json`);
  return page([
    "# Config",
    notice("config.schema.json"),
    introduction,
    table(
      ["Key", "Takes", "Default", "Meaning"],
      keys.map(([key, schema]) => [
        guides[key] ? `[${code(key)}](${guides[key]})` : code(key),
        valuesOf(schema),
        schema.default === undefined ? "" : literal(schema.default),
        meaningOf(key, schema),
      ]),
    ),
    ...keys.flatMap(([key, schema]) => sectionsOf(key, schema)),
  ]);
}

/** A table for each object with fixed keys, however many maps lie above it. */
function sectionsOf(path: string, written: Schema): string[] {
  const schema = resolve(written);
  if (schema.additionalProperties) return sectionsOf(`${path}.*`, schema.additionalProperties);
  const keys = Object.entries((schema.then ?? schema).properties ?? {});
  if (keys.length === 0) return [];
  const rows = keys.map(([key, member]) => [
    code(key) + (schema.required?.includes(key) ? " (required)" : ""),
    valuesOf(member),
    meaningOf(`${path}.${key}`, member),
  ]);
  return [
    `## ${code(path)}`,
    prose(schema.description ?? ""),
    table(["Key", "Takes", "Meaning"], rows),
  ];
}

function resolve(schema: Schema): Schema {
  return { ...root.$defs?.[schema.$ref?.replace("#/$defs/", "") ?? ""], ...schema };
}

function meaningOf(path: string, schema: Schema): string {
  const { description } = resolve(schema);
  if (!description) throw new Error(`"${path}" needs a description in config.schema.json`);
  return prose(description);
}

function valuesOf(written: Schema): string {
  const { enum: values, type = [], items } = resolve(written);
  if (values) return values.map(literal).join(", ");
  const list = items?.enum ? `list of ${valuesOf(items)}` : `list of ${items?.type}s`;
  return [type]
    .flat()
    .map((name) => (name === "array" ? list : name))
    .join(", or ");
}

function literal(value: unknown): string {
  return code(JSON.stringify(value).replaceAll('","', '", "'));
}

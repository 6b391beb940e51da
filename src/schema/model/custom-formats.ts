import { resolve } from "pathe";
import { childPointer } from "../../../templates/runtime/pointer.js";
import { type Config, type ImportedFormat, isImported } from "../../base/config/config.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import type { Json } from "../../base/json.js";
import { fileUri } from "../../base/uri.js";
import type { SourceDocument } from "../../sources/document.js";
import { jsonSchemaOutline } from "../../sources/json-schema/adapter.js";
import { UndecidedMatch } from "../patterns/backtracking.js";
import { diagnosticAt, type Location } from "../resolve/location.js";
import { Registry } from "../resolve/registry.js";
import type { Format } from "./formats.js";
import { listedValues, type Mutable, type Schema } from "./schema.js";

/** The config's `customFormats`: for each name, a schema or a format that calls the user's function. */
export function customFormatsOf(config: Config, report: Report): Map<string, Location | Format> {
  const document = documentOf(config);
  const registry = new Registry();
  registry.add(document, fileUri(document.path), { draft: "2020-12", declared: false });
  const formats = new Map<string, Location | Format>();
  for (const [name, written] of Object.entries(config.customFormats)) {
    const location = registry.at(document, childPointer("/customFormats", name));
    if (isImported(written)) formats.set(name, importedFormat(name, written, config));
    else if (location) {
      reportFaults(location, report);
      formats.set(name, location);
    }
  }
  return formats;
}

function documentOf({ customFormats, file, root }: Config): SourceDocument {
  const source = file?.locate("").file ?? "customFormats";
  return {
    path: file?.path ?? resolve(root, source),
    source,
    value: { customFormats: customFormats as Json },
    outline: jsonSchemaOutline({}),
    locate: (...at) => file?.locate(...at) ?? { file: source, line: 1, column: 1, excerpt: "" },
  };
}

function reportFaults(location: Location, report: Report): void {
  for (const fault of location.faults) report(fault());
  for (const keyword of ["$ref", "$dynamicRef"].filter((each) => each in location.keywords)) {
    const message = "A format's schema cannot refer to another.";
    const finding = { code: "config", message, help: "Write the keywords out here." };
    report(diagnosticAt("error", location, `/${keyword}`, finding));
  }
  for (const child of location.children.values()) reportFaults(child, report);
}

/** The compiler does not run the user's code, so it knows the verdicts of the listed texts alone. */
function importedFormat(name: string, written: ImportedFormat, { formatTests }: Config): Format {
  const { examples = [], counterExamples = [] } = written;
  const test = (text: string): boolean => {
    if (examples.includes(text) || counterExamples.includes(text)) return examples.includes(text);
    throw new UndecidedMatch(name, text);
  };
  return {
    name,
    test: formatTests?.get(name) ?? test,
    exportName: "",
    examples,
    counterExample: counterExamples[0] ?? "",
  };
}

/** Adds a format's schema. Like any format, it leaves the values of other types alone. */
export function applyFormat(schema: Mutable<Schema>, name: string, format: Schema): void {
  const isText = listedValues(format)?.every((value) => typeof value === "string");
  // A format of integers still has to refuse a fraction.
  const types =
    format.types?.map((type) => (type === "integer" ? "number" : type)) ??
    (isText ? (["string"] as const) : undefined);
  const isWithin = schema.types?.every((type) =>
    types?.includes(type === "integer" ? "number" : type),
  );
  const marked = { ...format, asFormat: name };
  const part = !types || isWithin ? marked : { if: { types }, then: marked };
  schema.allOf = [...(schema.allOf ?? []), part];
}

import { childPointer } from "../../../templates/runtime/pointer.js";
import type { Config } from "../../base/config/config.js";
import type { Diagnostic, Position } from "../../base/diagnostics/diagnostic.js";
import { isPrimitive, type Json } from "../../base/json.js";
import { splitFragment } from "../../base/uri.js";
import type { Neighbours } from "../../schema/resolve/library.js";
import type { Resource } from "../../schema/resolve/location.js";
import { type Survey, surveyProject } from "../../schema/survey.js";
import type { SourceDocument } from "../../sources/document.js";
import { isMetaSchema } from "../../sources/json-schema/meta-schemas.js";
import { isTypeScript, Reader } from "../../sources/reader.js";

/** An address that leads to none of the files at hand. */
export interface Miss {
  readonly address: string;
  readonly from: Resource;
  /** Undefined for a discriminator's mapping, whose text need not be a reference. */
  readonly position: Position | undefined;
}

export interface Reach {
  readonly survey: Survey;
  /** The inputs and all that they refer to. */
  readonly paths: readonly string[];
  readonly misses: readonly Miss[];
  /** The errors of those files that cannot be read. */
  readonly unreadable: readonly Diagnostic[];
}

/** Follows the references of a config's inputs with the compiler's own resolver, so that the two agree. */
export async function reachOf(given: Config, neighbours?: Neighbours): Promise<Reach> {
  // Under "intent" a discriminator's mapping refers to files too.
  const config: Config = { ...given, openapi: "intent", overlays: [], isPartial: true };
  const reader = new Reader(config.root, config.host);
  const selection = { sources: [], places: () => [], choose: () => [] };
  const survey = await surveyProject(
    config,
    { ...selection, ...(neighbours && { neighbours }) },
    reader,
    () => {},
  );
  const { library, inputs } = survey;

  const misses: Miss[] = [];
  for (const [from, addresses] of [...library.misses]) {
    const references = referencesIn(from.document);
    for (const address of [...addresses]) {
      if ((await library.find(address, from)) ?? (await library.guess(address, from))) continue;
      const pointer = references.get(address);
      const position = pointer === undefined ? undefined : from.document.locate(pointer);
      misses.push({ address, from, position });
    }
  }

  const opened = [...library.registry.roots.values()].map(({ document }) => document);
  const documents = [...inputs.keys(), ...opened, ...library.metaSchemas];
  // A TypeScript source also needs what it imports, and its tsconfig.
  const paths = [
    ...documents.filter((each) => !isMetaSchema(each)).map(({ path }) => path),
    ...(documents.some(({ path }) => isTypeScript(path)) ? reader.typeScriptFiles() : []),
  ];
  const unreadable = [...survey.unreadable, ...library.unreadable];
  return { survey, paths: [...new Set(paths)], misses, unreadable };
}

/** Where each address that a document refers to first stands. */
function referencesIn(document: SourceDocument): Map<string, string> {
  const pointers = new Map<string, string>();
  const visit = (value: Json, pointer: string): void => {
    for (const [key, member] of isPrimitive(value) ? [] : Object.entries(value)) {
      if (!isPrimitive(member)) visit(member, childPointer(pointer, key));
      if (typeof member !== "string" || !/^\$(?:ref|dynamicRef|recursiveRef)$/.test(key)) continue;
      const [address] = splitFragment(member);
      if (!pointers.has(address)) pointers.set(address, childPointer(pointer, key));
    }
  };
  visit(document.value, "");
  return pointers;
}

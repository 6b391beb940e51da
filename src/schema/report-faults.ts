import type { Diagnostic, Report } from "../base/diagnostics/diagnostic.js";
import { piecesOf } from "../sources/api/pieces.js";
import type { SourceDocument } from "../sources/document.js";
import type { Reader } from "../sources/reader.js";
import { leniently } from "./api/unsound-parts.js";
import type { Definition } from "./model/schema.js";
import type { Location } from "./resolve/location.js";
import type { Survey } from "./survey.js";

/** Reports the faults that a survey has kept back, for a run that selects nothing. */
export function reportAll(survey: Survey, reader: Reader, report: Report): void {
  const { library, reached, inputs, apis, isLenient } = survey;
  // A broken file that only an operation refers to is reported with that operation.
  const forgiven = new Set(
    [...reached].filter(isLenient).flatMap(({ faults }) => faults.map((it) => it())),
  );
  for (const [document, { diagnostics }] of apis) {
    for (const each of diagnostics) {
      report(isLenient(document) ? leniently(each) : each);
      forgiven.add(each);
    }
  }
  survey.unreadable.forEach(report);
  for (const each of reader.all().flatMap(({ diagnostics }) => diagnostics))
    if (!forgiven.has(each) && !survey.unreadable.includes(each)) report(each);
  const isStrict = (document: SourceDocument): boolean => {
    const root = library.registry.rootOf(document);
    return inputs.has(document) || !root || !isLenient(root);
  };
  const faults = [
    ...[...library.dialectFaults].flatMap(([document, own]) => (isStrict(document) ? own : [])),
    ...[...library.registry.resources.values()].flatMap(({ document, clashes }) =>
      isStrict(document) ? clashes : [],
    ),
    ...[...reached].flatMap((location) => (isLenient(location) ? [] : location.faults)),
  ];
  for (const fault of new Set(faults)) report(fault());
  const skipped = [...inputs.keys()].filter((document) => !library.registry.rootOf(document));
  const pieces = skipped.length > 0 ? piecesOf([...apis.keys()], [...inputs.keys()]) : undefined;
  for (const document of skipped) if (!pieces?.has(document)) report(dataFileWarning(document));
  for (const document of inputs.keys())
    if (document.outline.restatesTypes && survey.documents.get(document)?.length === 0)
      report(noTypesNote(document, library.registry.onDemand));
}

/** Reports only the faults of these definitions, and of the files that hold them. */
export function reportSelected(
  definitions: readonly Definition[],
  { library, graph }: Survey,
  reader: Reader,
  report: Report,
): void {
  const documents = new Set(definitions.map(({ document }) => document));
  for (const { document, diagnostics } of reader.all())
    if (document && documents.has(document)) diagnostics.forEach(report);
  const faults = [
    ...[...documents].flatMap((document) => library.dialectFaults.get(document) ?? []),
    ...definitions.flatMap((each) => graph.writtenIn(each).flatMap((location) => location.faults)),
  ];
  for (const fault of new Set(faults)) report(fault());
}

function noTypesNote(document: SourceDocument, onDemand: readonly Location[]): Diagnostic {
  const { source } = document;
  const pointer = onDemand.find((location) => location.document === document)?.pointer;
  const remedy = pointer
    ? `To read a class, list it in "entries", as in ${JSON.stringify(`${source}#${pointer}`)}.`
    : "Export an interface, a type alias or an enum that has no type parameters.";
  return {
    severity: "note",
    code: "no-types",
    message: "This file exports no data type, so nothing is generated from it.",
    help: `${remedy} To skip the file, add ${JSON.stringify(`!${source}`)} to "inputs".`,
    ...document.locate(""),
  };
}

function dataFileWarning(document: SourceDocument): Diagnostic {
  const { whySkipped } = document.outline;
  if (whySkipped !== undefined) {
    const message = `${whySkipped}, so the file is skipped.`;
    const help = `To silence this, add ${JSON.stringify(`!${document.source}`)} to "inputs".`;
    return { severity: "note", code: "data-file", message, help, ...document.locate("") };
  }
  return {
    severity: "warning",
    code: "data-file",
    message: "This file looks like data, not a schema, so it is skipped.",
    help: `Exclude it by adding ${JSON.stringify(`!${document.source}`)} to "inputs", or give it a "$schema" if it is one.`,
    ...document.locate(""),
  };
}

import { normalize, relative } from "pathe";
import type { Config } from "../base/config/config.js";
import type { Diagnostic, Report } from "../base/diagnostics/diagnostic.js";
import { splitFragment } from "../base/uri.js";
import type { Api } from "../sources/api/api.js";
import type { SourceDocument } from "../sources/document.js";
import type { InputFile } from "../sources/inputs.js";
import type { Reader } from "../sources/reader.js";
import { configuredPlaces } from "./configured-places.js";
import { importedName, importedPlaces, markImported, misplacedSettings } from "./imports/adopt.js";
import { Imports } from "./imports/imports.js";
import { openInputs, readInputs } from "./inputs.js";
import { DefinitionGraph, kindsOfPlaces } from "./model/definitions.js";
import type { Definition, Mutable } from "./model/schema.js";
import { nameDefinitions } from "./naming/type-names.js";
import { Library } from "./resolve/library.js";
import { Linker, placesReachedFrom } from "./resolve/link.js";
import type { Fault, Location } from "./resolve/location.js";
import type { Selection } from "./selection.js";

/**
 * A whole project, read, linked and named, so that a selection gets the names of a full run. The
 * faults of its schemas are kept back, since only those of what is selected are reported.
 */
export interface Survey {
  readonly inputs: ReadonlyMap<SourceDocument, InputFile>;
  readonly imports: Imports;
  readonly library: Library;
  readonly reached: ReadonlySet<Location>;
  readonly apis: ReadonlyMap<SourceDocument, Api>;
  /** Whether a fault in an operation of this document is only a note. */
  isLenient(place: SourceDocument | Location): boolean;
  readonly graph: DefinitionGraph;
  /** Every document that a full run gives a module, with its definitions. */
  readonly documents: ReadonlyMap<SourceDocument, readonly Mutable<Definition>[]>;
  readonly nameFaults: ReadonlyMap<Definition, Fault>;
  /** The places that the config's `entries` lists. */
  readonly listedEntries: ReadonlySet<Location>;
  /** The errors of the inputs that could not be read. */
  readonly unreadable: readonly Diagnostic[];
}

export async function surveyProject(
  config: Config,
  selection: Selection | undefined,
  reader: Reader,
  report: Report,
  imports = new Imports(config),
): Promise<Survey> {
  await imports.applyOverlays(reader, report);
  const { inputs, unreadable } = await readInputs(config, reader, report);
  const library = new Library([...inputs.keys()], reader, config, imports, selection?.neighbours);
  const { registry } = library;
  // A file that looks like data is a schema all the same if the user points into it.
  const pointedInto = new Set(
    [...config.entries, ...Object.keys(config.names), ...(selection?.sources ?? [])].map((place) =>
      normalize(splitFragment(place)[0]),
    ),
  );
  for (const { path, names, entries } of config.pulled?.all ?? [])
    if (names ?? entries) pointedInto.add(relative(config.root, path));
  config.onStep?.("Resolving references");
  const linker = new Linker(library);
  const { roots, apis, parts } = await openInputs(inputs, pointedInto, library, linker);
  // A selection goes on without a broken file, which may be the one that the config speaks of.
  const mayLackFiles = config.isPartial === true || (selection && unreadable.length > 0) === true;
  const { names, entries } = configuredPlaces(config, registry, mayLackFiles, report);
  // A name in the config would be pointless if the type then had no functions.
  const asked = [...entries, ...registry.onDemand.filter((location) => names.has(location))];
  const others = new Set([...names.keys(), ...(selection?.places(registry) ?? [])]);
  await linker.link([...entries, ...others]);
  linker.finish();

  const { reached } = linker;
  for (const place of importedPlaces(imports, registry, reached)) others.add(place);
  const pointed = { entries: new Set(asked), others };
  // Earlier versions read only an API document's named schemas, and a project that passed then must
  // still pass with the same names. So a fault that only an operation leads to may be a note, and a
  // definition that only an operation needs gives way where names clash.
  const isLenientRun = config.openapi === "literal" && !selection;
  const isAdded = ({ outline }: SourceDocument): boolean => outline.partsAreAdded === true;
  const starts = [...roots, ...entries, ...others];
  const withoutParts = parts.length > 0 ? placesReachedFrom(starts, registry) : undefined;
  const strict =
    withoutParts && isLenientRun
      ? placesReachedFrom(
          [...starts, ...parts.filter(({ document }) => !isAdded(document))],
          registry,
        )
      : undefined;
  const isLenient: Survey["isLenient"] = (place) =>
    "outline" in place ? isLenientRun && isAdded(place) : strict?.has(place) === false;
  const original = withoutParts && new Set(kindsOfPlaces(withoutParts, pointed).keys());
  const graph = new DefinitionGraph(reached, pointed, { original, isLenient });
  markImported(graph, imports, inputs);
  // A file that declares nothing still gets its module.
  const documents = new Map(roots.map(({ document }) => [document, [] as Mutable<Definition>[]]));
  for (const definition of graph.all()) {
    const own = documents.get(definition.document) ?? [];
    documents.set(definition.document, own);
    own.push(definition);
  }
  const configuredName = (definition: Definition): string | undefined =>
    definition.kind === "variant"
      ? undefined
      : (importedName(definition) ?? names.get(graph.locationOf(definition)));
  const nameFaults = new Map(
    [...documents.values()].flatMap((own) => [
      ...nameDefinitions(own, configuredName, (definition) => graph.linkedFrom(definition)),
    ]),
  );
  if (imports.outputs.length > 0) misplacedSettings(graph, registry, config).forEach(report);
  return {
    inputs,
    imports,
    library,
    reached,
    apis,
    isLenient,
    graph,
    documents,
    nameFaults,
    listedEntries: entries,
    unreadable,
  };
}

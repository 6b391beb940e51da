import type { Config } from "../base/config/config.js";
import { type Diagnostic, hasErrors, type Report } from "../base/diagnostics/diagnostic.js";
import { Reader } from "../sources/reader.js";
import { withOthersPulled, withPulled } from "../sources/upstreams/pulled-files.js";
import { buildProject } from "./build-project.js";
import { Imports } from "./imports/imports.js";
import type { Definition, Mutable, Project } from "./model/schema.js";
import { reportAll, reportSelected } from "./report-faults.js";
import { configuredSelection, type Selection } from "./selection.js";
import { type Survey, surveyProject } from "./survey.js";

export interface Compilation {
  /** Undefined if there are errors. */
  readonly project: Project | undefined;
  /** The model as far as it could be built, so that one run can report further faults. */
  readonly model: Project | undefined;
  readonly diagnostics: Diagnostic[];
  /** What keeps the outputs in `imports` from being used. Only generated code needs them. */
  readonly importFaults: readonly Diagnostic[];
  /** The absolute paths of the files that were read, errors or not. */
  readonly dependencies: string[];
}

/**
 * Reads the inputs into one model of what is selected and of all that it refers to. Without a
 * selection, that is everything.
 */
export async function compile(
  given: Config,
  selection: Selection | undefined = configuredSelection(given),
): Promise<Compilation> {
  const diagnostics: Diagnostic[] = [];
  const report: Report = (diagnostic) => {
    const isInMetaSchema = /^https?:\/\//.test(diagnostic.file ?? "");
    if (isInMetaSchema && diagnostic.severity !== "error") return;
    if (!selection?.ignoredCodes?.includes(diagnostic.code)) diagnostics.push(diagnostic);
  };
  const imports = new Imports(given);
  const owners = imports.outputs.map((output) => output.config);
  const config = withOthersPulled(withPulled(given, report), owners);
  const reader = new Reader(config.root, config.host);
  const survey = await surveyProject(config, selection, reader, report, imports);
  const definitions = selection ? select(survey, selection, report) : allInUse(survey);
  if (selection) reportSelected(definitions, survey, reader, report);
  else reportAll(survey, reader, report);
  // A file that could not be read may be the one that has the missing `$id`.
  if (selection && diagnostics.some(({ code }) => code === "unresolved-ref"))
    for (const fault of survey.unreadable) report({ ...fault, severity: "note" });
  const project = buildProject(definitions, selection, survey, config, report);
  return {
    project: hasErrors(diagnostics) ? undefined : project,
    model: project,
    diagnostics,
    importFaults: survey.imports.faults,
    dependencies: [...reader.dependencies(), ...survey.imports.dependencies],
  };
}

/** Every definition, but of another package's only those that this one's lead to. */
function allInUse({ graph }: Survey): Mutable<Definition>[] {
  return graph.reachedFrom(graph.all().filter(({ owner }) => !owner));
}

/** Makes entries of what is selected, and gives those with all that they reach. */
function select(survey: Survey, selection: Selection, report: Report): Mutable<Definition>[] {
  const { graph, listedEntries } = survey;
  const chosen = new Set(selection.choose(survey, report));
  const reached = graph.reachedFrom([...chosen]);
  for (const definition of reached) {
    const isListed = definition.entry && listedEntries.has(graph.locationOf(definition));
    definition.entry = chosen.has(definition) || isListed;
  }
  return reached;
}

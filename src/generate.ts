import { lintProject } from "./analysis/lint/lint.js";
import { refusalOf } from "./analysis/lint/refusals.js";
import { type Config, emits, type Options } from "./base/config/config.js";
import { resolveConfig } from "./base/config/resolve-config.js";
import {
  type Diagnostic,
  finishDiagnostics,
  hasErrors,
  type Report,
} from "./base/diagnostics/diagnostic.js";
import type { Host } from "./base/host.js";
import type { Sources } from "./base/memory-host.js";
import { compile } from "./schema/compile.js";
import type { Definition, Project } from "./schema/model/schema.js";
import { Reuse, type RunCache } from "./schema/reuse/reuse.js";
import { checkLock } from "./sources/upstreams/drift.js";
import { withPulled } from "./sources/upstreams/pulled-files.js";
import { noteUnusedAnnotations } from "./targets/annotations.js";
import { noteUnmetAssumptions } from "./targets/assumptions.js";
import { noteUnportablePaths } from "./targets/file-names.js";
import { type EntryFixtures, emitFixtures } from "./targets/fixtures/emit-fixtures.js";
import { checkExports } from "./targets/imports/check-exports.js";
import { checkImports } from "./targets/imports/check-imports.js";
import { ownPart } from "./targets/imports/imported-modules.js";
import { noteLostRecipes } from "./targets/imports/private-copies.js";
import { builtInLayouts } from "./targets/layouts.js";
import {
  buildManifest,
  emptyManifest,
  type Manifest,
  manifestPath,
  manifestText,
} from "./targets/manifest.js";
import { renderTargets, sharedProgram } from "./targets/targets.js";
import type { Templates } from "./targets/templates/templates.js";
import { CodeFiles } from "./targets/typescript/code-files.js";
import { emitProject, planProject } from "./targets/typescript/emit-project.js";

export interface GenerateResult {
  /** From a path under `out` to its text, the manifest included. Empty if there are errors. */
  readonly files: Map<string, string>;
  /** Lists nothing if there are errors. */
  readonly manifest: Manifest;
  readonly diagnostics: Diagnostic[];
  /** The absolute paths of the files that were read. */
  readonly dependencies: string[];
}

/** What `generate` takes. */
export type GenerateOptions = Options & {
  /** The files to read, by their paths from `root`. With these, nothing is read from disk. */
  readonly sources?: Sources | undefined;
};

/** Compiles the schemas that a host has to the text of the generated files. */
export async function generateOn(host: Host, options: Options): Promise<GenerateResult> {
  const diagnostics: Diagnostic[] = [];
  const config = resolveConfig(options, host, (diagnostic) => diagnostics.push(diagnostic));
  return config ? generateFrom(config) : failure(diagnostics, []);
}

/** With a cache, it gives the same result, but leaves out the work that the last run has done. */
export async function generateFrom(given: Config, cache?: RunCache): Promise<GenerateResult> {
  // What is wrong with the lock is reported below.
  const config = withPulled(given, () => {});
  const compiled = await compile(config);
  const locked = checkLock(config, (diagnostic) => compiled.diagnostics.push(diagnostic));
  const read = new Set(compiled.dependencies);
  for (const path of locked) if (!read.has(path)) compiled.dependencies.push(path);
  try {
    return await generateCompiled(compiled, config, cache);
  } catch (error) {
    const { model, diagnostics, dependencies } = compiled;
    const refusal = model && refusalOf(error, model);
    if (!refusal) throw error;
    return failure(finishDiagnostics([...diagnostics, refusal], config.strict), dependencies);
  }
}

async function generateCompiled(
  {
    model: project,
    diagnostics: found,
    importFaults,
    dependencies,
  }: Awaited<ReturnType<typeof compile>>,
  config: Config,
  cache: RunCache | undefined,
): Promise<GenerateResult> {
  const report: Report = (diagnostic) => found.push(diagnostic);
  importFaults.forEach(report);
  if (project && !hasErrors(found)) (await checkImports(project, config)).forEach(report);
  const reuse = new Reuse(
    cache && project && !hasErrors(found) ? { cache, project, config } : undefined,
  );
  if (project) lintProject(project, report, reuse);
  const isSound = !hasErrors(found);
  const templates = await loadTemplates(config, report);
  dependencies.push(...(templates?.dependencies ?? []));
  const output = project && isSound && (await render(project, config, templates, report, reuse));
  if (output) reuse.finish();
  const diagnostics = finishDiagnostics(withoutOwnersAdvice(found, project), config.strict);
  return output && !hasErrors(diagnostics)
    ? { ...output, diagnostics, dependencies }
    : failure(diagnostics, dependencies);
}

/** Warnings about an imported file are for its owner, who gets them too and can act on them. */
function withoutOwnersAdvice(found: readonly Diagnostic[], project?: Project): Diagnostic[] {
  const imported = new Set<string | undefined>(
    project?.sources
      .filter(({ definitions }) => definitions.some(({ imported }) => imported))
      .map(({ document }) => document.source),
  );
  return found.filter(({ severity, file }) => severity === "error" || !imported.has(file));
}

/** Only a consumer's own templates need Handlebars' compiler. */
async function loadTemplates(config: Config, report: Report): Promise<Templates | undefined> {
  if (config.templates === undefined) return undefined;
  const { Templates } = await import("./targets/templates/templates.js");
  return new Templates(config.templates, config, report);
}

async function render(
  project: Project,
  config: Config,
  templates: Templates | undefined,
  report: Report,
  reuse: Reuse,
): Promise<Pick<GenerateResult, "files" | "manifest">> {
  const layouts = templates?.layouts ?? builtInLayouts;
  const plan = planProject(project, config, report, reuse);
  const code = new CodeFiles(config, layouts, plan.imports);
  emitProject(ownPart(project), plan, code);
  const fixtures =
    emits(config, "cases") || emits(config, "samples")
      ? emitFixtures(project, plan, code, report)
      : new Map<Definition, EntryFixtures>();
  checkExports(code.symbols(), plan).forEach(report);
  code.addRuntime();
  const { files } = code;
  const program = sharedProgram(project, plan);
  const context = { project, config, program, fixtures, layouts, report };
  for (const [path, text] of await renderTargets(context)) files.set(path, text);
  templates?.addFiles(files, context);
  noteUnusedAnnotations(project, config, report);
  noteUnmetAssumptions(project, config, report);
  noteLostRecipes(project, config, report);
  noteUnportablePaths(files.keys(), report);
  const manifest = buildManifest(project, files, fixtures, config);
  return { files: files.set(manifestPath, manifestText(manifest)), manifest };
}

function failure(diagnostics: Diagnostic[], dependencies: string[]): GenerateResult {
  return { files: new Map(), manifest: structuredClone(emptyManifest), diagnostics, dependencies };
}

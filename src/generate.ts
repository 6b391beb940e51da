import { compile } from "./compile/compile.js";
import { type Config, emits, type Options } from "./config/config.js";
import { resolveConfig } from "./config/resolve-config.js";
import {
  type Diagnostic,
  finishDiagnostics,
  hasErrors,
  type Report,
} from "./diagnostics/diagnostic.js";
import { CodeFiles } from "./emit/code-files.js";
import { emitProject, planProject } from "./emit/emit-project.js";
import { builtInLayouts } from "./emit/layouts.js";
import { type EntryFixtures, emitFixtures } from "./fixtures/emit-fixtures.js";
import type { Definition, Project } from "./model/schema.js";
import { buildManifest, type Manifest, manifestPath, manifestText } from "./output/manifest.js";
import { renderTargets } from "./targets/targets.js";
import type { Templates } from "./templates/templates.js";

export interface GenerateResult {
  /** From a path under `out` to its text, the manifest included. Empty if there are errors. */
  readonly files: Map<string, string>;
  /** Lists nothing if there are errors. */
  readonly manifest: Manifest;
  readonly diagnostics: Diagnostic[];
  /** The absolute paths of the files that were read. */
  readonly dependencies: string[];
}

/** Compiles schemas to the text of the generated files. It writes nothing and reads no config file. */
export async function generate(options: Options = {}): Promise<GenerateResult> {
  const diagnostics: Diagnostic[] = [];
  const config = resolveConfig(options, (diagnostic) => diagnostics.push(diagnostic));
  return config ? generateFrom(config) : failure(diagnostics, []);
}

export async function generateFrom(config: Config): Promise<GenerateResult> {
  const { project, diagnostics: found, dependencies } = await compile(config);
  const report: Report = (diagnostic) => found.push(diagnostic);
  const templates = await loadTemplates(config, report);
  dependencies.push(...(templates?.dependencies ?? []));
  const output = project && (await render(project, config, templates, report));
  const diagnostics = finishDiagnostics(found, config.strict);
  return output && !hasErrors(diagnostics)
    ? { ...output, diagnostics, dependencies }
    : failure(diagnostics, dependencies);
}

/** Only a consumer's own templates need Handlebars' compiler. */
async function loadTemplates(config: Config, report: Report): Promise<Templates | undefined> {
  if (config.templates === undefined) return undefined;
  const { Templates } = await import("./templates/templates.js");
  return new Templates(config.templates, config, report);
}

async function render(
  project: Project,
  config: Config,
  templates: Templates | undefined,
  report: Report,
): Promise<Pick<GenerateResult, "files" | "manifest">> {
  const layouts = templates?.layouts ?? builtInLayouts;
  const code = new CodeFiles(config, layouts);
  const plan = planProject(project, config);
  emitProject(project, plan, code, report);
  const fixtures = emits(config, "fixtures")
    ? emitFixtures(project, plan, code, report)
    : new Map<Definition, EntryFixtures>();
  const { files } = code;
  const context = { project, config, fixtures, layouts, report };
  for (const [path, text] of await renderTargets(context)) files.set(path, text);
  templates?.addFiles(files, context);
  const manifest = buildManifest(project, files, fixtures, config);
  return { files: files.set(manifestPath, manifestText(manifest)), manifest };
}

function failure(diagnostics: Diagnostic[], dependencies: string[]): GenerateResult {
  const manifest = buildManifest({ sources: [] }, new Map(), new Map(), { language: "ts" });
  return { files: new Map(), manifest, diagnostics, dependencies };
}

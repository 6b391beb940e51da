import { basename, dirname, extname, join, relative } from "pathe";
import type { Config } from "../../base/config/config.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { isFile, realPathOf } from "../../base/host.js";
import { memberOf } from "../../base/json.js";
import type { PackageEntry } from "../../schema/imports/output.js";
import { exportedFile, packageNameOf } from "../../schema/imports/packages.js";
import type { ProjectPlan } from "../typescript/module-context.js";
import { outputError, ownerFolder, staleError } from "./errors.js";
import type { ImportedModule } from "./imported-modules.js";

/** Why a module cannot be imported at all. */
export function unusable(
  module: ImportedModule,
  { imports, config }: ProjectPlan,
): Diagnostic | undefined {
  const { output, written, file } = module;
  const name = JSON.stringify(output.name);
  if (!imports.exportsOf(module)) return staleError(output, config, `its file ${file} is gone`);
  if (written.package && imports.specifier(module, "") === undefined) {
    const path = relative(
      config.root,
      realPathOf(config.host, join(written.package.folder, "package.json")),
    );
    const message = `The package's "exports" hide the modules of ${name}, and its index does not have all that is needed.`;
    const help = `Add ${exportsLine(module, written.package, config)} to "exports" in ${path}.`;
    return outputError(output, config, message, help);
  }
  if (config.language === "ts" || isRunnable(module, config)) return undefined;
  const message = `The output ${name} is TypeScript, which JavaScript output cannot import.`;
  const help = `Set "language": "js" in ${ownerFolder(output, config)}, or name a package whose "exports" lead to the compiled files.`;
  return outputError(output, config, message, help);
}

/** A package that is compiled, but named by its sources, passes the type checker and then fails in Node. */
export function uncompiledNote(module: ImportedModule, config: Config): Diagnostic | undefined {
  const { output, written } = module;
  const { compiled, subpath = "" } = written.package ?? {};
  if (compiled === undefined || isRunnable(module, config)) return undefined;
  const copy = JSON.stringify(join(packageNameOf(output.name), compiled, basename(subpath)));
  const message = `${JSON.stringify(output.name)} leads to TypeScript, though that package's "main" is compiled.`;
  const help = `Unless a bundler or a loader reads it, name the compiled copy, as in ${copy}.`;
  return { ...outputError(output, config, message, help), severity: "note" };
}

function isRunnable({ written, file }: ImportedModule, { host }: Config): boolean {
  return (
    written.package?.exports !== undefined ||
    written.isCompiled ||
    isFile(host, join(written.out, file.replace(/\.ts$/, ".js")))
  );
}

/** The line for the index with a pattern in its place, if there is one, so that it keeps its folders and conditions. */
function exportsLine(
  { written, file }: ImportedModule,
  entry: PackageEntry,
  { host }: Config,
): string {
  const { folder, subpath, exports } = entry;
  const index = exportedFile(entry, subpath) ?? "";
  const listed = JSON.stringify(memberOf(exports, subpath) ?? index);
  const pattern = listed.replace(/\/index(?=(?:\.d)?\.[cm]?[jt]s")/g, "/*");
  const isOutput = basename(dirname(index)) === basename(written.out) && pattern !== listed;
  const sources = `./${join(relative(realPathOf(host, folder), written.out), `*${extname(file)}`)}`;
  return `${JSON.stringify(`${subpath}/*.js`)}: ${isOutput ? pattern : JSON.stringify(sources)}`;
}

import type { Config } from "../../base/config/config.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { realPathOf } from "../../base/host.js";
import { importedName } from "../../schema/imports/adopt.js";
import { type ImportedOutput, importError } from "../../schema/imports/output.js";
import { referencesOf } from "../../schema/model/recursion.js";
import type { Definition, Project } from "../../schema/model/schema.js";
import { outputError, ownerFolder, placeFor, staleError } from "./errors.js";
import { disagreementOn } from "./format-agreement.js";
import { whyStale } from "./freshness.js";

/** Why the imported outputs do not stand for the schemas as this package reads them. */
export async function checkImports({ sources }: Project, config: Config): Promise<Diagnostic[]> {
  const definitions = sources.flatMap((source) => source.definitions);
  const named = new Set(definitions.filter(({ imported }) => !imported).flatMap(referencesOf));
  const faults: Diagnostic[] = [];
  for (const output of new Set(definitions.flatMap(({ imported }) => imported?.output ?? []))) {
    if (!output.written) continue;
    const own = definitions.filter(({ imported }) => imported?.output === output);
    // The types that this package names itself come first, since selecting those brings the rest.
    own.sort((left, right) => Number(named.has(right)) - Number(named.has(left)));
    const why = await whyStale(output, own);
    if (why !== undefined) faults.push(staleError(output, config, why));
    else
      for (const check of [missingType, foreignReference, disagreement])
        faults.push(...own.flatMap((each) => check(each, output, config) ?? []).slice(0, 1));
  }
  return faults;
}

type Check = (each: Definition, output: ImportedOutput, config: Config) => Diagnostic | undefined;

const missingType: Check = (definition, output, config) => {
  if (importedName(definition) !== undefined) return undefined;
  const { document, pointer } = definition;
  const place = JSON.stringify(placeFor(definition, output));
  const message = `The output ${JSON.stringify(output.name)} has no type for ${document.source}${pointer && `#${pointer}`}.`;
  const help = `Run "schemawright gen" in ${ownerFolder(output, config)} first. If its config leaves the schema out, add ${place} to its "select" or "inputs".`;
  return outputError(output, config, message, help);
};

/** An imported guard cannot call what its owner does not know of, or takes from a third package. */
const foreignReference: Check = (definition, output, config) => {
  const { written, name } = output;
  for (const { document, owner, name: other } of referencesOf(definition)) {
    const path = realPathOf(config.host, document.path);
    if (owner || written?.schemas.has(path) || /^https?:/.test(document.source)) continue;
    if (!written?.imported.has(path)) {
      const message = `${other} extends ${definition.name}, whose guard in ${JSON.stringify(name)} does not know of it.`;
      const help = `Move it to the package that owns ${definition.name}, or refer to it from a union of your own.`;
      return { ...importError(message, help), ...document.locate("") };
    }
    const message = `${definition.name} refers to ${document.source}, which ${JSON.stringify(name)} imports from a third package.`;
    const help = `Map that folder in this config's "imports" too, as ${ownerFolder(output, config)} does.`;
    return outputError(output, config, message, help);
  }
  return undefined;
};

const disagreement: Check = (definition, output, config) => {
  const found = disagreementOn(definition, output.config, config);
  if (!found) return undefined;
  const message = `The output ${JSON.stringify(output.name)} was made with other "${found.key}", so its ${definition.name} would judge the format ${JSON.stringify(found.format)} differently.`;
  const help = `Give "${found.key}" the same value here and in ${ownerFolder(output, config)}.`;
  return outputError(output, config, message, help);
};

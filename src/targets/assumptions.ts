import { join, relative, resolve } from "pathe";
import type { Config } from "../base/config/config.js";
import type { PulledFile } from "../base/config/pulled.js";
import type { Report } from "../base/diagnostics/diagnostic.js";
import { type Json, memberOf, sortedJson } from "../base/json.js";
import type { Definition, Project } from "../schema/model/schema.js";
import { readDocument } from "../sources/reader.js";
import { overlayHash } from "../sources/upstreams/lock.js";
import { disagreementOn } from "./imports/format-agreement.js";

type Difference = readonly [setting: string, remedy: string];

/**
 * Notes the settings under which the owner of a pulled file reads it differently. They decide which
 * values pass and what a builder fills in, and so its digests. Each remedy is given once.
 */
export function noteUnmetAssumptions({ sources }: Project, config: Config, report: Report): void {
  if (!config.pulled) return;
  const { root, host } = config;
  const applied = config.overlays.map((path) =>
    overlayHash(readDocument(resolve(root, path), path, host, () => {})?.value),
  );
  const given = new Set<string>();
  for (const { document, definitions } of sources) {
    const file = config.pulled.at(document.path);
    // An imported file is for the package that pulled it to mend.
    if (!file || definitions.some(({ owner }) => owner)) continue;
    for (const [setting, remedy] of differences(file, definitions, applied, config)) {
      if (given.has(remedy)) continue;
      given.add(remedy);
      report({
        severity: "note",
        code: "owners-config",
        message: `The owner of ${document.source} has ${setting}, so verdicts, built values and their digests may differ from the owner's.`,
        help: `To agree, ${remedy}.`,
        ...file.locate("/assumes"),
      });
    }
  }
}

function* differences(
  { assumes = {}, folder }: PulledFile,
  definitions: readonly Definition[],
  applied: readonly string[],
  config: Config,
): Generator<Difference> {
  const { formats, customFormats = {}, openapi = config.openapi, overlays = {} } = assumes;
  if (openapi !== config.openapi)
    yield ['another "openapi"', `put "openapi": "${openapi}" in the config`];
  for (const [path, hash] of Object.entries(overlays)) {
    if (applied.includes(hash)) continue;
    const copy = JSON.stringify(relative(config.root, join(folder, path)));
    const remedy = `add ${JSON.stringify(path)} to the upstream's "files" and ${copy} to "overlays", and run "schemawright pull"`;
    yield [`the overlay ${JSON.stringify(path)}`, remedy];
  }
  for (const definition of definitions) {
    const found = formats && disagreementOn(definition, { formats, customFormats }, config);
    if (!found) continue;
    const [name, theirs] = [
      JSON.stringify(found.format),
      memberOf(customFormats as Json, found.format),
    ];
    const setting = `other "${found.key}" for ${name}`;
    if (found.key === "formats") yield [setting, `put "formats": "${formats}" in the config`];
    else if (theirs === undefined) yield [setting, `remove ${name} from "customFormats"`];
    else {
      const code = memberOf(theirs, "import")
        ? ", with a function of your own that does the same"
        : "";
      yield [setting, `put ${name}: ${sortedJson(theirs)} in "customFormats"${code}`];
    }
  }
}

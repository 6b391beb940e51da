import { version } from "#assets";
import type { Options } from "../../base/config/config.js";
import { realPathOf } from "../../base/host.js";
import { compile } from "../../schema/compile.js";
import { findPlace } from "../../schema/configured-places.js";
import { importedName } from "../../schema/imports/adopt.js";
import type { ImportedOutput, ListedSchema } from "../../schema/imports/output.js";
import { referencesOf } from "../../schema/model/recursion.js";
import type { Definition } from "../../schema/model/schema.js";
import type { Location } from "../../schema/resolve/location.js";
import type { Registry } from "../../schema/resolve/registry.js";
import { wholeContent } from "../../schema/selected-content.js";
import type { SourceDocument } from "../../sources/document.js";
import { ownersSettingsHash } from "../../sources/upstreams/pulled-files.js";
import { schemaHash } from "../manifest.js";
import { configuredName, isSameJson, recordedSettings } from "./recorded-settings.js";

/** Why the code of these imported definitions is not what their owner would generate now, if it is not. */
export async function whyStale(
  output: ImportedOutput,
  definitions: readonly Definition[],
): Promise<string | undefined> {
  const generator = output.written?.generator;
  if (generator !== `schemawright ${version}`)
    return `${generator} wrote it, and this is version ${version}`;
  const listings = new Map(
    definitions.flatMap(({ document, imported }) =>
      imported?.listed ? [[document, imported.listed] as const] : [],
    ),
  );
  const doubtful = [...listings].filter(([document, listed]) => !isWhole(document, listed));
  const hashes = doubtful.length > 0 ? await selectedHashes(output) : undefined;
  const changed = doubtful.find(([, { source, sha256 }]) => hashes?.get(source) !== sha256);
  if (changed) return `${changed[0].source} has changed since it was generated`;
  const repulled = [...listings].find(
    ([{ path }, listed]) =>
      ownersSettingsHash(output.config.pulled?.at(path)) !== listed.ownersSettingsSha256,
  );
  if (repulled)
    return `the lock's settings for ${repulled[1].source} have changed since it was generated, or the lock is missing`;
  const moved = definitions.flatMap(referencesOf).find(({ document, imported }) => {
    const hash = output.written?.imported.get(realPathOf(output.config.host, document.path));
    return hash !== undefined && imported?.listed && imported.listed.sha256 !== hash;
  });
  if (moved)
    return `${moved.document.source}, which it imports, has changed since it was generated`;
  const key = changedSetting(output, definitions);
  return key && `"${key}" in its config has changed since it was generated`;
}

function isWhole(document: SourceDocument, { types, sha256 }: ListedSchema): boolean {
  const compiled = types.map(({ pointer }) => ({ pointer: pointer.slice(1) }));
  return schemaHash(wholeContent(document, compiled)) === sha256;
}

/** Under `select` a hash covers only the types that were generated, so those are compiled again. */
async function selectedHashes({ config, written }: ImportedOutput): Promise<Map<string, string>> {
  const schemas = [...(written?.schemas.values() ?? [])];
  const inputs = schemas.filter(({ module }) => !module.startsWith("external/"));
  const listed = new Set(
    schemas.flatMap(({ source, types }) => types.map(({ pointer }) => source + pointer)),
  );
  const places = (registry: Registry): Location[] =>
    [...listed].flatMap((place) => findPlace(place, registry) ?? []);
  const { model } = await compile(
    { ...config, inputs: inputs.map(({ source }) => source), isPartial: true },
    {
      sources: inputs.map(({ source }) => source),
      places,
      choose: ({ graph }) =>
        graph.all().filter(({ document, pointer }) => listed.has(`${document.source}#${pointer}`)),
    },
  );
  return new Map(model?.sources.map((each) => [each.document.source, schemaHash(each.content)]));
}

/** A key of the owner's config file that now says something else of these definitions. */
function changedSetting(
  { config, current }: ImportedOutput,
  definitions: readonly Definition[],
): string | undefined {
  if (!current) return undefined;
  const names = new Set(definitions.map(({ name }) => name));
  const [before, now] = [recordedSettings(config, names), recordedSettings(current, names)];
  const keys = Object.keys({ ...before, ...now }) as (keyof Options)[];
  const isRenamed = (definition: Definition): boolean => {
    const source = definition.imported?.listed?.source;
    const wanted = source && configuredName(current, source, definition.pointer);
    return wanted !== undefined && wanted !== (importedName(definition) ?? wanted);
  };
  const key = keys.find((each) => !isSameJson(before[each], now[each]));
  return key ?? (definitions.some(isRenamed) ? "names" : undefined);
}

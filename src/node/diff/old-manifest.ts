import { resolve } from "pathe";
import type { Config } from "../../base/config/config.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import { isFile } from "../../base/host.js";
import { isList, memberOf } from "../../base/json.js";
import type { Project } from "../../schema/model/schema.js";
import type { SourceDocument } from "../../sources/document.js";
import { isMetaSchema } from "../../sources/json-schema/meta-schemas.js";
import { isTypeScript, readDocument } from "../../sources/reader.js";
import { manifestPath, schemaHash } from "../../targets/manifest.js";
import { disk } from "../disk.js";
import type { CommitHost } from "./commit-host.js";

interface Recorded {
  readonly sha256: unknown;
  readonly hasEntries: boolean;
}

/**
 * Today's packages stand in for those of the commit, and only its manifest can tell whether they
 * are the same. Gives the documents that differ from it, each with the reason. A file with entries
 * that the manifest lists and that cannot be had at all is an error.
 */
export function checkAgainstManifest(
  { sources }: Project,
  config: Config,
  host: CommitHost,
  report: Report,
): Map<SourceDocument, string> {
  const doubts = new Map<SourceDocument, string>();
  const recorded = recordedSchemas(config, host);
  if (!recorded) return doubts;

  // A TypeScript source takes in the types that it imports from packages.
  const importsPackages = [...host.borrowed].some(isTypeScript);
  for (const { document, content } of sources) {
    const { path, source } = document;
    if (isMetaSchema(document)) continue;
    const isCommitted = host.isCommitted(path);
    if (isCommitted && !(importsPackages && isTypeScript(path))) continue;
    if (recorded.get(source)?.sha256 === schemaHash(content)) continue;
    const subject = isCommitted ? `${source}, read with today's packages,` : `today's ${source}`;
    doubts.set(
      document,
      `${subject} is not what the commit's manifest records, and git does not hold the old version`,
    );
  }

  const compiled = new Set(sources.map(({ document }) => document.source));
  for (const [source, { hasEntries }] of config.isPartial ? [] : recorded) {
    const path = resolve(config.root, source);
    if (!hasEntries || compiled.has(source) || host.isCommitted(path)) continue;
    // Any other file was deleted before the commit, and the manifest was out of date.
    if (!host.isUnversioned(path) && !isFile(disk, path)) continue;
    report({
      severity: "error",
      code: "git",
      message: `The commit's manifest lists ${source}, whose old version git does not hold.`,
      help: 'Put the old schemas in a folder, and compare with "diff OLD NEW".',
    });
  }
  return doubts;
}

/** Undefined if the commit has no manifest of ours. */
function recordedSchemas(
  { root, out }: Config,
  host: CommitHost,
): Map<string, Recorded> | undefined {
  const path = resolve(root, out, manifestPath);
  const manifest = host.isCommitted(path) && readDocument(path, manifestPath, host, () => {});
  const schemas = manifest ? memberOf(manifest.value, "schemas") : undefined;
  if (!isList(schemas)) return undefined;
  const imports = manifest ? memberOf(manifest.value, "imports") : undefined;
  return new Map(
    [...schemas, ...(isList(imports) ? imports : [])].flatMap((schema): [string, Recorded][] => {
      const [source, types] = [memberOf(schema, "source"), memberOf(schema, "types")];
      const hasEntries = isList(types) && types.some((type) => memberOf(type, "entry") === true);
      return typeof source === "string"
        ? [[source, { sha256: memberOf(schema, "sha256"), hasEntries }]]
        : [];
    }),
  );
}

import { basename, dirname, isAbsolute, join, relative, resolve } from "pathe";
import type { Description } from "../../../templates/runtime/description.js";
import { conforms } from "../../../templates/runtime/interpreter.js";
import { childPointer } from "../../../templates/runtime/pointer.js";
import type { Config, Options } from "../../base/config/config.js";
import { configFileName } from "../../base/config/config.js";
import { resolveConfig } from "../../base/config/resolve-config.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { foldersAbove, type Host, isFile, isWithin, realPathOf } from "../../base/host.js";
import { isRecord } from "../../base/json.js";
import { readDocument } from "../../sources/reader.js";
import { withPulled } from "../../sources/upstreams/pulled-files.js";
import {
  type ImportedOutput,
  importError,
  type ListedSchema,
  type PackageEntry,
} from "./output.js";
import { exportedFile, findPackage, packageNameOf } from "./packages.js";

interface StoredManifest {
  readonly generator: string;
  readonly settings?: Options;
  readonly schemas: readonly ListedSchema[];
  readonly imports?: readonly { readonly source: string; readonly ownerSha256: string }[];
}

const text: Description = { type: "string" };
const listOf = (properties: Record<string, Description>): Description => ({
  type: "array",
  items: { type: "object", required: Object.keys(properties), properties },
});
const storedManifest: Description = {
  type: "object",
  required: ["generator", "schemas"],
  properties: {
    generator: { type: "string", pattern: /^schemawright / },
    settings: { type: "object" },
    schemas: listOf({
      source: text,
      sha256: text,
      module: text,
      types: listOf({ name: { type: "string", pattern: /^[\p{ID_Continue}$]+$/u }, pointer: text }),
    }),
    imports: listOf({ source: text, ownerSha256: text }),
  },
};

export interface Finding {
  /** Without its written part if there is a fault. */
  readonly output: ImportedOutput;
  readonly fault?: Diagnostic;
  /** The files that were read or looked for. */
  readonly dependencies: readonly string[];
}

/** Finds the output that one key of `imports` names, and reads its manifest. */
export function findOutput(key: string, name: string, consumer: Config): Finding {
  const { root, host } = consumer;
  const folder = realPathOf(host, resolve(root, key));
  const isPath = /^\.\.?(\/|$)/.test(name) || isAbsolute(name) || !!host.stat(resolve(root, name));
  const entry = isPath ? undefined : findPackage(name, root, folder, host);
  const nearest = nearestConfig(folder, consumer);
  const places = isPath ? [resolve(root, name)] : entry ? placesIn(entry, nearest, host) : [];
  const manifests = places.map((place) => join(realPathOf(host, place), "manifest.json"));
  const dependencies = [...manifests, ...(nearest?.file ? [nearest.file.path] : [])];
  const refuse = (message: string, help: string, part?: "key"): Finding => {
    const config = nearest
      ? withPulled(nearest, () => {})
      : { ...consumer, recipes: {}, overlays: [] };
    const at = consumer.file?.locate(childPointer("/imports", key), part);
    const output = { key, name, folder, config, current: nearest, written: undefined };
    return { output, fault: { ...importError(message, help), ...at }, dependencies };
  };

  const [schemas, output] = [JSON.stringify(key), JSON.stringify(name)];
  const owner = nearest ? JSON.stringify(relative(root, nearest.root)) : "the package that owns it";
  const regenerate = `Run "schemawright gen" in ${owner} first`;
  if (host.stat(folder)?.kind !== "folder")
    return refuse(
      `There is no folder ${schemas}.`,
      `Give the path of the other package's schemas, as in "../core/schemas" or "node_modules/@acme/core/schemas".`,
      "key",
    );
  if (!isPath && !entry)
    return refuse(
      `The package ${JSON.stringify(packageNameOf(name))} is not installed.`,
      "Add it to this package's dependencies and install it, or name its output by a path.",
    );
  const path = manifests.find((each) => isFile(host, each));
  if (path === undefined) {
    const own = entry && configuredOut(entry, nearest, host);
    const isMisnamed = entry && own !== undefined && !places.includes(own);
    const meant =
      isMisnamed && join(packageNameOf(name), relative(realPathOf(host, entry.folder), own));
    return refuse(
      `The output ${output} is missing: ${relative(root, manifests[0] ?? "")} does not exist.`,
      meant
        ? `Write ${JSON.stringify(meant)}, the folder that its config names.`
        : `${regenerate}, and check that this names the folder that it writes.`,
    );
  }
  const out = dirname(path);
  if (out === realPathOf(host, resolve(root, consumer.out)))
    return refuse(`${output} is this config's own output.`, "Name the other package's output.");
  const value: unknown = readDocument(path, "", host, () => {})?.value;
  const manifest = conforms(storedManifest, value) ? (value as StoredManifest) : undefined;
  const base = manifest && ownerRoot(manifest, folder, out, host);
  const config = manifest && resolveConfig({ ...manifest.settings, root: base }, host, () => {});
  if (!manifest || !config)
    return refuse(
      `${relative(root, path)} is not a manifest that this version can read.`,
      `${regenerate}, with the same version of Schemawright.`,
    );
  if (base === undefined)
    return refuse(
      `The output ${output} holds nothing that was made of the schemas in ${schemas}.`,
      `${regenerate}, and check that its "inputs" and "select" take in that folder.`,
    );
  const real = ({ source }: { source: string }): string => realPathOf(host, resolve(base, source));
  const written = {
    out,
    package: entry,
    isCompiled:
      !!entry &&
      entry.exports === undefined &&
      out !== realPathOf(host, join(entry.folder, entry.subpath)),
    generator: manifest.generator,
    schemas: new Map(manifest.schemas.map((each) => [real(each), each])),
    imported: new Map(manifest.imports?.map((each) => [real(each), each.ownerSha256])),
  };
  const isItsConfig = nearest && realPathOf(host, resolve(nearest.root, nearest.out)) === out;
  const current = isItsConfig ? nearest : undefined;
  // A lock that cannot be read makes the output stale.
  const made = withPulled(config, () => {});
  return { output: { key, name, folder, config: made, current, written }, dependencies };
}

/** Where a package may keep its output. Its `exports` often lead to a compiled copy, without a manifest. */
function placesIn(entry: PackageEntry, nearest: Config | undefined, host: Host): string[] {
  const { folder, subpath } = entry;
  const behindExports = [subpath, `${subpath}/index.js`, `${subpath}/index`].flatMap((each) => {
    const file = entry.exports === undefined ? undefined : exportedFile(entry, each);
    return file === undefined ? [] : [dirname(join(folder, file))];
  });
  const named = join(realPathOf(host, folder), subpath);
  const own = configuredOut(entry, nearest, host);
  const isCopy = (out: string): boolean =>
    entry.exports !== undefined ||
    (subpath.startsWith(`./${entry.compiled}/`) && basename(out) === basename(subpath));
  // A published package may have no config to say where its sources are.
  const sources = [own ?? join(folder, "src", basename(subpath))].filter(isCopy);
  return [...new Set([...behindExports, named, ...sources])];
}

/** The output folder of the config that is nearest the schemas, if that config is the package's. */
function configuredOut(
  { folder }: PackageEntry,
  nearest: Config | undefined,
  host: Host,
): string | undefined {
  const isOwn = nearest && isWithin(realPathOf(host, folder), nearest.root);
  return isOwn ? resolve(nearest.root, nearest.out) : undefined;
}

/** The config file nearest above a folder of schemas, unless that is the consumer's own. */
export function nearestConfig(folder: string, { root, host }: Config): Config | undefined {
  const path = foldersAbove(folder)
    .map((each) => join(each, configFileName))
    .find((each) => isFile(host, each));
  if (path === undefined || dirname(path) === realPathOf(host, root)) return undefined;
  const file = readDocument(path, relative(root, path), host, () => {});
  if (!file || !isRecord(file.value)) return undefined;
  return resolveConfig({ ...file.value, root: dirname(path) }, host, () => {}, file);
}

/** A manifest's sources start from its config's folder, which is the one that puts most in `folder`. */
function ownerRoot(
  { schemas }: StoredManifest,
  folder: string,
  out: string,
  host: Host,
): string | undefined {
  const scored = [...new Set([...foldersAbove(out), ...foldersAbove(folder)])].map((root) => ({
    root,
    score: schemas
      .map(({ source }) => resolve(root, source))
      .filter((path) => isFile(host, path) && isWithin(folder, realPathOf(host, path))).length,
  }));
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.root;
}

import { join, relative, resolve } from "pathe";
import type { Config } from "../../base/config/config.js";
import type { LockedFile } from "../../base/config/pulled.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { didYouMean } from "../../base/diagnostics/suggest.js";
import { isFile, isWithin } from "../../base/host.js";
import { memberOf } from "../../base/json.js";
import { splitFragment } from "../../base/uri.js";
import { findPlace } from "../../schema/configured-places.js";
import { nameOfRoot } from "../../schema/naming/type-names.js";
import type { Survey } from "../../schema/survey.js";
import { isTypeScript } from "../../sources/reader.js";
import { readText } from "../../sources/text.js";
import type { Owner } from "./owners-config.js";
import { reachOf } from "./reach.js";
import type { UpstreamTree } from "./upstream-tree.js";

export type FileSettings = Omit<LockedFile, "sha256" | "url" | "location">;

/**
 * The survey of all that the owner compiles, if recipes make that matter. A place inside a schema is
 * a type, and so can have recipes, only if something points at it, which may be a file that is not pulled.
 */
export async function wholeSurvey(
  part: Survey,
  { config, inputs }: Owner,
  tree: UpstreamTree,
): Promise<Survey> {
  const hasRecipes =
    Object.keys(config.recipes).length > 0 ||
    [...part.reached].some(({ value }) => memberOf(value, "x-recipes") !== undefined);
  if (!inputs || !hasRecipes) return part;
  const others = [...inputs].filter((path) => !isTypeScript(path));
  const opened = [...part.library.registry.roots.values()].map(({ document }) => document.path);
  tree.preload(others);
  const all = new Set([...others, ...opened.filter((path) => isFile(tree, path))]);
  const { survey } = await reachOf({ ...config, inputs: [...all] });
  tree.checkSize();
  // Where a file that is not pulled leads is no concern of the consumer's.
  tree.hasEscape = false;
  return survey;
}

/** What a config, and the lock beside it, say of each file that was surveyed under it. */
export function settingsByFile(
  survey: Survey,
  whole: Survey,
  config: Config,
): Map<string, FileSettings> {
  const { library, graph, reached, listedEntries } = survey;
  const definitions = new Map([...whole.documents].map(([{ path }, own]) => [path, own]));
  const { registry } = library;
  const named = Object.entries(config.names).flatMap(([place, name]) => {
    const location = findPlace(place, registry);
    return location
      ? [{ document: location.document, pointer: splitFragment(place)[1], name }]
      : [];
  });
  const primary = new Set(
    whole.graph.all().flatMap((each) => (each.isSupplement ? [] : each.name)),
  );

  const settings = [...registry.roots.values()].map(({ document, resource: { dialect } }) => {
    const pulled = config.pulled?.at(document.path);
    const names = {
      ...pulled?.names,
      ...Object.fromEntries(
        named.flatMap((it) => (it.document === document ? [[`#${it.pointer}`, it.name]] : [])),
      ),
    };
    const entries = [...listedEntries].flatMap((it) =>
      it.document === document ? `#${it.pointer}` : [],
    );
    const recipes = { ...pulled?.recipes };
    for (const definition of definitions.get(document.path) ?? []) {
      const { name, pointer, kind, isSupplement } = definition;
      if (kind === "variant") continue;
      const place = `#${pointer}`;
      if (Object.hasOwn(config.recipes, name) && !(isSupplement && primary.has(name)))
        recipes[place] = { ...recipes[place], ...config.recipes[name] };
      // If only files that are not pulled refer to the place, it would have no type here, and so
      // no recipes. A name in the lock gives it one.
      const location = kind === "target" ? registry.at(document, pointer) : undefined;
      const isLost = location && reached.has(location) && !graph.definitionAt(location);
      if (isLost && (recipes[place] ?? memberOf(location.value, "x-recipes"))) names[place] = name;
      // A file such as "schema.json" is named after its folder, which would be the consumer's.
      const moved = { ...document, source: join("into", document.source) };
      if (kind === "root" && config.file && nameOfRoot(moved) !== nameOfRoot(document))
        names[place] = name;
    }
    // With no config, nobody has chosen a draft, and the consumer's counts.
    const draft = pulled?.draft ?? (config.file && config.draft);
    const needsDraft = !dialect.declared && !document.outline.defaultDialect;
    const own: FileSettings = {
      ...(draft && needsDraft && { draft }),
      ...(Object.keys(names).length > 0 && { names }),
      ...(entries.length > 0 && { entries }),
      ...(Object.keys(recipes).length > 0 && { recipes }),
    };
    return [document.path, own] as const;
  });
  return new Map(settings);
}

/** Those of a config's `refs` that lead to any of these files, with their folders given from `top`. */
export function refsInto(
  paths: readonly string[],
  config: Config,
  top: string,
): [string, string][] {
  const inherited = paths.flatMap((path) => {
    const { folder = "", refs = {}, url } = config.pulled?.at(path) ?? {};
    const own = Object.entries(refs).map(([prefix, to]) => [prefix, join(folder, to)] as const);
    return url === undefined ? own : [...own, [url, path] as const];
  });
  return [...new Map([...inherited, ...Object.entries(config.refs)])].flatMap(([prefix, to]) => {
    const folder = resolve(config.root, to);
    // A target may also be a file, with or without its extension.
    const leadsTo = (path: string): boolean =>
      isWithin(folder, path) || path.startsWith(`${folder}.`);
    const isUsed = isWithin(top, folder) && paths.some(leadsTo);
    return isUsed ? [[prefix, relative(top, folder) || "."] as [string, string]] : [];
  });
}

/** The owner's recipes that are for no type, and so cannot be recorded. */
export function unplacedRecipes(
  { graph }: Survey,
  { config, inputs = new Set() }: Owner,
): Diagnostic[] {
  const names = new Set(graph.all().map(({ name }) => name));
  const unplaced = Object.keys(config.recipes).filter((name) => !names.has(name));
  if (unplaced.length === 0) return [];
  // A TypeScript source that is not pulled was not surveyed, but may declare the type.
  const unread = [...inputs].filter(isTypeScript);
  const texts = unread.map((path) => readText(path, "", config.host, () => {}) ?? "");
  const words = new Set(texts.flatMap((text) => text.match(/[\p{ID_Continue}$]+/gu) ?? []));
  for (const [place, name] of Object.entries(config.names))
    if (isTypeScript(splitFragment(place)[0])) words.add(name);
  // An overlay can rename a type, and overlays are not applied here.
  const proviso = config.overlays.length > 0 ? " without its overlays" : "";
  const advice = 'If they are for a type that you pull, copy them to your own "recipes".';
  return unplaced
    .filter((name) => !words.has(name))
    .map((name) => ({
      severity: "warning",
      code: "owners-config",
      message: `The owner has recipes for ${JSON.stringify(name)}, but no type has that name${proviso}.`,
      help: [didYouMean(name, names) ?? [], advice].flat().join(" "),
    }));
}

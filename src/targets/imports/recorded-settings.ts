import { relative, resolve } from "pathe";
import type { Config, Options } from "../../base/config/config.js";
import { configSchema } from "../../base/config/config-schema.js";
import { type Json, sortedJson } from "../../base/json.js";

/**
 * The settings that a package must know to import these types, where they are not the defaults.
 * The manifest records them, since an output may be made without a config file, or shipped without it.
 */
export function recordedSettings(config: Config, typeNames: ReadonlySet<string>): Options {
  const { root, emit, draft, formats, openapi, customFormats, echoValues, openObjects } = config;
  const fromRoot = (path: string): string => relative(root, resolve(root, path)) || ".";
  const settings = {
    emit,
    draft,
    formats,
    openapi,
    overlays: config.overlays.map(fromRoot),
    refs: Object.fromEntries(Object.entries(config.refs).map(([uri, to]) => [uri, fromRoot(to)])),
    customFormats,
    echoValues,
    openObjects,
    brands: config.brands.filter((name) => typeNames.has(name)),
    recipes: Object.fromEntries(
      Object.entries(config.recipes).filter(([name]) => typeNames.has(name)),
    ),
  };
  return Object.fromEntries(
    Object.entries(settings).filter(
      ([key, value]) => !isSameJson(value, configSchema.properties[key]?.default),
    ),
  );
}

/** The name that a config's `names` gives a place. A file's root may be written with or without `#`. */
export function configuredName(
  { names }: Config,
  source: string,
  pointer: string,
): string | undefined {
  return names[`${source}#${pointer}`] ?? (pointer ? undefined : names[source]);
}

export function isSameJson(left: unknown, right: unknown): boolean {
  return sortedJson((left ?? null) as Json) === sortedJson((right ?? null) as Json);
}

import { basename, normalize } from "pathe";
import { childPointer } from "../../templates/runtime/pointer.js";
import type { Config } from "../base/config/config.js";
import type { Report } from "../base/diagnostics/diagnostic.js";
import { didYouMean } from "../base/diagnostics/suggest.js";
import { splitFragment } from "../base/uri.js";
import type { Location } from "./resolve/location.js";
import type { Registry } from "./resolve/registry.js";
import { fragmentHelp } from "./resolve/unresolved.js";

// A place is written "source" or "source#/pointer", with the source as the manifest has it.

export interface ConfiguredPlaces {
  readonly names: ReadonlyMap<Location, string>;
  readonly entries: ReadonlySet<Location>;
}

/** Finds the schemas that `names` and `entries` point at. */
export function configuredPlaces(
  config: Config,
  registry: Registry,
  mayLackFiles: boolean,
  report: Report,
): ConfiguredPlaces {
  const find = (place: string, at: string): Location[] => {
    // A part is an entry already, so `entries` means the schema that is written at its place.
    const written = config.entries.includes(place) ? writtenAt(place, registry) : undefined;
    const found = written ?? findPlace(place, registry);
    if (found) return [found];
    const root = rootOfPlace(place, registry);
    if (mayLackFiles && !root) return [];
    // Earlier versions made a type of a whole API document, so a config may still name one.
    const isApi = root?.document.outline.readApi && splitFragment(place)[1] === "";
    report({
      severity: isApi ? "note" : "error",
      code: "config",
      message: `The config names ${JSON.stringify(place)}, but no compiled schema is there.`,
      help: isApi
        ? "An API document has no type of its own. Remove this."
        : placeHelp(place, registry),
      ...config.file?.locate(at, "key"),
    });
    return [];
  };
  const owners = ownersPlaces(config, registry);
  const names = Object.entries(config.names).flatMap(([place, name]) =>
    find(place, childPointer("/names", place)).map((location) => [location, name] as const),
  );
  const entries = config.entries.flatMap((place, index) => find(place, `/entries/${index}`));
  return {
    names: new Map([...owners.names, ...names]),
    entries: new Set([...owners.entries, ...entries]),
  };
}

/** The schemas that the `names` and `entries` of the pulled files' owners point at. */
function ownersPlaces({ pulled }: Config, registry: Registry): ConfiguredPlaces {
  const [names, entries] = [new Map<Location, string>(), new Set<Location>()];
  for (const { document } of pulled ? registry.roots.values() : []) {
    const file = pulled?.at(document.path);
    const written = (place: string): Location | undefined => registry.at(document, place.slice(1));
    for (const location of file?.entries?.map(written) ?? []) if (location) entries.add(location);
    for (const [place, name] of Object.entries(file?.names ?? {})) {
      const part = !file?.entries?.includes(place) && registry.partAt(document, place.slice(1));
      const location = part || written(place);
      if (location) names.set(location, name);
    }
  }
  return { names, entries };
}

export function findPlace(place: string, registry: Registry): Location | undefined {
  const root = rootOfPlace(place, registry);
  const part = root && registry.partAt(root.document, splitFragment(place)[1]);
  return part ?? writtenAt(place, registry);
}

function writtenAt(place: string, registry: Registry): Location | undefined {
  const [, pointer] = splitFragment(place);
  const root = rootOfPlace(place, registry);
  const isPointer = pointer === "" || pointer.startsWith("/");
  return root && isPointer ? registry.at(root.document, pointer) : undefined;
}

/** What to do about a place at which there is no schema. */
export function placeHelp(place: string, registry: Registry): string {
  const [source, pointer] = splitFragment(place);
  const root = rootOfPlace(place, registry);
  if (root) return fragmentHelp(pointer, root.resource);
  const sources = [...registry.roots.keys()];
  const inFolder = sources.some((each) => each.startsWith(`${normalize(source)}/`));
  if (inFolder) return `That is a folder. In "select", write ${JSON.stringify(`${source}/*`)}.`;
  const whole = sources.find((each) => basename(each) === basename(source));
  return (
    didYouMean(source, sources) ??
    `Write the file's path from the config's folder, as in ${JSON.stringify(whole ?? sources[0] ?? "schemas/order.json")}.`
  );
}

function rootOfPlace(place: string, { roots }: Registry): Location | undefined {
  const [source] = splitFragment(place);
  return roots.get(source) ?? roots.get(normalize(source));
}

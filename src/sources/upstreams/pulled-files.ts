import { join } from "pathe";
import { sha256WellFormed } from "../../../templates/runtime/sha256.js";
import type { Config } from "../../base/config/config.js";
import type { PulledFile, PulledFiles } from "../../base/config/pulled.js";
import { isGit } from "../../base/config/upstreams.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import { realPathOf } from "../../base/host.js";
import { pointerOf, sortedJson } from "../../base/json.js";
import { type Lock, readLock, requestOf } from "./lock.js";

/** The config with what its lock says of the pulled files, unless it has that already. */
export function withPulled(config: Config, report: Report): Config {
  if (config.pulled) return config;
  const lock = readLock(config, report);
  return lock?.pins.size ? { ...config, pulled: pulledFiles(lock, config) } : config;
}

/** The config with the pulled files of other packages too, whose types it imports. */
export function withOthersPulled(config: Config, others: readonly Config[]): Config {
  if (!others.some(({ pulled }) => pulled)) return config;
  const parts = [config, ...others].flatMap(({ pulled }) => pulled ?? []);
  const pulled: PulledFiles = {
    all: parts.flatMap(({ all }) => all),
    at: (path) => parts.map((part) => part.at(path)).find(Boolean),
    from: (url) => parts.map((part) => part.from(url)).find(Boolean),
  };
  return { ...config, pulled };
}

/** A hash of the owner's settings for a pulled file. Undefined if there are none. */
export function ownersSettingsHash(file: PulledFile | undefined): string | undefined {
  const { draft, names, entries, recipes, refs = {} } = file ?? {};
  const settings = {
    draft,
    names,
    entries,
    recipes,
    ...(Object.keys(refs).length > 0 && { refs }),
  };
  const text = JSON.stringify(settings);
  return text === "{}" ? undefined : sha256WellFormed(sortedJson(JSON.parse(text)), "hex");
}

export function pulledFiles({ pins, file }: Lock, { root, host, upstreams }: Config): PulledFiles {
  const byUrl = new Map<string, PulledFile>();
  const all = [...pins].flatMap(([name, pin]) => {
    const folder = join(root, pin.into);
    const own = Object.entries(pin.files).map(([path, locked]): PulledFile => {
      const at = pointerOf(["upstreams", name, "files", path]);
      const locate: PulledFile["locate"] = (pointer) => file?.locate(at + pointer);
      return { ...locked, path: join(folder, path), folder, refs: pin.refs ?? {}, locate };
    });
    for (const each of own) if (each.url !== undefined) byUrl.set(each.url, each);
    // The lock has no query, since one may hold a token. A reference may have it all the same.
    const upstream = Object.hasOwn(upstreams, name) ? upstreams[name] : undefined;
    const main = pin.url === undefined ? undefined : byUrl.get(documentUrl(pin.url));
    if (main && upstream && !isGit(upstream) && requestOf(upstream).query === pin.query)
      byUrl.set(documentUrl(upstream.url), main);
    return own;
  });

  const identityOf = (path: string): string => realPathOf(host, path);
  const byPath = new Map(all.map((each) => [each.path, each]));
  const byIdentity = new Map(all.map((each) => [identityOf(each.path), each]));
  return {
    all,
    at: (path) => byPath.get(path) ?? byIdentity.get(identityOf(path)),
    from: (url) => (byUrl.size > 0 ? byUrl.get(documentUrl(url)) : undefined),
  };
}

/** An address as references give it: normalised, and with no user or fragment. */
export function documentUrl(address: string): string {
  if (!URL.canParse(address)) return address;
  const { origin, pathname, search } = new URL(address);
  return origin + pathname + search;
}

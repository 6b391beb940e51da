import { relative, resolve } from "pathe";
import type { Assumptions } from "../../base/config/pulled.js";
import type { Survey } from "../../schema/survey.js";
import { isTypeScript, Reader } from "../../sources/reader.js";
import { overlayHash } from "../../sources/upstreams/lock.js";
import type { Owner } from "./owners-config.js";
import { sortedRecord } from "./snapshot.js";

/** What each surveyed file's verdicts and built values depend on in its owner's config. `top` is the repository's. */
export async function assumptionsByFile(
  { library, reached }: Survey,
  owner: Owner,
  top: string,
): Promise<Map<string, Assumptions>> {
  const { file, formats, customFormats, openapi } = owner.config;
  if (!file) return new Map();
  const usedFormats = new Map<string, Set<string>>();
  for (const { document, keywords } of reached) {
    const name = keywords["format"];
    if (typeof name === "string")
      usedFormats.set(
        document.path,
        (usedFormats.get(document.path) ?? new Set<string>()).add(name),
      );
  }
  const overlays = await overlaysOf(owner, top);
  const all = [...library.registry.roots.values()].flatMap(({ document: { path }, resource }) => {
    const used = usedFormats.get(path);
    const custom = Object.entries(customFormats).filter(([name]) => used?.has(name));
    const patches = overlays.flatMap(({ target, entry }) => (target === path ? [entry] : []));
    const assumes: Assumptions = {
      ...(used && { formats }),
      ...(custom.length > 0 && { customFormats: sortedRecord(custom) }),
      ...(resource.dialect.extensions?.vocabulary === "openapi" && { openapi }),
      ...(patches.length > 0 && { overlays: Object.fromEntries(patches) }),
    };
    return Object.keys(assumes).length > 0 ? [[path, assumes] as const] : [];
  });
  return new Map(all);
}

/** They are only hashed. An overlay's queries and copies have no budget, so a stranger's is not run. */
async function overlaysOf({ config, inputs = new Set() }: Owner, top: string) {
  const reader = new Reader(config.root, config.host);
  const documents = [...inputs].filter((path) => !isTypeScript(path));
  const found: { target: string; entry: [path: string, hash: string] }[] = [];
  for (const path of config.overlays.map((each) => resolve(config.root, each))) {
    const { targetOf } = await import("../../sources/overlay/overlays.js");
    const overlay = reader.exists(path) ? (await reader.read(path)).document : undefined;
    const target = overlay && (await targetOf(overlay, config, documents, reader, () => {}));
    if (target)
      found.push({ target: target.path, entry: [relative(top, path), overlayHash(overlay.value)] });
  }
  return found;
}

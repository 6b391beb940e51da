import { join, normalize } from "pathe";
import { exports as resolveExports } from "resolve.exports";
import type { Host } from "../../base/host.js";
import { foldersAbove } from "../../base/host.js";
import { type Json, memberOf } from "../../base/json.js";
import { readDocument } from "../../sources/reader.js";
import type { PackageEntry } from "./output.js";

export function packageNameOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

/**
 * The package that a specifier names: the installed one, or else the one that holds the schemas,
 * since some workspaces have no `node_modules`.
 */
export function findPackage(
  specifier: string,
  root: string,
  schemas: string,
  host: Host,
): PackageEntry | undefined {
  const name = packageNameOf(specifier);
  const memberAt = (folder: string, key: string): Json | undefined =>
    memberOf(readDocument(join(folder, "package.json"), "", host, () => {})?.value, key);
  const found =
    foldersAbove(root)
      .map((folder) => join(folder, "node_modules", name))
      .find((folder) => host.stat(folder)) ??
    foldersAbove(schemas).find((folder) => memberAt(folder, "name") === name);
  if (found === undefined) return undefined;
  const main = normalize(String(memberAt(found, "main")));
  return {
    folder: found,
    subpath: `.${specifier.slice(name.length)}`,
    exports: memberAt(found, "exports") ?? undefined,
    compiled: /^([^/]+)\/.*\.[cm]?js$/.exec(main)?.[1],
  };
}

/** The file that a package gives for a subpath, from its own folder. Undefined if it hides it. */
export function exportedFile({ exports }: PackageEntry, subpath: string): string | undefined {
  if (exports === undefined) return subpath;
  try {
    const manifest = { name: "package", exports } as Parameters<typeof resolveExports>[0];
    return resolveExports(manifest, subpath, { conditions: ["require", "types"] })?.[0];
  } catch {
    return undefined;
  }
}

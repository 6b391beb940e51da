import { basename, dirname, join, normalize, relative } from "pathe";
import { type Host, isFile, realPathOf } from "../../base/host.js";
import { isRecord } from "../../base/json.js";
import type { PackageEntry } from "../../schema/imports/output.js";
import { exportedFile } from "../../schema/imports/packages.js";

/**
 * The subpath by which a package gives a module of its output, as in `./generated/user.js`, or
 * undefined if its `exports` hide it. `stem` is the module's path below `out`, without an extension.
 */
export function subpathOfModule(
  entry: PackageEntry,
  out: string,
  stem: string,
  ending: string,
  host: Host,
): string | undefined {
  const named = entry.subpath.replace(/\/+$/, "");
  if (entry.exports === undefined) return `${named}/${stem}${ending}`;
  const own = relative(realPathOf(host, entry.folder), out) || ".";
  // A wide pattern such as "./*" may start above the output, or above its compiled copy.
  const wider = [own.replace(/^[^/]+\//, ""), own].map((folder) => `./${folder}`);
  for (const prefix of [named, ...wider]) {
    // A pattern may add the extension itself, or ask for one.
    for (const subpath of [ending, ".js", ""].map((each) => `${prefix}/${stem}${each}`)) {
      const file = exportedFile(entry, subpath) ?? "";
      const target = withoutExtension(file);
      if (!target.endsWith(`/${stem}`)) continue;
      const folder = normalize(target.slice(0, -`/${stem}`.length));
      const isCompiled = !/(?<!\.d)\.[cm]?ts$/.test(file);
      const isCopy = isCompiled && folder.includes("/") && basename(folder) === basename(own);
      if (folder === own || isCopy) return subpath;
      if (prefix === named && isRenamedCopy(folder, own, entry, host)) return subpath;
    }
  }
  return undefined;
}

/**
 * Whether a folder such as `dist` is the compiled output, though its name differs. The copy need not
 * be built yet, so the package's layout must say so.
 */
function isRenamedCopy(folder: string, out: string, entry: PackageEntry, host: Host): boolean {
  const { subpath, exports } = entry;
  const keys = isRecord(exports) ? Object.keys(exports) : [];
  if (subpath !== "." && keys.some((key) => key.startsWith(`${subpath}/`))) return true;
  const index = exportedFile(entry, subpath);
  if (index === undefined || dirname(normalize(index)) !== folder) return false;
  // The index may also be one that the owner wrote, beside code that is not the output.
  const hasOwnIndex = [".", "src"].some(
    (each) => each !== out && isFile(host, join(entry.folder, each, "index.ts")),
  );
  return !out.includes("/") && !hasOwnIndex;
}

/** Empty for a file that is no module. */
function withoutExtension(file: string): string {
  return /^(.*?)(?:\.d)?\.[cm]?[jt]s$/.exec(file)?.[1] ?? "";
}

import { readdirSync } from "node:fs";
import { dirname, join, relative, resolve } from "pathe";
import { isWithin } from "../../base/host.js";
import { disk } from "../disk.js";
import { ignoredPaths } from "../git.js";

export function isPackaged(path: string): boolean {
  return path.split("/").includes("node_modules");
}

/**
 * The build output of workspaces that today's schemas use. Git ignores it, so it is in no commit.
 * A workspace is a folder of the repository that a `node_modules` links to.
 */
export function builtPaths(
  repository: string,
  root: string,
  dependencies: readonly string[],
): string[] {
  const used = new Set([root, ...dependencies].map((path) => resolve(path)));
  for (const path of used) used.add(dirname(path));
  const isOwn = (path: string): boolean =>
    isWithin(repository, path) && !isPackaged(relative(repository, path));
  const workspaces = [...used]
    .filter((folder) => isOwn(folder) || !isPackaged(folder))
    .flatMap((folder) => linkedPackages(join(folder, "node_modules")))
    .filter((folder) => used.has(folder) && isOwn(folder));
  if (workspaces.length === 0) return [];
  return ignoredPaths(repository, workspaces).filter((path) => used.has(path));
}

/** Where the links among a folder's packages lead. */
function linkedPackages(folder: string): string[] {
  if (disk.stat(folder)?.kind !== "folder") return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith("@")) return linkedPackages(path);
    return entry.isSymbolicLink() && disk.stat(path) ? resolve(disk.realPath(path)) : [];
  });
}

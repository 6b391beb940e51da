import { dirname, join } from "pathe";
import { isWithin, shallowestFirst } from "../../base/host.js";
import type { Neighbours } from "../../schema/resolve/library.js";
import { isTypeScript } from "../../sources/reader.js";
import type { Limits } from "./limits.js";
import type { Owner } from "./owners-config.js";
import type { UpstreamTree } from "./upstream-tree.js";

/** Where an `$id` is sought: among the owner's inputs, or with no config in the nearest files. */
export function neighboursOf(
  { inputs, imported }: Owner,
  starts: readonly string[],
  tree: UpstreamTree,
  limits: Limits,
): Neighbours {
  const loaded = (paths: readonly string[]): readonly string[] => {
    tree.preload(paths);
    return paths;
  };
  const below = (folder: string) => (): readonly string[] => {
    let room = limits.searchedBytes;
    const paths = tree
      .glob(folder, "**/*.{json,yaml,yml}", { ignoreCase: true, ignore: ["**/node_modules/**"] })
      .sort(shallowestFirst)
      .map((path) => join(folder, path))
      .filter((path) => {
        const size = tree.sizeOf(path) ?? Infinity;
        if (size > room) return false;
        room -= size;
        return true;
      });
    return loaded(paths);
  };
  if (inputs) {
    const first = () => loaded([...inputs].filter((path) => !isTypeScript(path)));
    return { first, last: imported.filter((each) => isWithin(tree.root, each)).map(below) };
  }
  let folder = dirname(starts[0] ?? "");
  while (!starts.every((path) => isWithin(folder, path))) folder = dirname(folder);
  const last = [below(folder)];
  while (folder !== tree.root) {
    folder = dirname(folder);
    last.push(below(folder));
  }
  return { first: () => [], last };
}

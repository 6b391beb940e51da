import { relative, resolve } from "pathe";
import type { GitUpstream } from "../../base/config/upstreams.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { didYouMean } from "../../base/diagnostics/suggest.js";
import { isExclusion, isFile } from "../../base/host.js";
import { findInputs } from "../../sources/inputs.js";
import type { Owners } from "./owners-config.js";
import { pullError, Refusal } from "./refusal.js";
import type { UpstreamTree } from "./upstream-tree.js";

/** What `files` matches, by the rules of `inputs`. `locked` is the commit, if the lock chose it. */
export function requested(
  { files }: GitUpstream,
  tree: UpstreamTree,
  owners: Owners,
  locked: string | undefined,
): string[] {
  const matches = (inputs: readonly string[], out = "../none"): string[] =>
    findInputs({ root: tree.root, inputs, out, host: tree }, () => {}).map(({ path }) => path);
  const errors = files.flatMap((pattern) => {
    if (isExclusion(pattern) || matches([pattern]).length > 0) return [];
    const all = matches(["."]).flatMap((path) =>
      tree.sizeOf(path) ? relative(tree.root, path) : [],
    );
    const message = `${JSON.stringify(pattern)} matches no .json, .yaml, .yml or .ts file.`;
    const help = didYouMean(pattern, all) ?? "Write paths from the top of the repository.";
    const newer = `If it is newer than the locked commit ${locked?.slice(0, 7)}, run "schemawright pull --update". `;
    return pullError(message, locked ? newer + help : help);
  });
  let paths = matches(files);
  // As in `inputs`, a folder or a glob that holds the owner's output does not take it in.
  for (const { config } of new Set(paths.map((path) => owners.of(path)))) {
    if (!config.file) continue;
    const kept = new Set(matches(files, resolve(config.root, config.out)));
    paths = paths.filter((path) => kept.has(path));
  }
  if (errors.length === 0 && paths.length === 0)
    errors.push(pullError('Its "files" exclude all that they match.', "Exclude less."));
  for (const path of paths.filter((each) => !isFile(tree, each))) {
    const name = relative(tree.root, path);
    const help = `Add ${JSON.stringify(`!${name}`)} to "files".`;
    errors.push(pullError(`${JSON.stringify(name)} is no file that can be pulled.`, help));
  }
  if (errors.length > 0) throw new Refusal([...errors, ...deadEndNotes(tree)]);
  return paths;
}

export function deadEndNotes({ deadEnds }: UpstreamTree): Diagnostic[] {
  return [...deadEnds].map(([path, reason]) => ({
    severity: "note",
    code: "dead-end",
    message: `${JSON.stringify(path)} ${reason}.`,
  }));
}

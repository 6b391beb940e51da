import { dirname, join, relative, resolve } from "pathe";
import type { Config } from "../../base/config/config.js";
import type { LockedFile } from "../../base/config/pulled.js";
import { type GitUpstream, isGit } from "../../base/config/upstreams.js";
import type { Diagnostic, Report } from "../../base/diagnostics/diagnostic.js";
import { isFile, isWithin } from "../../base/host.js";
import { isAbsoluteUri, percentDecode, resolveUri } from "../../base/uri.js";
import { contentHash, type Pin, requestOf } from "../../sources/upstreams/lock.js";
import { assumptionsByFile } from "./assumptions.js";
import { withCommit } from "./fetch-commit.js";
import type { Limits } from "./limits.js";
import { neighboursOf } from "./neighbours.js";
import { fromTop, type Owner, Owners } from "./owners-config.js";
import {
  type FileSettings,
  refsInto,
  settingsByFile,
  unplacedRecipes,
  wholeSurvey,
} from "./owners-settings.js";
import { type Miss, reachOf } from "./reach.js";
import { pullError, Refusal, refuse } from "./refusal.js";
import { deadEndNotes, requested } from "./requested.js";
import { type Snapshot, sortedRecord } from "./snapshot.js";
import { UpstreamTree } from "./upstream-tree.js";

export interface PullContext {
  readonly config: Config;
  readonly limits: Limits;
  readonly report: Report;
}

/** An upstream's files and all that they refer to, at a commit or else where `ref` points. */
export function snapshotOfGit(
  upstream: GitUpstream,
  at: string | undefined,
  context: PullContext,
): Promise<Snapshot> {
  const { git: address, ref = "HEAD" } = upstream;
  const { config, limits } = context;
  const wanted = { address, root: config.root, ref, commit: at };
  return withCommit(wanted, limits, async (repository, commit) => {
    const tree = new UpstreamTree(repository, commit, limits);
    const { settings, refs } = await gather(upstream, tree, at, context);
    const contents = new Map(
      [...settings.keys()].map((path) => [relative(tree.root, path), tree.read(path)]),
    );
    const files = [...contents].map(([path, content]): [string, LockedFile] => [
      path,
      { sha256: contentHash(content), ...settings.get(join(tree.root, path)) },
    ]);
    const pin: Pin = {
      ...requestOf(upstream),
      commit,
      ...(refs.size > 0 && { refs: sortedRecord(refs) }),
      files: sortedRecord(files),
    };
    return { pin, contents };
  });
}

/** Files of a pin, as its commit has them. One that the commit lacks is left out. */
export function filesOfCommit(
  { git: address }: GitUpstream,
  { ref = "HEAD", commit }: Pin,
  paths: readonly string[],
  { config, limits }: PullContext,
): Promise<Map<string, Uint8Array>> {
  return withCommit({ address, root: config.root, ref, commit }, limits, async (repository, at) => {
    const tree = new UpstreamTree(repository, at, limits);
    const held = paths.filter((path) => isFile(tree, join(tree.root, path)));
    tree.preload(held.map((path) => join(tree.root, path)));
    tree.checkSize();
    return new Map(held.map((path) => [path, tree.read(join(tree.root, path))]));
  });
}

/** Reads each file under the config that compiles it, or else under that of the file that led to it. */
async function gather(
  upstream: GitUpstream,
  tree: UpstreamTree,
  locked: string | undefined,
  context: PullContext,
) {
  const owners = new Owners(tree, upstream.config);
  const settings = new Map<string, FileSettings>();
  const refs = new Map<string, string>();
  const visited = new Set<Owner>();
  const pending = new Map(
    requested(upstream, tree, owners, locked).map((path) => [path, owners.of(path)]),
  );
  const checkCount = (): void => {
    const most = context.limits.pulledFiles;
    if (settings.size + pending.size > most)
      refuse(`There are more than ${most} files to pull.`, 'Name fewer "files".');
  };
  for (const owner of pending.values()) {
    checkCount();
    const inputs = [...pending].flatMap(([path, its]) => (its === owner ? path : []));
    tree.preload(inputs);
    const config = { ...owner.config, inputs };
    const reach = await reachOf(config, neighboursOf(owner, inputs, tree, context.limits));
    tree.checkSize();
    const asked = new Set(inputs);
    const paths = [...new Set([...inputs, ...reach.paths])].filter(
      (path) => isWithin(tree.root, path) && isFile(tree, path),
    );
    const isElsewhere = (path: string): boolean =>
      !asked.has(path) && (owners.compiling(path) ?? owner) !== owner;
    const misses = reach.misses.filter(({ from }) => !isElsewhere(from.document.path));
    const errors = [
      ...reach.unreadable,
      ...misses.flatMap((miss) => missErrors(miss, tree, context.config)),
    ];
    if (tree.hasEscape) {
      const message = "A TypeScript source or its tsconfig names a file outside the repository.";
      errors.push(pullError(message, 'Tell its owner, or leave it out of "files".'));
    }
    if (errors.length > 0)
      throw new Refusal([...fromTop(errors, config.root, tree), ...deadEndNotes(tree)]);

    const whole = await wholeSurvey(reach.survey, owner, tree);
    const own = settingsByFile(reach.survey, whole, config);
    const assumed = await assumptionsByFile(reach.survey, owner, tree.root);
    for (const [path, assumes] of assumed) own.set(path, { ...own.get(path), assumes });
    if (!visited.has(owner)) unplacedRecipes(whole, owner).forEach(context.report);
    visited.add(owner);
    for (const path of paths) {
      if (!isElsewhere(path)) {
        if (pending.delete(path) || !settings.has(path)) settings.set(path, own.get(path) ?? {});
      } else if (!settings.has(path)) pending.set(path, owners.of(path));
    }
    for (const [prefix, folder] of refsInto(paths, config, tree.root)) {
      const help = 'Split the files between two upstreams, each with its own "into".';
      if ((refs.get(prefix) ?? folder) !== folder)
        refuse(`Two of the owner's configs map ${JSON.stringify(prefix)} differently.`, help);
      refs.set(prefix, folder);
    }
  }
  checkCount();
  return { settings, refs };
}

/** A reference by a path must lead to a file of the repository. A remote one is the consumer's to map. */
function missErrors(
  { address, from, position }: Miss,
  tree: UpstreamTree,
  own: Config,
): Diagnostic[] {
  const uri = resolveUri(address, from.uri) ?? address;
  const isFileUri = /^file:/i.test(uri);
  const origins = Object.values(own.upstreams).flatMap((each) =>
    isGit(each) ? [] : `${new URL(each.url).origin}/`,
  );
  const isMapped = [...Object.keys(own.refs), ...origins].some(
    (prefix) => uri.startsWith(prefix) || address.startsWith(prefix),
  );
  const isRemote = !isFileUri && (isAbsoluteUri(address) || address.startsWith("//"));
  if (!position || isMapped || isRemote) return [];
  const path = resolve(dirname(from.document.path), percentDecode(address));
  const leaves = isAbsoluteUri(address) || (!address.startsWith("/") && !isWithin(tree.root, path));
  const problem = leaves ? "leads outside the repository" : "names no file of the repository";
  const help = isFileUri
    ? 'Tell its owner, or leave this file out of "files".'
    : `If it is published at ${uri}, add an upstream with that "url". Otherwise tell its owner.`;
  return [pullError(`The reference ${JSON.stringify(address)} ${problem}.`, help, position)];
}

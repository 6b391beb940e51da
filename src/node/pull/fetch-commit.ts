import { spawn } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "pathe";
import { globSync } from "tinyglobby";
import { withoutCredentials } from "../../base/credentials.js";
import { percentDecode } from "../../base/uri.js";
import { disk } from "../disk.js";
import { commitOf, GitError, git, gitEnvironment } from "../git.js";
import { inMebibytes, type Limits } from "./limits.js";
import { refuse } from "./refusal.js";
import { withTemporaryFolder } from "./temporary-folder.js";

export interface Wanted {
  /** A URL, or a path from `root`. */
  readonly address: string;
  readonly root: string;
  readonly ref: string;
  /** If this is absent, the commit is the one that `ref` points at. */
  readonly commit?: string | undefined;
}

/**
 * Fetches one commit, without its history, into a repository that lasts as long as `work`. Nothing
 * is checked out, so no filter, attribute or submodule of the commit has any effect.
 */
export async function withCommit<Result>(
  wanted: Wanted,
  limits: Limits,
  work: (repository: string, commit: string) => Promise<Result>,
): Promise<Result> {
  try {
    return await withTemporaryFolder(async (repository, stopping) =>
      work(repository, await fetchCommit(repository, wanted, limits, stopping)),
    );
  } catch (error) {
    if (error instanceof GitError) refuse(error.message, error.help);
    throw error;
  }
}

async function fetchCommit(
  repository: string,
  wanted: Wanted,
  limits: Limits,
  stopping: AbortSignal,
): Promise<string> {
  const { address, root, ref, commit } = wanted;
  const remote = existsSync(resolve(root, address)) ? resolve(root, address) : address;
  const fetchAs = (format: string, options: string[], name: string) => {
    const help = "Check that git works, and that the temporary folder has room.";
    rmSync(join(repository, ".git"), { recursive: true, force: true });
    git(repository, ["init", "--quiet", "--template="], {
      env: { GIT_DEFAULT_HASH: format },
      help,
    });
    return runFetch(repository, [...options, "--", remote, name], limits, stopping);
  };
  const fetch = async (options: string[], name: string): Promise<string | undefined> => {
    const said = await fetchAs(/^[0-9a-f]{64}$/.test(name) ? "sha256" : "sha1", options, name);
    return said?.includes("mismatched algorithms") ? fetchAs("sha256", options, name) : said;
  };
  const found = (name: string): string | undefined => {
    try {
      return commitOf(repository, name);
    } catch {
      return undefined;
    }
  };

  const said = await fetch(["--depth=1"], commit ?? ref);
  if (said === undefined) {
    const help = "Name a branch, or a tag of a commit.";
    return found("FETCH_HEAD") ?? refuse(`${JSON.stringify(ref)} is no commit.`, help);
  }
  if (commit === undefined || !/not our ref|unadvertised|couldn't find remote ref/.test(said))
    return refuseFetch(said, wanted);
  // An older server gives no commit by its hash, so it is sought at the tip and then in the history.
  for (const options of [["--depth=1"], []])
    if ((await fetch(options, ref)) === undefined && found(commit)) return commit;
  return refuse(
    `${withoutCredentials(address)} no longer has the locked commit ${commit}.`,
    'Take the files from your own repository, or move on with "schemawright pull --update".',
  );
}

/** Undefined if it worked, and else what git said. */
function runFetch(
  repository: string,
  args: string[],
  limits: Limits,
  signal: AbortSignal,
): Promise<string | undefined> {
  const settings = [
    // A redirect, an alternate or a bundle's address could name any host.
    "http.followRedirects=false",
    "transfer.bundleURI=false",
    "fetch.uriProtocols=",
    "protocol.ext.allow=never",
    `core.hooksPath=${join(repository, "no-hooks")}`,
    "gc.auto=0",
    "maintenance.auto=false",
    // One pack, whose size can be watched.
    "fetch.unpackLimit=1",
    "http.lowSpeedLimit=1",
    `http.lowSpeedTime=${limits.seconds}`,
  ].flatMap((setting) => ["-c", setting]);
  const fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", ...args];
  const child = spawn("git", [...settings, ...fetch], {
    cwd: repository,
    env: { ...gitEnvironment(), LC_ALL: "C" },
    stdio: ["ignore", "ignore", "pipe"],
    signal,
  });
  const isTooLarge = (): boolean =>
    globSync("objects/pack/*", { cwd: join(repository, ".git"), absolute: true })
      .map((path) => disk.stat(path)?.size ?? 0)
      .reduce((sum, size) => sum + size, 0) > limits.fetchedBytes;

  return new Promise<string | undefined>((settle, fail) => {
    let said = "";
    const stop = (): void => {
      child.kill();
      child.stderr.destroy();
    };
    const watch = setInterval(() => isTooLarge() && stop(), 200);
    child.stderr.on("data", (chunk: Buffer) => {
      if (said.length < 10_000) said += chunk.toString();
    });
    child.on("error", fail).on("close", (code) => {
      clearInterval(watch);
      if (!child.killed && !isTooLarge()) return settle(code === 0 ? undefined : said);
      const message = `The commit is over the limit of ${inMebibytes(limits.fetchedBytes)}.`;
      fail(new GitError(message, 'Pull its documents by "url", or from a smaller repository.'));
    });
  });
}

const fetchHelps: readonly (readonly [said: RegExp, help: string])[] = [
  [/couldn't find remote ref/, 'Check "ref". It is a branch, a tag or a whole commit hash.'],
  [
    /returned error: 30\d/,
    'The server redirects, which is not followed. Write the address that it leads to, often one that ends in ".git".',
  ],
  [
    /does not appear to be a git repository/,
    'Name the top of the repository in "git", and its folders in "files".',
  ],
];

function refuseFetch(said: string, { address, ref }: Wanted): never {
  const lines = withoutSecrets(said, address).split(/[\r\n]+/);
  // The first line is often that of ssh or of the server, and tells more than git's own.
  const cause = (lines.find((line) => !/^(warning|hint):|^\s*$/i.test(line)) ?? "it was stopped")
    .replace(/^(fatal|error): /, "")
    .replace(/\.$/, "")
    .slice(0, 300);
  const help =
    fetchHelps.find(([words]) => words.test(said))?.[1] ??
    'Check that "git ls-remote" works with this address, outside of any repository.';
  const source = `${JSON.stringify(ref)} from ${withoutCredentials(address)}`;
  return refuse(`git cannot fetch ${source}: ${cause}.`, help);
}

/** A server can repeat a secret outside of any address. */
function withoutSecrets(said: string, address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const token = url?.password || (url?.protocol.startsWith("http") ? url.username : "");
  const secrets = [token, percentDecode(token), ...(url?.searchParams.values() ?? [])];
  return secrets
    .filter(Boolean)
    .reduce((text, secret) => text.replaceAll(secret, "***"), withoutCredentials(said));
}

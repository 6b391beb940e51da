import { isAbsolute, normalize } from "pathe";
import { childPointer } from "../../../templates/runtime/pointer.js";
import { withoutCredentials } from "../credentials.js";
import type { Diagnostic, Locatable } from "../diagnostics/diagnostic.js";
import { isExclusion } from "../host.js";

export interface GitUpstream {
  readonly git: string;
  /** A branch, a tag or a whole commit hash. The default is the repository's `HEAD`. */
  readonly ref?: string;
  /** Paths, folders and globs from the top of the repository. A leading `!` excludes. */
  readonly files: readonly string[];
  /** The path of the owner's config, if it is not in a folder above the files. */
  readonly config?: string;
  readonly into: string;
}

export interface UrlUpstream {
  readonly url: string;
  readonly into: string;
}

/** Someone else's contracts, which `pull` copies into the project. */
export type Upstream = GitUpstream | UrlUpstream;

export function isGit(upstream: Upstream): upstream is GitUpstream {
  return (upstream as Partial<GitUpstream>).git !== undefined;
}

/** Where an upstream is, as the lock and messages give it. */
export function addressOf(upstream: Upstream): string {
  return withoutCredentials(isGit(upstream) ? upstream.git : upstream.url);
}

/** Whether a path stays below the folder that it starts from, and out of git's own folder, on every system. */
export function isPlainPath(path: string): boolean {
  const isSpecial = (name: string): boolean =>
    /^(?:\.git|git~\d+)?[. ]*$/i.test(name.replace(/\p{Default_Ignorable_Code_Point}/gu, ""));
  return !/[\\:\p{Cc}]/u.test(path) && !path.split("/").some(isSpecial);
}

/** An upstream's `into`, as the lock gives it. */
export function folderOf({ into }: Upstream): string {
  return normalize(into).replace(/\/$/, "");
}

type Fault = readonly [key: string, problem: string, help: string];

/** What is wrong with upstreams whose keys have the right types. No message quotes an address. */
export function upstreamDiagnostics(
  upstreams: Readonly<Record<string, Upstream>>,
  file: Locatable | undefined,
): Diagnostic[] {
  return Object.entries(upstreams).flatMap(([name, upstream]) =>
    faultsOf(upstream).map(([key, problem, help]) => ({
      severity: "error",
      code: "config",
      message: `The upstream ${JSON.stringify(name)} ${problem}.`,
      help,
      ...file?.locate(childPointer("/upstreams", name) + key),
    })),
  );
}

function faultsOf(upstream: Upstream): Fault[] {
  const faults = isGit(upstream) ? gitFaults(upstream) : urlFaults(upstream);
  const help = 'Name one such as "schemas/acme".';
  if (!isPlainPath(folderOf(upstream)))
    faults.push(["/into", `has an "into" that is no folder below the config's`, help]);
  return faults;
}

function gitFaults(upstream: GitUpstream): Fault[] {
  const { git, ref, files = [], config } = upstream;
  const faults: Fault[] = [];
  if ((upstream as Partial<UrlUpstream>).url !== undefined)
    faults.push(["/url", 'has both "git" and "url"', "Keep one of them."]);
  // The transports "ext" and "fd" run a command or take over a stream.
  if (/^\s*(?:-|(?:ext|fd)::)|\p{Cc}/iu.test(git)) {
    const help = "Give the URL or the path that you would clone.";
    faults.push(["/git", 'has a "git" that is no address of a repository', help]);
  }
  if (ref !== undefined && /^[-+]|[\s\p{Cc}:^~?*[\\]|\.\.|@\{/u.test(ref)) {
    const help = "Give a branch, a tag or a whole commit hash.";
    faults.push(["/ref", `has the "ref" ${JSON.stringify(ref)}, which is no name of one`, help]);
  }
  if (files.every(isExclusion))
    faults.push(["/files", 'names no "files"', 'Add some, as in "files": ["schemas/*.json"].']);
  const paths = files.map((path, index) => [`/files/${index}`, path.replace(/^!/, "")] as const);
  for (const [key, path] of [...paths, ["/config", config ?? ""] as const]) {
    if (!isAbsolute(path) && !path.split(/[/\\]/).includes("..")) continue;
    const help = 'Write paths from the top of the repository, without "..".';
    faults.push([key, `names ${JSON.stringify(path)}, which is outside its repository`, help]);
  }
  return faults;
}

function urlFaults(upstream: UrlUpstream): Fault[] {
  const url: string | undefined = upstream.url;
  if (url === undefined)
    return [["", 'has neither "git" nor "url"', "Name a repository, or one document."]];
  const faults = Object.entries(upstream)
    .filter(([key, value]) => key !== "url" && key !== "into" && value !== undefined)
    .map(([key]): Fault => {
      const help = 'A "url" names one document. Remove this, or write "git" for a repository.';
      return [`/${key}`, `has a "url", which takes no "${key}"`, help];
    });
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    const help = 'Start it with "https://" or "http://", and percent-encode any password in it.';
    faults.push(["/url", 'has a "url" that is no web address', help]);
  }
  return faults;
}

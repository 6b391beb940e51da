import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { resolve } from "pathe";

/** A refusal that the user can act on. */
export class GitError extends Error {
  readonly help: string;

  constructor(message: string, help: string) {
    super(message);
    this.help = help;
  }
}

/** The top folder of the repository that holds a folder. */
export function repositoryOf(folder: string): string {
  const help = 'Run it inside a repository, or compare two folders with "diff OLD NEW".';
  return git(folder, ["rev-parse", "--show-toplevel"], { help }).replace(/\n$/, "");
}

export function commitOf(repository: string, ref: string): string {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  return git(repository, args, {
    message: `${JSON.stringify(ref)} is not a commit, branch or tag of this repository.`,
    help: 'Check the name. A shallow clone, as CI makes, needs a "git fetch" of it first.',
  }).trim();
}

/** The ignored files in these folders of the work tree, a wholly ignored folder as one path. */
export function ignoredPaths(repository: string, folders: readonly string[]): string[] {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const help = 'Check that "git status" works here.';
  return git(repository, ["--literal-pathspecs", ...args, "--", ...folders], { help })
    .split("\0")
    .filter(Boolean)
    .map((path) => resolve(repository, path));
}

/** Whether the work tree is on a file system that ignores the case of names. */
export function ignoresCase(repository: string): boolean {
  const args = ["config", "--type=bool", "--default=false", "core.ignoreCase"];
  return git(repository, args, { help: "Check the repository's config." }).trim() === "true";
}

export interface TreeEntry {
  readonly kind: "file" | "folder" | "link" | "submodule";
  readonly object: string;
  /** From the top of the repository. */
  readonly path: string;
  /** 0 unless sizes were asked for. */
  readonly size: number;
}

const kindsByMode: Readonly<Record<string, TreeEntry["kind"]>> = {
  "040000": "folder",
  "120000": "link",
  "160000": "submodule",
};
const fetchHelp = 'Fetch the commit with "git fetch", in its submodules too.';

/**
 * All that a commit holds, each folder ahead of its content. With `mostBytes`, for a commit that is
 * not trusted, the listing may be no longer than that, and it has the sizes.
 */
export function listTree(repository: string, commit: string, mostBytes?: number): TreeEntry[] {
  const args = ["ls-tree", "-r", "-t", "-z", "--full-tree", ...(mostBytes ? ["-l"] : []), commit];
  return git(repository, args, { help: fetchHelp, mostBytes })
    .split("\0")
    .filter(Boolean)
    .map((line) => {
      const tab = line.indexOf("\t");
      const [mode = "", , object = "", size] = line.slice(0, tab).split(/ +/);
      const kind = kindsByMode[mode] ?? "file";
      return { kind, object, path: line.slice(tab + 1), size: Number(size) || 0 };
    });
}

/**
 * The content of files or links, from one process. A file comes as a checkout would write it: with
 * its line ends converted, and through its filter, such as Git LFS. Without a `commit` it
 * comes as it is stored.
 */
export function readBlobs(
  repository: string,
  commit: string | undefined,
  entries: readonly TreeEntry[],
): Buffer[] {
  // The size in git's own header is that before the filter, so a marker separates the blobs.
  const marker = randomUUID();
  const areRaw = commit === undefined || entries.every(({ kind }) => kind === "link");
  // The path only chooses the filter, so one that would break the line need not be exact.
  const lines = entries.map(({ object, path }) =>
    areRaw ? `${object}\n` : `${object} ${path.replaceAll("\n", "?")}\n`,
  );
  const output = gitBytes(
    repository,
    ["cat-file", `--batch=${marker}`, ...(areRaw ? [] : ["--filters"])],
    {
      // Git before 2.41 ignores this, and takes the work tree's .gitattributes.
      env: commit === undefined ? {} : { GIT_ATTR_SOURCE: commit },
      input: lines.join(""),
      help: fetchHelp,
    },
  );
  const blobs: Buffer[] = [];
  for (let start = output.indexOf(marker); start >= 0; ) {
    const next = output.indexOf(marker, start + 1);
    // A line feed follows both the marker and the content.
    blobs.push(output.subarray(start + marker.length + 1, (next < 0 ? output.length : next) - 1));
    start = next;
  }
  if (blobs.length < entries.length)
    throw new GitError("This clone lacks some files of the commit.", fetchHelp);
  return blobs;
}

interface Call {
  readonly env?: Readonly<Record<string, string>>;
  readonly input?: string;
  /** What to say on failure, in place of git's own words. */
  readonly message?: string;
  readonly help: string;
  readonly mostBytes?: number | undefined;
}

export function git(cwd: string, args: readonly string[], call: Call): string {
  return gitBytes(cwd, args, call).toString();
}

function gitBytes(
  cwd: string,
  args: readonly string[],
  { env, input, message, help, mostBytes = Infinity }: Call,
): Buffer {
  try {
    return execFileSync("git", ["-c", "core.fsmonitor=false", ...args], {
      cwd,
      env: { ...gitEnvironment(), ...env },
      input: input ?? "",
      stdio: "pipe",
      maxBuffer: mostBytes,
    });
  } catch (error) {
    const { code, stderr } = error as NodeJS.ErrnoException & { stderr?: Buffer };
    if (code === "ENOENT")
      throw new GitError("This needs git, which was not found.", "Put git on the PATH.");
    if (code === "ENOBUFS")
      throw new GitError("The commit has too many paths.", "Use a smaller repository.");
    const said = String(stderr ?? "")
      .trim()
      .split("\n")[0]
      ?.replace(/^fatal: /, "");
    throw new GitError(message ?? `git cannot read the commit: ${said}.`, help);
  }
}

/** A hook is given variables under which git takes any folder or submodule for the hook's repository. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  const ofHook = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR)$/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !ofHook.test(name)));
}

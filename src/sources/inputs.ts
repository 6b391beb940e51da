import { dirname, join, relative, resolve } from "pathe";
import picomatch from "picomatch/posix.js";
import type { Config } from "../base/config/config.js";
import type { Report } from "../base/diagnostics/diagnostic.js";
import type { Host } from "../base/host.js";
import { isExclusion } from "../base/host.js";
import { compareText } from "../base/json.js";

export interface InputFile {
  /** Absolute. */
  readonly path: string;
  /** The folder below which the module's path mirrors the file's. */
  readonly base: string;
  /** Whether the file was named by itself rather than through a folder or a glob. */
  readonly listed: boolean;
}

const sourceExtension = /\.(json|ya?ml|ts)$/i;
const configFile = /(^|\/)schemawright\.(config|lock)\.json$/;

/** The files that `inputs` select, in an order that no file system decides. */
export function findInputs(
  { root, inputs, out, host }: Pick<Config, "root" | "inputs" | "out" | "host">,
  report: Report,
): InputFile[] {
  const excluded = new Set(
    inputs
      .filter(isExclusion)
      .flatMap((input) => filesOf(root, input.slice(1), host).map((file) => file.path)),
  );
  const output = join(resolve(root, out), "/");
  const found = new Map<string, InputFile>();
  for (const input of inputs.filter((input) => !isExclusion(input))) {
    const files = filesOf(root, input, host).filter(
      ({ path, base, listed }) =>
        listed || join(base, "/").startsWith(output) || !path.startsWith(output),
    );
    if (join(resolve(root, input), "/") === output) {
      const message = `${JSON.stringify(input)} is both an input and the output folder.`;
      report({
        severity: "error",
        code: "config",
        message,
        help: 'Choose another "out", such as a folder inside it.',
      });
    } else if (files.length === 0) {
      report({
        severity: "error",
        code: "no-input",
        message: `The input ${JSON.stringify(input)} matches no .json, .yaml, .yml or .ts file.`,
        help: 'Put schemas there, name another folder, or run "schemawright init" for an example.',
      });
    }
    for (const file of files) {
      if (!excluded.has(file.path) && !found.has(file.path)) found.set(file.path, file);
    }
  }
  return [...found.values()].sort((left, right) =>
    compareText(relative(root, left.path), relative(root, right.path)),
  );
}

/** The folder or file that an input starts from: itself, or a glob's fixed prefix. */
export function inputBase(root: string, input: string, host: Host): string {
  return splitInput(root, input, host).base;
}

function splitInput(root: string, input: string, host: Host): { base: string; glob?: string } {
  const whole = resolve(root, input);
  const segments = input.split("/");
  const dynamic = segments.findIndex((segment) => segment !== "" && isGlob(segment));
  if (dynamic < 0 || host.stat(whole)) return { base: whole };
  const base = resolve(
    root,
    segments
      .slice(0, dynamic)
      .join("/")
      .replace(/\\([()[\]{}])/g, "$1"),
  );
  return { base, glob: segments.slice(dynamic).join("/") };
}

function filesOf(root: string, input: string, host: Host): InputFile[] {
  return filesMatching(root, input, host, (path) => sourceExtension.test(path));
}

/** A file by itself, or those of a folder or a glob that are of the wanted kind. */
export function filesMatching(
  root: string,
  input: string,
  host: Host,
  isWanted: (path: string) => boolean,
): InputFile[] {
  const { base, glob } = splitInput(root, input, host);
  const stats = host.stat(base);
  if (!stats) return [];
  if (stats.kind === "file") return glob ? [] : [{ path: base, base: dirname(base), listed: true }];
  const ignore = glob?.includes("node_modules") ? [] : ["**/node_modules/**"];
  return host
    .glob(base, glob ?? "**/*", { ignore })
    .filter((path) => isWanted(path) && !configFile.test(path))
    .map((path) => ({ path: resolve(base, path), base, listed: false }));
}

function isGlob(segment: string): boolean {
  const { isGlob, negated } = picomatch.scan(segment);
  return isGlob || negated;
}

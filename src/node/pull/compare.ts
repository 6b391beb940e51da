import { join, relative, resolve } from "pathe";
import type { Config } from "../../base/config/config.js";
import { type Diagnostic, hasErrors } from "../../base/diagnostics/diagnostic.js";
import type { Host } from "../../base/host.js";
import { memoryHost } from "../../base/memory-host.js";
import { compile } from "../../schema/compile.js";
import { findInputs } from "../../sources/inputs.js";
import { isTypeScript } from "../../sources/reader.js";
import { pulledFiles } from "../../sources/upstreams/pulled-files.js";
import { noteUnmetAssumptions } from "../../targets/assumptions.js";
import { compareSides, type Side } from "../../tools/diff/compare.js";
import type { DiffReport } from "../../tools/diff/report.js";
import { pathsOf, type Snapshot, type State } from "./snapshot.js";

export interface Comparison {
  /** Undefined unless both versions compile. */
  readonly report: DiffReport | undefined;
  readonly didCompile: boolean;
  /** Those of the new version. */
  readonly errors: readonly Diagnostic[];
  /** Where the owner's settings for the new version are not the user's. */
  readonly notes: readonly Diagnostic[];
}

/**
 * Compiles an upstream's new files as `gen` will, but without the user's own schemas, which a
 * breaking change may break. Compares them with the old ones, if those can be had.
 */
export async function compareUpstream(
  name: string,
  before: State | undefined,
  after: State,
  config: Config,
  cwd: string,
): Promise<Comparison> {
  const label = (source: string): string => relative(cwd, resolve(config.root, source));
  const commit = before?.get(name)?.pin.commit?.slice(0, 7) ?? "old";
  const attempt = async (each: Config) => ({
    old:
      before &&
      (await compileState(name, before, after, each, (source) => `${commit}:${label(source)}`)),
    next: await compileState(name, after, before, each, label),
  });
  const { select, ...whole } = config;
  let { old, next } = await attempt(whole);
  // A fault may lie in a part of the document that the user's `select` leaves out.
  if (select && (!next.side || (old && !old.side))) {
    const selected = await attempt(config);
    if (selected.next.side) ({ old, next } = selected);
  }
  const report = old?.side && next.side && compareSides(old.side, next.side);
  return { report, didCompile: old?.side !== undefined, errors: next.errors, notes: next.notes };
}

/** These bear on the user's config or on the files that `gen` writes, and are for `gen` to give. */
const ignoredCodes = ["config", "name-clash", "module-clash", "no-input"];

async function compileState(
  name: string,
  state: State,
  other: State | undefined,
  own: Config,
  label: Side["label"],
): Promise<{ side: Side | undefined; errors: Diagnostic[]; notes: Diagnostic[] }> {
  const { root } = own;
  const { pin } = state.get(name) as Snapshot;
  const pins = new Map([...state].map(([key, each]) => [key, each.pin]));
  const filesOf = (each: State | undefined): string[] =>
    [...(each?.values() ?? [])].flatMap((it) => pathsOf(it.pin)).map((path) => join(root, path));
  const gone = new Set(filesOf(other));
  for (const path of filesOf(state)) gone.delete(path);
  // The only input is the folder, which holds the upstream's files and no others.
  const host: Host = { ...hostWith(state, gone, own), glob: () => Object.keys(pin.files) };
  const otherInputs = findInputs(own, () => {})
    .map(({ path }) => path)
    .filter((path) => !isTypeScript(path) && !gone.has(path));
  const config: Config = {
    ...own,
    host,
    inputs: [pin.into],
    otherInputs,
    recipes: {},
    // An overlay may itself be pulled, and by the other version alone.
    overlays: own.overlays.filter((path) => !gone.has(resolve(root, path))),
    isPartial: true,
    pulled: pulledFiles({ pins }, { ...own, host }),
  };
  const { model: project, diagnostics } = await compile(config);
  const notes: Diagnostic[] = [];
  if (project) noteUnmetAssumptions(project, config, (note) => notes.push(note));
  const errors = diagnostics.filter(
    ({ severity, code }) => severity === "error" && !ignoredCodes.includes(code),
  );
  return { side: project && !hasErrors(errors) ? { project, label } : undefined, errors, notes };
}

function hostWith(state: State, gone: ReadonlySet<string>, { root, host }: Config): Host {
  const files = [...state.values()].flatMap(({ pin, contents }) =>
    [...contents].map(([path, content]) => [join(pin.into, path), content] as const),
  );
  const memory = memoryHost(root, new Map(files), host.packages);
  const holderOf = (path: string): Host => (memory.stat(path) || gone.has(path) ? memory : host);
  return {
    ...host,
    stat: (path) => holderOf(path).stat(path),
    read: (path) => holderOf(path).read(path),
    realPath: (path) => holderOf(path).realPath(path),
  };
}

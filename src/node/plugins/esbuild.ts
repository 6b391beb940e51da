import { resolve } from "node:path";
import type { PartialMessage, Plugin, PluginBuild } from "esbuild";
import { globSync } from "tinyglobby";
import { createUnplugin } from "unplugin";
import { type Diagnostic, hasErrors } from "../../base/diagnostics/diagnostic.js";
import { printable } from "../../base/diagnostics/format.js";
import { isWithin } from "../../base/host.js";
import type { Regenerator, Run } from "../watch/regenerator.js";
import { name, regeneratorFor, settledRun } from "./bridge.js";
import { followLateSaves } from "./esbuild-late-saves.js";
import type { PluginOptions } from "./options.js";

export type { PluginOptions };

/** Generates before each build, and has a context's `watch()` follow the schemas. */
const schemawright: (options?: PluginOptions) => Plugin = createUnplugin<
  PluginOptions | undefined,
  false
>((options) => {
  const regenerator = regeneratorFor(options);
  return { name, esbuild: { setup: (build) => setUp(regenerator, build) } };
}).esbuild;

export default schemawright;

function setUp(regenerator: Regenerator, build: PluginBuild): void {
  let unannounced: Run | undefined;
  const trigger = followLateSaves(regenerator, build);
  build.onStart(async () => {
    unannounced = await settledRun(regenerator);
    const { outcome } = unannounced;
    const messages = (severity: Diagnostic["severity"]): PartialMessage[] =>
      outcome.diagnostics.filter((each) => each.severity === severity).map(messageOf);
    // esbuild has no level below a warning for plugins, and a warning never fails its build.
    return { errors: messages("error"), warnings: [...messages("note"), ...messages("warning")] };
  });

  const announce = () => {
    const sources = unannounced?.sources;
    unannounced = undefined;
    if (!sources) return undefined;
    return { watchFiles: [...sources.files, trigger], watchDirs: sources.folders.flatMap(tree) };
  };
  // Only these two hooks can name files to watch. With no contents, this leaves the module to others.
  build.onLoad({ filter: /^/ }, announce);
  // A build may never get there: an earlier plugin loads every module, or a generated one is missing.
  // This hook must then give a path too, or esbuild warns.
  let isResolving = false;
  build.onResolve({ filter: /^/ }, async ({ path, ...request }) => {
    if (!unannounced || isResolving) return undefined;
    // esbuild applies no tsconfig to a module that a plugin resolves. That is harmless only for
    // generated code, or in a build that fails anyway.
    const isHarmless =
      isInOutput(unannounced, request.importer) || hasErrors(unannounced.outcome.diagnostics);
    if (!isHarmless && !isInOutput(unannounced, resolve(request.resolveDir, path)))
      return undefined;
    isResolving = true;
    const found = await build.resolve(path, request).finally(() => {
      isResolving = false;
    });
    const isMissing = found.path === "";
    if (!isHarmless && !isMissing) return undefined;
    return { ...found, ...announce(), external: found.external || isMissing };
  });
}

function isInOutput({ config }: Run, path: string): boolean {
  return config !== undefined && path !== "" && isWithin(resolve(config.root, config.out), path);
}

/** esbuild does not look into a watched folder's subfolders. */
function tree(cwd: string): string[] {
  const below = globSync("**", { cwd, onlyDirectories: true, ignore: ["**/node_modules/**"] });
  return [cwd, ...below.map((path) => resolve(cwd, path))];
}

function messageOf(diagnostic: Diagnostic): PartialMessage {
  const { code, message, help, file, line = 1, column = 1, excerpt = "" } = diagnostic;
  const lineText = printable(excerpt);
  // esbuild counts columns from 0, in bytes.
  const bytes = Buffer.byteLength(lineText.slice(0, column - 1));
  return {
    id: code,
    text: printable(message),
    location: file === undefined ? null : { file, line, column: bytes, lineText },
    notes: help === undefined ? [] : [{ text: printable(help) }],
  };
}

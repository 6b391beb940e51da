// Only `onLoad` and `onResolve` can name files for esbuild to watch, and the first plugin to answer
// either one hides the module from the rest. So we answer only where that changes no result.
import { resolve } from "node:path";
import type { OnLoadResult, PluginBuild, ResolveResult } from "esbuild";
import { globSync } from "tinyglobby";
import { hasErrors } from "../../base/diagnostics/diagnostic.js";
import { isWithin } from "../../base/host.js";
import { hasOurHeader } from "../../targets/templates/notice.js";
import { readOutputFile } from "../output/previous-output.js";
import type { Regenerator, Run } from "../watch/regenerator.js";
import { name } from "./bridge.js";
import { followLateSaves } from "./esbuild-late-saves.js";
import { watchAloneIf } from "./esbuild-watch-alone.js";

/** Gives a function that takes each build's run, and has that run's sources watched. */
export function watchThrough(regenerator: Regenerator, build: PluginBuild): (run: Run) => void {
  const trigger = followLateSaves(regenerator, build);
  let unannounced: Run | undefined;
  const announce = (): Pick<OnLoadResult, "watchFiles" | "watchDirs"> | undefined => {
    const sources = unannounced?.sources;
    unannounced = undefined;
    if (!sources) return undefined;
    return { watchFiles: [...sources.files, trigger], watchDirs: sources.folders.flatMap(tree) };
  };

  if (build.initialOptions.plugins?.at(-1)?.name === name) build.onLoad({ filter: /^/ }, announce);

  let isResolving = false;
  build.onResolve({ filter: /^/ }, async ({ path, ...request }) => {
    // With plugin data, this may be another plugin's call of `resolve`, which ignores `watchFiles`.
    if (!unannounced || isResolving || request.pluginData !== undefined) return undefined;
    const hasFailed = hasErrors(unannounced.outcome.diagnostics);
    if (!hasFailed && !isInOutput(unannounced, request.importer)) return undefined;
    isResolving = true;
    const found = await build.resolve(path, request).finally(() => {
      isResolving = false;
    });
    if (!hasFailed && !needsNoTsconfig(found)) return undefined;
    // Without a path or `external`, esbuild warns.
    return { ...found, ...announce(), external: found.external || found.path === "" };
  });

  watchAloneIf(() => unannounced, regenerator, build);
  return (run) => {
    unannounced = run;
  };
}

function isInOutput({ config }: Run, path: string): boolean {
  return config !== undefined && path !== "" && isWithin(resolve(config.root, config.out), path);
}

/**
 * esbuild ignores the tsconfig for a module that a plugin resolves. In generated code, that changes
 * only how a class is compiled.
 */
function needsNoTsconfig({ namespace, path }: ResolveResult): boolean {
  const text = namespace === "file" ? readOutputFile(path) : undefined;
  return text !== undefined && hasOurHeader(text) && !/\bclass \w/.test(text);
}

/** esbuild does not look into a watched folder's subfolders. */
function tree(cwd: string): string[] {
  const below = globSync("**", { cwd, onlyDirectories: true, ignore: ["**/node_modules/**"] });
  return [cwd, ...below.map((path) => resolve(cwd, path))];
}

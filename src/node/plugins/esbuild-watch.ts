// Only `onLoad` and `onResolve` can name files for esbuild to watch, and the first plugin to answer
// either one hides the module from the rest. So we answer only where that changes no result.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { OnLoadResult, PluginBuild, ResolveResult } from "esbuild";
import { globSync } from "tinyglobby";
import { hasErrors } from "../../base/diagnostics/diagnostic.js";
import { isFile, isWithin } from "../../base/host.js";
import { hasOurHeader } from "../../targets/templates/notice.js";
import { disk } from "../disk.js";
import type { Regenerator, Run } from "../watch/regenerator.js";
import { type Watch, watchSources } from "../watch/watch.js";
import { name, reportOf } from "./bridge.js";
import { followLateSaves } from "./esbuild-late-saves.js";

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
    if (!unannounced || isResolving) return undefined;
    const hasFailed = hasErrors(unannounced.outcome.diagnostics);
    if (!hasFailed && !isInOutput(unannounced, resolve(request.resolveDir, path))) return undefined;
    isResolving = true;
    const found = await build.resolve(path, request).finally(() => {
      isResolving = false;
    });
    const isMissing = found.path === "";
    // esbuild applies no tsconfig to a module that a plugin resolves.
    const needsTsconfig = request.kind === "entry-point" || !isGenerated(found);
    if (!hasFailed && !isMissing && needsTsconfig) return undefined;
    // Without a path or `external`, esbuild warns.
    return { ...found, ...announce(), external: found.external || isMissing };
  });

  watchAloneIf(() => unannounced, regenerator, build);
  return (run) => {
    unannounced = run;
  };
}

/** A bundle that imports only types may give no chance to answer. It needs no rebuild either. */
function watchAloneIf(
  unannounced: () => Run | undefined,
  regenerator: Regenerator,
  build: PluginBuild,
): void {
  // esbuild 0.16 lacks this hook, and a watcher that is never closed would keep the process alive.
  if (!build.onDispose) return;
  let watch: Watch | undefined;
  const close = async (): Promise<void> => {
    await watch?.close();
    watch = undefined;
  };
  const print = (report: unknown): void => {
    if (report && build.initialOptions.logLevel !== "silent") console.error(`[${name}]`, report);
  };
  build.onDispose(close);
  build.onEnd(async () => {
    if (!unannounced()) return close();
    watch ??= await watchSources(regenerator, {
      onRun(run) {
        if (run !== unannounced()) print(reportOf(run, "error") ?? reportOf(run, "warning"));
      },
      onError: print,
    });
  });
}

function isInOutput({ config }: Run, path: string): boolean {
  return config !== undefined && isWithin(resolve(config.root, config.out), path);
}

function isGenerated({ namespace, path }: ResolveResult): boolean {
  return namespace === "file" && isFile(disk, path) && hasOurHeader(readFileSync(path, "utf8"));
}

/** esbuild does not look into a watched folder's subfolders. */
function tree(cwd: string): string[] {
  const below = globSync("**", { cwd, onlyDirectories: true, ignore: ["**/node_modules/**"] });
  return [cwd, ...below.map((path) => resolve(cwd, path))];
}

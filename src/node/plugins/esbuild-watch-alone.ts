import type { PluginBuild } from "esbuild";
import type { Regenerator, Run } from "../watch/regenerator.js";
import { type Watch, watchSources } from "../watch/watch.js";
import { name, reportOf } from "./bridge.js";

/** esbuild does not say whether it is watching. So we wait this long for a single build to end. */
const graceMilliseconds = 500;

/** Watches the sources with our own watcher, after a build in which esbuild was not told of them. */
export function watchAloneIf(
  unwatchedRun: () => Run | undefined,
  regenerator: Regenerator,
  build: PluginBuild,
): void {
  // esbuild 0.16 lacks this hook, and a watcher that is never closed would keep the process alive.
  if (!build.onDispose) return;
  const print = (report: unknown): void => {
    if (report && build.initialOptions.logLevel !== "silent") console.error(`[${name}]`, report);
  };
  const onRun = (run: Run): void => {
    if (run !== unwatchedRun()) print(reportOf(run, "error") ?? reportOf(run, "warning"));
  };
  let timer: NodeJS.Timeout | undefined;
  let watch: Promise<Watch> | undefined;
  const start = (): void => {
    watch ??= watchSources(regenerator, { onRun, onError: print });
    watch.catch(print);
  };
  const stop = (): void => {
    clearTimeout(timer);
    watch?.then((started) => started.close()).catch(print);
    watch = undefined;
  };
  build.onDispose(stop);
  build.onEnd(() => {
    if (!unwatchedRun()) return stop();
    clearTimeout(timer);
    timer = setTimeout(start, graceMilliseconds).unref();
  });
}

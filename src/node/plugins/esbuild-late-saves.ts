import { randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { PluginBuild } from "esbuild";
import type { Regenerator, Run } from "../watch/regenerator.js";

/**
 * esbuild records a watched file only after we have read it, so it never sees a save in between.
 * Nor can a plugin ask for a build. So this gives the path of one more file to watch, and creates
 * that file when a build turns out to be stale.
 */
export function followLateSaves(
  regenerator: Regenerator,
  build: PluginBuild,
  runAtStart: () => Run | undefined,
): string {
  const trigger = join(tmpdir(), `schemawright-rebuild-${randomUUID()}`);
  const reset = (): void => rmSync(trigger, { force: true });
  build.onStart(reset);
  build.onDispose(reset);
  build.onEnd(async () => {
    const built = runAtStart();
    if (built && differs(built, await regenerator.refresh())) writeFileSync(trigger, "");
  });
  return trigger;
}

/** Another plugin may write the same schema again in each build, which must not start the next. */
function differs(built: Run, latest: Run): boolean {
  if (latest === built) return false;
  const findings = ({ outcome, sources }: Run): unknown => [outcome.diagnostics, sources];
  return latest.outcome.isTouched || !isDeepStrictEqual(findings(built), findings(latest));
}

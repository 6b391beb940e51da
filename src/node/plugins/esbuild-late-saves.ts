import { randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { PartialMessage, PluginBuild } from "esbuild";
import type { Regenerator } from "../watch/regenerator.js";

/**
 * esbuild records a watched file only after we have read it, so it never sees a save in between.
 * A plugin cannot ask for a build. So this gives the path of one more file to watch, and creates
 * that file when a build turns out to be stale.
 */
export function followLateSaves(regenerator: Regenerator, build: PluginBuild): string {
  const trigger = join(tmpdir(), `schemawright-rebuild-${randomUUID()}`);
  let exists = false;
  let wasTriggered = false;
  const remove = (): void => {
    if (exists) rmSync(trigger, { force: true });
    exists = false;
  };
  build.onStart(() => {
    wasTriggered = exists;
    remove();
  });
  // esbuild 0.16 lacks this hook.
  build.onDispose?.(remove);
  build.onEnd(() => {
    if (!regenerator.hasLateSave()) return undefined;
    // Never twice in a row, since another plugin may write a schema in each build.
    exists = !wasTriggered && create(trigger);
    return exists ? undefined : { warnings: [mayBeStale] };
  });
  return trigger;
}

const mayBeStale: PartialMessage = {
  text: "A schema was saved during the build, which may lack the change.",
  notes: [{ text: "If no other build follows, save it again." }],
};

function create(path: string): boolean {
  try {
    writeFileSync(path, "");
    return true;
  } catch {
    return false;
  }
}

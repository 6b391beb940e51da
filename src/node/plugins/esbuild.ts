import type { PartialMessage, Plugin, PluginBuild } from "esbuild";
import { createUnplugin } from "unplugin";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { printable } from "../../base/diagnostics/format.js";
import type { Regenerator } from "../watch/regenerator.js";
import { name, regeneratorFor, settledRun } from "./bridge.js";
import { watchThrough } from "./esbuild-watch.js";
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
  const watchSourcesOf = watchThrough(regenerator, build);
  build.onStart(async () => {
    const run = await settledRun(regenerator);
    watchSourcesOf(run);
    const messages = (severity: Diagnostic["severity"]): PartialMessage[] =>
      run.outcome.diagnostics.filter((each) => each.severity === severity).map(messageOf);
    // esbuild has no level below a warning for plugins, and a warning never fails its build.
    return { errors: messages("error"), warnings: [...messages("note"), ...messages("warning")] };
  });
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

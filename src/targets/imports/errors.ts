import { relative } from "pathe";
import { childPointer } from "../../../templates/runtime/pointer.js";
import type { Config } from "../../base/config/config.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { realPathOf } from "../../base/host.js";
import { type ImportedOutput, importError } from "../../schema/imports/output.js";
import type { Definition } from "../../schema/model/schema.js";

/** An error about an output as a whole, placed at its line of `imports`. */
export function outputError(
  { key }: ImportedOutput,
  { file }: Config,
  message: string,
  help: string,
): Diagnostic {
  return { ...importError(message, help), ...file?.locate(childPointer("/imports", key)) };
}

/** How messages name the folder in which to run the owner's `gen`. */
export function ownerFolder(output: ImportedOutput, { root }: Config): string {
  return JSON.stringify(relative(root, output.config.root) || ".");
}

export function staleError(output: ImportedOutput, config: Config, why: string): Diagnostic {
  const message = `The output ${JSON.stringify(output.name)} is stale: ${why}.`;
  const help = output.config.root.includes("/node_modules/")
    ? "Use the version of Schemawright that the package does, or ask its owner to publish it with fresh output and any lock."
    : `Run "schemawright gen" in ${ownerFolder(output, config)} first.`;
  return outputError(output, config, message, help);
}

/** A definition's place, as its owner's config would write it. */
export function placeFor({ document, pointer }: Definition, { config }: ImportedOutput): string {
  const source = relative(config.root, realPathOf(config.host, document.path));
  return pointer === "" ? source : `${source}#${pointer}`;
}

import { dirname, resolve } from "pathe";
import type { Config } from "../../base/config/config.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import { isList, memberOf } from "../../base/json.js";
import { percentDecode, resolveUri } from "../../base/uri.js";
import type { SourceDocument } from "../document.js";
import { mappedPath } from "../mapped-path.js";
import type { Reader } from "../reader.js";
import { applyOverlay } from "./actions.js";

/** Patches each overlay's target in the reader, so that every later read gives the patched document. */
export async function applyOverlays(
  config: Config,
  inputs: readonly string[],
  reader: Reader,
  report: Report,
): Promise<void> {
  for (const [index, written] of config.overlays.entries()) {
    const path = resolve(config.root, written);
    const { document: overlay, diagnostics } = reader.exists(path)
      ? await reader.read(path)
      : { document: undefined, diagnostics: [] };
    diagnostics.forEach(report);
    if (!isList(memberOf(overlay?.value, "actions")) || !overlay) {
      if (diagnostics.length > 0) continue;
      report({
        severity: "error",
        code: "overlay",
        message: `There is no overlay at ${JSON.stringify(written)}.`,
        help: 'Name a file that has "overlay", "extends" and a list of "actions".',
        ...config.file?.locate(`/overlays/${index}`),
      });
      continue;
    }
    const target = await targetOf(overlay, config, inputs, reader, report);
    if (target) reader.replace(target, applyOverlay(target, overlay, report));
  }
}

/** An overlay's `$self` is the base of a relative `extends`. */
function uriOf(address: string, overlay: SourceDocument): string {
  const self = memberOf(overlay.value, "$self");
  return (typeof self === "string" && resolveUri(address, self)) || address;
}

/** What `extends` names, or else the only API document among the inputs. */
export async function targetOf(
  overlay: SourceDocument,
  config: Config,
  inputs: readonly string[],
  reader: Reader,
  report: Report,
): Promise<SourceDocument | undefined> {
  const refuse = (message: string, help: string): undefined => {
    report({ severity: "error", code: "overlay", message, help, ...overlay.locate("/extends") });
  };
  const address = memberOf(overlay.value, "extends");
  const uri = typeof address === "string" ? uriOf(address, overlay) : undefined;
  const named =
    uri !== undefined &&
    (mappedPath(uri, config, reader) ??
      config.pulled?.from(uri)?.path ??
      resolve(dirname(overlay.path), percentDecode(String(address))));
  if (named && reader.exists(named)) {
    const { document, diagnostics } = await reader.read(named);
    if (!document) diagnostics.forEach(report);
    return document;
  }
  const documents: SourceDocument[] = [];
  for (const path of inputs) {
    const { document } = await reader.read(path);
    const isMeant = address === undefined || memberOf(document?.value, "$self") === uri;
    if (document?.outline.readApi && isMeant) documents.push(document);
  }
  if (documents.length === 1) return documents[0];
  // A command that names its own inputs may have left the document out.
  if (documents.length === 0 && config.isPartial) return undefined;
  return address === undefined
    ? refuse(
        `This overlay names no document, and the inputs hold ${documents.length} API documents.`,
        'Add "extends", with the path from this file to the document.',
      )
    : refuse(
        `There is no document at ${JSON.stringify(address)}.`,
        'Give its path from this file. For a URL, add an upstream with that "url", or map it to a folder in "refs".',
      );
}

import { basename, dirname, relative } from "pathe";
import { childPointer, pointerKeys } from "../../../templates/runtime/pointer.js";
import { didYouMean, nearest } from "../../base/diagnostics/suggest.js";
import { isPrimitive, memberOf, valueAt } from "../../base/json.js";
import { isAbsoluteUri } from "../../base/uri.js";
import { stemOf } from "../naming/module-paths.js";
import type { Resource } from "./location.js";
import type { Registry } from "./registry.js";

/** What to do about an address that names no schema. */
export function addressHelp(address: string, from: Resource, registry: Registry): string {
  const folder = dirname(from.document.source);
  const files = [...registry.resources.values()].map(({ document }) =>
    relative(folder, document.source),
  );
  const written = address.replace(/^\.\//, "");
  // A long shared ending, such as ".schema.json", would make any two short names look alike.
  const nameOf = (path: string): string => path.replace(/\.[^/]*$/, "");
  const alike = [...registry.writtenIds.keys(), ...files].filter(
    (each) => nearest(nameOf(written), [nameOf(each)]) !== undefined,
  );
  const match =
    nearest(written, alike) ?? files.find((file) => basename(file) === basename(written));
  const suggestion = match === undefined ? "" : `Did you mean ${JSON.stringify(match)}? `;
  if (!isAbsoluteUri(address) && !address.startsWith("/")) {
    return suggestion.trim() || 'Correct the path, or add the file with that "$id" to the inputs.';
  }
  const prefix = address.slice(0, address.lastIndexOf(address.includes("/") ? "/" : ":") + 1);
  const line = `"refs": { ${JSON.stringify(prefix)}: "path/to/folder" }`;
  const local = `add a local copy to the inputs, or ${line} to the config.`;
  return /^https?:\/\//i.test(address) && URL.canParse(address)
    ? `${suggestion}Add ${upstreamLine(new URL(address))} to the config, and run "schemawright pull". Or ${local}`
    : `${suggestion}Nothing is downloaded: ${local}`;
}

/** The folder is outside the usual inputs, so that only what is referred to gets compiled. */
function upstreamLine({ origin, hostname, pathname, search }: URL): string {
  const nameOf = (text: string): string => text.replace(/[^\w.-]+/g, "-").replace(/^[.-]+/, "");
  const name = nameOf(stemOf(basename(pathname))) || "remote";
  const url = JSON.stringify(origin + pathname + search);
  return `"upstreams": { "${name}": { "url": ${url}, "into": "vendor/${nameOf(hostname)}" } }`;
}

/** What to do about a pointer or an anchor that names nothing in its resource. */
export function fragmentHelp(fragment: string, resource: Resource): string {
  if (resource.document.outline.namesAt !== undefined && !fragment.startsWith("/")) {
    return 'Name an exported type, as in "task.ts#/$defs/Task".';
  }
  if (fragment === "" && resource.document.outline.readApi)
    return "An API document is not a schema. Point at one of the schemas in it.";
  if (!fragment.startsWith("/")) {
    return didYouMean(fragment, resource.anchors.keys()) ?? 'A pointer starts with "#/".';
  }
  let value = valueAt(resource.document.value, resource.pointer);
  let repaired = "";
  for (const key of pointerKeys(fragment)) {
    const keys = value === undefined || isPrimitive(value) ? [] : Object.keys(value);
    const otherSpelling = key === "$defs" ? "definitions" : key === "definitions" ? "$defs" : key;
    const match = [key, otherSpelling].find((each) => keys.includes(each)) ?? nearest(key, keys);
    if (match === undefined) {
      return `${resource.document.source} has no ${JSON.stringify(key)} at "#${repaired}".`;
    }
    value = memberOf(value, match);
    repaired = childPointer(repaired, match);
  }
  return repaired === fragment
    ? "The value there is not a schema."
    : `Did you mean ${JSON.stringify(`#${repaired}`)}?`;
}

import { basename, dirname, relative } from "pathe";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import { groupBy } from "../../base/group-by.js";
import type { SourceDocument } from "../../sources/document.js";
import type { InputFile } from "../../sources/inputs.js";
import { isMetaSchema } from "../../sources/json-schema/meta-schemas.js";

/**
 * Taken whether or not this run uses them, so that switching a target on moves no module. `go` is
 * not among them, since a released module may have that name, and no `.go` file can meet its own.
 */
const reserved = new Set([
  "index",
  "runtime",
  "fixtures",
  "external",
  "docs",
  "json-schema",
  "declarations",
  "python",
  "rust",
]);

/** A file's name or path without `.json`, `.schema.json` and the like. */
export function stemOf(path: string): string {
  return path.replace(/(?<=[^/])(\.schema|\.d(?=\.[cm]?ts$))?\.(json|ya?ml|[cm]?ts)$/i, "");
}

/**
 * Where each document's module goes below `out`, without an extension. Only a clash between two that
 * are `written` is an error. A document that `givesWay` gets a number instead.
 */
export function modulePaths(
  documents: readonly SourceDocument[],
  written: ReadonlySet<SourceDocument>,
  givesWay: (document: SourceDocument) => boolean,
  inputs: ReadonlyMap<SourceDocument, InputFile>,
  root: string,
  report: Report,
): Map<SourceDocument, string> {
  const bases = new Map([...inputs].map(([document, { base }]) => [document, base]));
  const numbered = new Map<SourceDocument, string>();
  const pathOf = (document: SourceDocument): string => {
    const base = bases.get(document);
    if (base !== undefined) return inputPath(relative(base, document.path));
    return numbered.get(document) ?? externalPath(document);
  };
  const clashes = (): SourceDocument[][] => {
    const groups = groupBy(documents, (document) => pathOf(document).toLowerCase());
    return [...groups.values()].filter((group) => group.length > 1);
  };
  // The root's own name differs from one checkout to the next, so it is never taken.
  const canClimb = (document: SourceDocument): boolean => {
    const base = bases.get(document) ?? root;
    return (
      Boolean(inputs.get(document)?.listed) &&
      basename(relative(root, base)).replace("..", "") !== ""
    );
  };

  for (;;) {
    const climbers = clashes()
      .filter((group) => new Set(group.map(({ path }) => dirname(path))).size > 1)
      .flat()
      .filter(canClimb);
    if (climbers.length === 0) break;
    for (const document of climbers) bases.set(document, dirname(bases.get(document) ?? root));
  }
  for (const group of clashes()) {
    const keeper = group.find((each) => !givesWay(each)) ?? group[0];
    for (const [index, each] of group.filter((it) => it !== keeper && givesWay(it)).entries())
      numbered.set(each, `${pathOf(each)}-${index + 2}`);
  }
  for (const [first, ...others] of clashes().map((group) =>
    group.filter((each) => written.has(each)),
  )) {
    for (const other of others) {
      report({
        severity: "error",
        code: "module-clash",
        message: `${first?.source} and ${other.source} would both become the module ${JSON.stringify(pathOf(other))}.`,
        help: "Rename one of them, or give their common parent folder as the input.",
        ...other.locate(""),
      });
    }
  }
  return new Map(documents.map((document) => [document, pathOf(document)]));
}

function inputPath(path: string): string {
  const [first = "", ...rest] = segmentsOf(path);
  return [reserved.has(first.toLowerCase()) ? `${first}-schema` : first, ...rest].join("/");
}

function externalPath(document: SourceDocument): string {
  const path = isMetaSchema(document)
    ? document.source.replace(/^https?:\/\//, "")
    : document.source;
  // Version control and compilers skip node_modules and hidden folders.
  const segments = segmentsOf(path).filter(
    (segment) => segment !== "node_modules" && !/^\.+$/.test(segment),
  );
  return ["external", ...segments.map((segment) => segment.replace(/^\./, ""))].join("/");
}

/** Only characters that mean the same in a URL, an import and every file system are kept. */
function segmentsOf(path: string): string[] {
  return stemOf(path.normalize("NFC"))
    .replace(/\.d(?=$|\.[^/]*$)/, "-d")
    .split("/")
    .map((segment) => segment.replace(/[^\p{L}\p{M}\p{N}._@+ -]/gu, "-"));
}

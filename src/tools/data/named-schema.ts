import { dirname, relative, resolve } from "pathe";
import { childPointer } from "../../../templates/runtime/pointer.js";
import type { Config } from "../../base/config/config.js";
import type { Diagnostic, Report } from "../../base/diagnostics/diagnostic.js";
import { didYouMean } from "../../base/diagnostics/suggest.js";
import { isFile, shallowestFirst } from "../../base/host.js";
import { valueAt } from "../../base/json.js";
import { firstFew } from "../../base/phrases.js";
import { splitFragment } from "../../base/uri.js";
import { compile } from "../../schema/compile.js";
import type { Definition, Project } from "../../schema/model/schema.js";
import type { Location } from "../../schema/resolve/location.js";
import type { Registry } from "../../schema/resolve/registry.js";
import { fragmentHelp } from "../../schema/resolve/unresolved.js";
import { isSelectable, onDemandNamed, type Selection } from "../../schema/selection.js";
import { findInputs } from "../../sources/inputs.js";
import { isTypeScript } from "../../sources/reader.js";
import { readText } from "../../sources/text.js";

export interface NamedSchema {
  readonly definition: Definition;
  readonly project: Project;
}

type Choice = Omit<Selection, "ignoredCodes">;

const namesListed = 12;
const ignore: Report = () => {};
/** These bear only on the files that `gen` writes. */
const outputCodes = ["no-input", "name-clash", "module-clash"];
/** Nor do faults in the config's names and recipes change a verdict. */
export const ignoredForData = [...outputCodes, "config", "recipe"];

/**
 * Compiles what a command's argument names: `file`, `file#/pointer`, `file#Name` or a type of the
 * project. Only that schema and what it refers to need be sound.
 */
export async function compileNamedSchema(
  argument: string,
  cwd: string,
  config: Config,
  report: Report,
  { needsRecipes = false } = {},
): Promise<NamedSchema | undefined> {
  const ignoredCodes = needsRecipes ? outputCodes : ignoredForData;
  const attempt = async (inputs: readonly string[], choice: Choice) => {
    let definition: Definition | undefined;
    const choose: Choice["choose"] = (catalogue, report) => {
      [definition] = choice.choose(catalogue, report);
      return definition ? [definition] : [];
    };
    const selection = { ...choice, choose, ignoredCodes };
    const { project, diagnostics } = await compile(
      { ...config, inputs, isPartial: true, checksData: true },
      selection,
    );
    return { found: definition && project && { definition, project }, definition, diagnostics };
  };
  const paths = findInputs(config, ignore).map(({ path }) => path);
  const isWholePath = isFile(config.host, resolve(cwd, argument));
  const [address, fragment] = isWholePath ? [argument] : splitFragment(argument);
  const path = resolve(cwd, address);

  let outcome: Awaited<ReturnType<typeof attempt>>;
  if (isFile(config.host, path)) {
    outcome = await attempt([path], inFile(path, fragment, paths, config));
  } else if (/[./\\#]/.test(argument)) {
    const help = "Name a schema file, or a type of the project.";
    report(refusal(`There is no schema file ${JSON.stringify(address)}.`, help));
    return undefined;
  } else {
    // At first, a TypeScript source is left out unless it mentions the name.
    const likely = paths.filter(
      (each) =>
        !isTypeScript(each) || readText(each, each, config.host, ignore)?.includes(argument),
    );
    outcome = await attempt(likely, byName(argument));
    if (!outcome.definition && likely.length < paths.length)
      outcome = await attempt(paths, byName(argument));
  }
  outcome.diagnostics.forEach(report);
  return outcome.found;
}

function inFile(
  path: string,
  fragment: string | undefined,
  projectInputs: readonly string[],
  { root, host }: Config,
): Choice {
  const source = relative(root, path);
  const pointedIn = (registry: Registry): Location | undefined => {
    const resource = registry.roots.get(source)?.resource;
    if (!resource || fragment === undefined) return undefined;
    return registry.partAt(resource.document, fragment) ?? registry.inResource(resource, fragment);
  };
  /** The nearest first, since of two files with one id the first is taken. */
  const filesBelow = (folder: string) => (): string[] =>
    host
      .glob(folder, "{,*/,*/*/,*/*/*/}*.{json,yaml,yml}", {
        ignoreCase: true,
        ignore: ["**/node_modules/**"],
      })
      .sort(shallowestFirst)
      .map((below) => resolve(folder, below));
  return {
    sources: fragment ? [source.replaceAll("%", "%25").replaceAll("#", "%23")] : [],
    places: (registry) => [
      ...[pointedIn(registry) ?? []].flat(),
      ...onDemandNamed(fragment ?? "", registry),
    ],
    neighbours: {
      // A TypeScript source has no `$id`.
      first: () => projectInputs.filter((each) => !isTypeScript(each)),
      last: [dirname(path), root].map(filesBelow),
    },
    choose({ graph, library: { registry }, unreadable }, report) {
      const file = registry.roots.get(source);
      const pointed = pointedIn(registry);
      const own = graph
        .all()
        .filter((each) => each.document === file?.document && isSelectable(each));
      if (pointed) return own.filter((each) => graph.locationOf(each) === pointed);
      if (unreadable.length > 0) unreadable.forEach(report);
      else if (!file) {
        const help = 'The schema comes before the data. If this is one, give it a "$schema".';
        const place = { file: source, line: 1, column: 1 };
        report({ ...refusal("This file looks like data, not a schema.", help), ...place });
      } else if (fragment?.startsWith("/")) {
        const message = `${source} has no schema at ${JSON.stringify(`#${fragment}`)}.`;
        report(refusal(message, fragmentHelp(fragment, file.resource)));
      } else
        return fragment ? ofName(own, fragment, source, report) : onlyEntry(own, source, report);
      return [];
    },
  };
}

/** The definition of that name or key. */
function ofName(
  own: readonly Definition[],
  name: string,
  source: string,
  report: Report,
): Definition[] {
  const pointers = ["/$defs", "/definitions"].map((parent) => childPointer(parent, name));
  const found =
    own.find((each) => each.name === name) ?? own.find((each) => pointers.includes(each.pointer));
  if (!found)
    report(refusal(`${source} has no type ${JSON.stringify(name)}.`, nameHelp(name, own)));
  return found ? [found] : [];
}

/** The file's root, or else its only entry. */
function onlyEntry(own: readonly Definition[], source: string, report: Report): Definition[] {
  const all = own.filter(({ entry, imported }) => entry || imported);
  const topLevel = all.filter(
    ({ document, pointer }) =>
      !document.outline.isNamespaced?.(valueAt(document.value, pointer) ?? null),
  );
  const entries = topLevel.length === 1 ? topLevel : all;
  const [first, second] = entries;
  const only = entries.find(({ pointer }) => pointer === "") ?? (second ? undefined : first);
  if (only) return [only];
  const names = listed(entries.map((each) => each.name));
  report(
    first
      ? refusal(
          `${source} has several entries: ${names}.`,
          `Say which, as in ${source}#${first.name}.`,
        )
      : refusal(
          `${source} has no entry.`,
          `Export a type from it, or name a class as in ${source}#Name.`,
        ),
  );
  return [];
}

function byName(name: string): Choice {
  return {
    sources: [],
    places: (registry) => onDemandNamed(name, registry),
    choose({ graph }, report) {
      const all = graph.all().filter(isSelectable);
      const named = all.filter((definition) => definition.name === name);
      const primary = named.filter((definition) => !definition.isSupplement);
      const rivals = primary.length > 0 ? primary : named;
      // A component that only refers to a file of its own name is the same type.
      const isAliasOfRival = (each: Definition): boolean =>
        Object.keys(graph.locationOf(each).keywords).join() === "$ref" &&
        rivals.some((rival) => rival !== each && graph.linkedFrom(each).includes(rival));
      const entries = rivals.filter((each) => each.entry && !isAliasOfRival(each));
      const matches = entries.length > 0 ? entries : rivals;
      if (matches.length === 1) return matches;
      const places = listed(matches.map(({ document }) => `${document.source}#${name}`));
      report(
        matches.length > 1
          ? refusal(`Several types are called ${name}.`, `Say which: ${places}.`)
          : refusal(
              `There is no file or type called ${JSON.stringify(name)}.`,
              nameHelp(name, all),
            ),
      );
      return [];
    },
  };
}

function nameHelp(name: string, definitions: readonly Definition[]): string {
  const all = definitions.map((each) => each.name);
  const entries = definitions.filter(({ entry }) => entry).map((each) => each.name);
  const fallback =
    entries.length > 0 ? `The entries are ${listed(entries)}.` : "Name a schema file instead.";
  return didYouMean(name, all) ?? fallback;
}

function listed(names: readonly string[]): string {
  return firstFew(names, namesListed);
}

function refusal(message: string, help: string): Diagnostic {
  return { severity: "error", code: "unknown-schema", message, help };
}

import type { Config } from "../../base/config/config.js";
import type { Diagnostic, Report } from "../../base/diagnostics/diagnostic.js";
import { compile } from "../../schema/compile.js";
import type { Definition, Mutable } from "../../schema/model/schema.js";
import { configuredSelection, type Selection, unmatchedCode } from "../../schema/selection.js";
import { ignoredForData } from "./named-schema.js";
import { TypePicker } from "./type-picker.js";

/** An item as `select` has them, and what to do with the types that it matches. */
export interface TypeQuery {
  readonly item: string;
  /** Which of them are needed. Only those, and what they refer to, have to be sound. */
  readonly narrow: (matched: readonly Definition[]) => readonly Definition[];
  /** The message and the position of the error for an item that matches nothing. */
  readonly unmatched?: Partial<Diagnostic>;
}

/** The entries among some types, if there are any. */
export function preferringEntries(matched: readonly Definition[]): readonly Definition[] {
  const entries = matched.filter(({ entry }) => entry);
  return entries.length > 0 ? entries : matched;
}

/** Compiles in one run what several queries match, and gives a picker for each. Undefined if there are errors. */
export async function compileMatched(
  queries: readonly TypeQuery[],
  config: Config,
  report: Report,
): Promise<TypePicker[] | undefined> {
  // For a project that selects, everything is what it selects.
  const isSelection = (item: string): boolean => item === "*" && config.select !== undefined;
  const selectionOf = (items: readonly string[]): Selection => {
    const select = items.flatMap((item) => (isSelection(item) ? (config.select ?? []) : item));
    return configuredSelection({ ...config, select }) as Selection;
  };
  const addresses = new Map<Definition, string>();
  let found: (readonly Definition[])[] = [];
  const { project, diagnostics } = await compile(
    { ...config, checksData: true },
    {
      ...selectionOf(queries.map(({ item }) => item)),
      ignoredCodes: ignoredForData.filter((code) => code !== "no-input"),
      choose(catalogue, reportHere) {
        found = queries.map(({ item, narrow, unmatched }) => {
          const matched: readonly Mutable<Definition>[] = selectionOf([item]).choose(
            catalogue,
            (each) => reportHere(each.code === unmatchedCode ? { ...each, ...unmatched } : each),
          );
          if (isSelection(item)) for (const each of matched) each.entry = true;
          return narrow([...new Set(matched)]);
        });
        for (const definition of found.flat()) {
          const { resource, pointer } = catalogue.graph.locationOf(definition);
          addresses.set(definition, `${resource.uri}#${pointer.slice(resource.pointer.length)}`);
        }
        return found.flat();
      },
    },
  );
  diagnostics.forEach(report);
  return project && found.map((types) => new TypePicker(types, addresses, config));
}

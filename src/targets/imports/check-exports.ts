import { type Config, type Emit, emits } from "../../base/config/config.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { groupBy } from "../../base/group-by.js";
import { firstFew } from "../../base/phrases.js";
import type { ImportedOutput } from "../../schema/imports/output.js";
import { referencesOf } from "../../schema/model/recursion.js";
import type { Definition } from "../../schema/model/schema.js";
import { exportNames } from "../../schema/naming/exports.js";
import { rulesIn } from "../rule-tree.js";
import type { ExportedSymbol } from "../typescript/code/code.js";
import { hasSelfDigests, unreadKeywords } from "../typescript/descriptions.js";
import type { ProjectPlan } from "../typescript/module-context.js";
import { outputError, ownerFolder, placeFor, staleError } from "./errors.js";
import type { ImportedModule } from "./imported-modules.js";
import { uncompiledNote, unusable } from "./usability.js";

/** A part of `emit` that the owner must have, and what for. */
interface Need {
  readonly part: Emit;
  readonly what: string;
  readonly definition: Definition;
}

/** Why the imported outputs cannot give what the written modules import: at most one error for each. */
export function checkExports(symbols: readonly ExportedSymbol[], plan: ProjectPlan): Diagnostic[] {
  const { imports, config } = plan;
  const faults = new Map<ImportedOutput, Diagnostic>();
  const notes = new Map<ImportedOutput, Diagnostic>();
  const needs: Need[] = [];
  const described = new Set<Definition>();
  for (const { module: id, name } of symbols) {
    const module = imports.get(id);
    if (!module) continue;
    const fault = unusable(module, plan);
    const note = fault ? undefined : uncompiledNote(module, config);
    if (note) notes.set(module.output, note);
    if (fault) faults.set(module.output, fault);
    const need = needOf(name, module, plan);
    if (need && !imports.exportsOf(module)?.has(name)) needs.push(need);
    else if (need?.part === "validate") described.add(need.definition);
  }
  for (const definition of described) {
    for (const next of referencesOf(definition)) described.add(next);
    needs.push(...omissionsIn(definition, plan));
  }
  for (const [output, own] of groupBy(needs, ({ definition }) => definition.imported?.output))
    if (output && !faults.has(output)) faults.set(output, lackError(output, own, config));
  return [...notes.values(), ...faults.values()];
}

function needOf(name: string, module: ImportedModule, plan: ProjectPlan): Need | undefined {
  for (const definition of module.definitions) {
    const { type, init, is, isAtDepth, description } = exportNames(definition.name);
    const { decoded } = plan.namesOf(module.id)?.extras.get(definition) ?? {};
    const parts: [string | undefined, Emit][] = [
      [type, "types"],
      [is, "is"],
      [isAtDepth, "is"],
      [description, "validate"],
      [init, "builders"],
      [decoded, "decoders"],
    ];
    const part = parts.find(([each]) => each === name)?.[1];
    if (part) return { part, what: name, definition };
  }
  return undefined;
}

/** What this output's runtime reads in a description, and the owner's `emit` has left out of it. */
function omissionsIn(definition: Definition, { config, guardOf }: ProjectPlan): Need[] {
  const owner = definition.imported?.output.config;
  if (!owner) return [];
  const { rules = true, recipes } = guardOf(definition);
  const unread = unreadKeywords(config);
  const used = new Set(rulesIn(rules).map(({ keyword }) => keyword));
  const need = (part: Emit, what: string): Need => ({
    part,
    what: `the ${what} of ${definition.name}`,
    definition,
  });
  const isSealed = recipes.some(({ recipe }) => recipe.field !== undefined);
  const lacksSeal = isSealed && hasSelfDigests(config) && !hasSelfDigests(owner);
  return [
    ...unreadKeywords(owner)
      .filter((keyword) => used.has(keyword) && !unread.includes(keyword))
      .map((keyword) =>
        keyword === "hash" || keyword === "selectors"
          ? need("builders", keyword === "hash" ? "hash fields" : "union constants")
          : need("standard-schema", `${keyword}s`),
      ),
    ...(lacksSeal ? [need("digests", "self-digest")] : []),
  ];
}

function lackError(output: ImportedOutput, needs: readonly Need[], config: Config): Diagnostic {
  const whats = [...new Set(needs.map(({ what }) => what))];
  const message = `The output ${JSON.stringify(output.name)} lacks ${firstFew(whats, 4)}.`;
  const wanted = [...new Set(needs.map(({ part }) => part))].filter(
    (part) => !emits(output.config, part),
  );
  const parts = wanted.filter(
    (part) => !emits({ emit: wanted.filter((each) => each !== part) }, part),
  );
  // Only what an entry leads to has a description, or a type for builders and decoders.
  const places = needs
    .filter(({ part }) => part !== "types" && part !== "is")
    .map(({ definition }) => placeFor(definition, output));
  const [key, items] = parts.length > 0 ? ["emit", parts] : ["entries", [...new Set(places)]];
  if (items.length === 0) return staleError(output, config, `it lacks ${whats[0]}`);
  const list = items.map((each) => JSON.stringify(each)).join(", ");
  const help = `Add ${list} to "${key}" in the config of ${ownerFolder(output, config)}, and run "schemawright gen" there.`;
  return outputError(output, config, message, help);
}

import { childPointer } from "../../templates/runtime/pointer.js";
import { placeKeys } from "../../templates/runtime/projection.js";
import { type Recipe, recipeDigest } from "../../templates/runtime/recipe.js";
import type { Config } from "../config/config.js";
import { configDiagnostics, configSchema } from "../config/config-schema.js";
import type { Diagnostic, Position, Report } from "../diagnostics/diagnostic.js";
import { didYouMean } from "../diagnostics/suggest.js";
import { isRecord, type Json } from "../json/json.js";
import { accepts } from "../model/describe.js";
import { anything, type Definition, type Mutable, type Schema } from "../model/schema.js";
import { recipeNames } from "../naming/exports.js";
import { isEmpty } from "../simplify/emptiness.js";
import { Kind } from "../simplify/kinds.js";
import { schemaForIndex, schemaForKey } from "../simplify/shape.js";
import { shapeOf } from "../simplify/simplify.js";
import { alternativesOf } from "../simplify/split.js";

/** A recipe and the way to point into the file that holds it. */
export interface WrittenRecipe {
  readonly definition: Definition;
  readonly label: string;
  readonly recipe: Recipe;
  readonly locate: (below: string) => Position | undefined;
}

/** Gives each definition its recipes, from `x-recipes` and from the config, which wins. */
export function attachRecipes(
  definitions: readonly Mutable<Definition>[],
  written: (definition: Definition) => Json | undefined,
  config: Config,
  report: Report,
): WrittenRecipe[] {
  const names = new Set(definitions.map(({ name }) => name));
  for (const name of Object.keys(config.recipes).filter((each) => !names.has(each))) {
    const message = `The config has recipes for ${JSON.stringify(name)}, but no type has that name.`;
    const help = didYouMean(name, names) ?? "The manifest lists the names of the types.";
    report({
      severity: "error",
      code: "recipe",
      message,
      help,
      ...config.file?.locate(childPointer("/recipes", name), "key"),
    });
  }

  return definitions.flatMap((definition) => {
    const { document, pointer, name } = definition;
    const schema = definition.kind === "variant" ? undefined : written(definition);
    const inline = isRecord(schema) ? schema["x-recipes"] : undefined;
    const faults =
      inline === undefined
        ? []
        : configDiagnostics(
            configSchema.$defs["recipes"] ?? true,
            inline,
            document,
            `${pointer}/x-recipes`,
          );
    faults.forEach(report);
    const all = new Map<string, WrittenRecipe>();
    const add = (recipes: unknown, locate: (below: string) => Position | undefined): void => {
      for (const [label, recipe] of Object.entries((recipes ?? {}) as Record<string, Recipe>)) {
        all.set(label, {
          definition,
          label,
          recipe,
          locate: (below) => locate(childPointer("", label) + below),
        });
      }
    };
    if (faults.length === 0)
      add(inline, (below) => document.locate(`${pointer}/x-recipes${below}`));
    add(Object.hasOwn(config.recipes, name) ? config.recipes[name] : undefined, (below) =>
      config.file?.locate(childPointer("/recipes", name) + below),
    );
    definition.recipes = new Map([...all].map(([label, { recipe }]) => [label, recipe]));
    return [...all.values()];
  });
}

/** Reports recipes that name what the schema cannot have, or spell what their field cannot hold. */
export function checkRecipes(recipes: readonly WrittenRecipe[], report: Report): void {
  const exported = new Set<string>();
  for (const { definition, label, recipe, locate } of recipes) {
    const complain = (
      severity: Diagnostic["severity"],
      below: string,
      problem: string,
      help: string,
    ): void => {
      const message = `The recipe ${JSON.stringify(label)} of ${definition.name} ${problem}.`;
      report({
        severity,
        code: "recipe",
        message,
        help,
        ...(locate(below) ?? definition.document.locate(definition.pointer)),
      });
    };
    const { key } = recipeNames(definition.name, label);
    if (exported.has(`${definition.document.source} ${key}`))
      complain("error", "", `would export ${key} a second time`, "Rename the recipe.");
    exported.add(`${definition.document.source} ${key}`);

    const places = (["pick", "omit", "sort"] as const).flatMap((option) =>
      (recipe[option] ?? []).map((place, index) => ({
        option,
        place,
        below: `/${option}/${index}`,
      })),
    );
    const field =
      recipe.field === undefined ? [] : [{ option: "field", place: recipe.field, below: "/field" }];
    for (const { option, place, below } of [...places, ...field]) {
      const { schemas, undeclared, siblings } = follow(definition.schema, placeKeys(place));
      const suggestion = undeclared === undefined ? undefined : didYouMean(undeclared, siblings);
      const naming = `names ${JSON.stringify(place)}`;
      // A TypeScript type has no undeclared keys for its users, though its guard lets them by.
      const isTypo =
        undeclared !== undefined &&
        definition.document.language === "ts" &&
        schemas.every((each) => each === anything);
      if (schemas.length === 0 || (isTypo && option !== "omit")) {
        complain(
          "error",
          below,
          `${naming}, which the schema cannot have`,
          suggestion ?? `The keys there are ${siblings.join(", ") || "none"}.`,
        );
      } else if (suggestion) {
        complain("warning", below, `${naming}, which the schema does not declare`, suggestion);
      } else if (option === "sort" && !schemas.some((each) => shapeOf(each).kinds & Kind.array)) {
        complain(
          "error",
          below,
          `sorts ${JSON.stringify(place)}, which is never an array`,
          'Remove it from "sort".',
        );
      } else if (option === "field") {
        const digests = Array.from({ length: 16 }, (_, count) =>
          recipeDigest(spellingOf(recipe), count),
        );
        const refused = digests.find((digest) => !schemas.some((each) => accepts(each, digest)));
        const help =
          'Set "encoding", "prefix" and "length" to the spelling that the field asks for.';
        if (refused)
          complain(
            "error",
            below,
            `spells digests like ${JSON.stringify(refused)}, which ${JSON.stringify(place)} refuses`,
            help,
          );
      }
    }
  }
}

function spellingOf({
  pick: _pick,
  omit: _omit,
  sort: _sort,
  field: _field,
  ...spelling
}: Recipe): Recipe {
  return spelling;
}

/** The schemas that a value at these keys may have, and the first key on the way that none declares. */
function follow(
  root: Schema,
  keys: readonly string[],
): { schemas: Schema[]; undeclared?: string; siblings: string[] } {
  let schemas = [root];
  let stray: { undeclared: string; siblings: string[] } | undefined;
  for (const key of keys) {
    const shapes = schemas.flatMap((schema) => {
      const budget = { steps: 200 };
      const alternatives = [...alternativesOf(shapeOf(schema), budget)];
      return budget.steps < 0 ? [shapeOf(schema)] : alternatives;
    });
    const index = /^(0|[1-9]\d*)$/.test(key) ? Number(key) : Infinity;
    const items = shapes
      .filter(({ kinds, array }) => kinds & Kind.array && index < array.max)
      .map(({ array }) => schemaForIndex(array, index));
    const objects = shapes.filter(({ kinds }) => kinds & Kind.object).map(({ object }) => object);
    const siblings = [...new Set(objects.flatMap(({ properties }) => [...properties.keys()]))];
    if (items.length === 0 && !siblings.includes(key)) stray ??= { undeclared: key, siblings };
    const values = objects
      .filter(({ names }) => accepts(names, key))
      .map((object) => schemaForKey(object, key));
    schemas = [...new Set([...items, ...values])].filter((schema) => !isEmpty(schema));
  }
  return { schemas, siblings: [], ...stray };
}

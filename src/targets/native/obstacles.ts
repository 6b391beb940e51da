import { hasLoneSurrogate } from "../../../templates/runtime/json-fault.js";
import type { Recipe } from "../../../templates/runtime/recipe.js";
import { firstReached } from "../../base/components.js";
import { type Config, emits } from "../../base/config/config.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import { groupBy } from "../../base/group-by.js";
import { firstFew } from "../../base/phrases.js";
import { referencesOf } from "../../schema/model/recursion.js";
import { type Definition, descendantsOf, type Schema } from "../../schema/model/schema.js";
import { programOf } from "../../schema/patterns/program.js";
import { diagnosticAt } from "../../schema/resolve/location.js";
import { formatSources } from "./formats/grammars.js";

/** What a language's standard library can do. */
export interface Abilities {
  readonly name: string;
  readonly normalises: boolean;
  readonly holdsLoneSurrogates: boolean;
}

/** Why a language cannot do something exactly. */
interface Obstacle {
  readonly culprit: Definition;
  /** Follows "uses". */
  readonly what: string;
  readonly help: string;
}

type Reason = Omit<Obstacle, "culprit">;

const normalisation: Reason = {
  what: 'a recipe with "nfc"',
  help: 'Normalise the text before it is hashed, and drop "nfc" from the recipe.',
};

/** Those of the functions that `emit` asks for which a language cannot have. */
export class Obstacles {
  private readonly definitions: readonly Definition[];
  private readonly config: Config;
  private readonly language: Abilities;
  private readonly toChecks: ReadonlyMap<Definition, Obstacle>;
  /** Only for entries that have checks. */
  private readonly toBuilders: ReadonlyMap<Definition, Obstacle>;

  constructor(definitions: readonly Definition[], config: Config, language: Abilities) {
    this.definitions = definitions;
    this.config = config;
    this.language = language;
    this.toChecks = obstaclesAmong(emits(config, "is") ? definitions : [], (each) =>
      checkingReason(each, language),
    );
    const toSealing = obstaclesAmong(emits(config, "builders") ? definitions : [], ({ recipes }) =>
      [...recipes.values()].every((recipe) => !recipe.field || this.allowRecipe(recipe))
        ? undefined
        : normalisation,
    );
    this.toBuilders = new Map([...toSealing].filter(([it]) => it.entry && this.allowChecks(it)));
  }

  allowChecks(definition: Definition): boolean {
    return !this.toChecks.has(definition);
  }

  allowBuilder(definition: Definition): boolean {
    return !this.toBuilders.has(definition);
  }

  allowRecipe({ nfc }: Recipe): boolean {
    return this.language.normalises || !nfc;
  }

  /** Sentences that say what a type goes without, and why. */
  omissionsOf(definition: Definition): string[] {
    const [check, builder] = [this.toChecks.get(definition), this.toBuilders.get(definition)];
    return [
      check && `has no checks, since ${check.culprit.name} uses ${check.what}`,
      builder && `has no builder, since ${builder.culprit.name} uses ${builder.what}`,
      this.lostRecipes(definition).length > 0 && 'has no functions for its recipes with "nfc"',
    ].flatMap((text) => (text ? `${definition.name} ${text}.` : []));
  }

  note(report: Report): void {
    const { name } = this.language;
    for (const culprit of this.definitions)
      for (const label of this.lostRecipes(culprit))
        noteObstacles(
          [[culprit, { ...normalisation, culprit }]],
          `recipe "${label}"`,
          name,
          report,
        );
    noteObstacles([...this.toChecks], "check", name, report);
    noteObstacles([...this.toBuilders], "builder", name, report);
  }

  private lostRecipes(definition: Definition): string[] {
    if (!emits(this.config, "digests") || !this.allowChecks(definition)) return [];
    return [...definition.recipes].flatMap(([label, it]) => (this.allowRecipe(it) ? [] : label));
  }
}

/** For each definition, the first obstacle that it has or refers to. */
function obstaclesAmong(
  definitions: readonly Definition[],
  reasonOf: (definition: Definition) => Reason | undefined,
): Map<Definition, Obstacle> {
  return firstReached(definitions, referencesOf, (culprit) => {
    const reason = reasonOf(culprit);
    return reason && { ...reason, culprit };
  });
}

/** Why a definition's own schema cannot be checked. */
function checkingReason({ schema }: Definition, abilities: Abilities): Reason | undefined {
  return descendantsOf(schema)
    .map((each) => reasonIn(each, abilities))
    .find((reason) => reason !== undefined);
}

function reasonIn(schema: Schema, { holdsLoneSurrogates }: Abilities): Reason | undefined {
  const { format, pattern, patternProperties = [] } = schema;
  if (format && (format.exportName === "" || !formatSources.has(format.name))) {
    const help = `Give the format a schema in "customFormats", or set "formats" to "annotate".`;
    return { what: `the format ${JSON.stringify(format.name)}`, help };
  }
  const patterns = [pattern ?? [], patternProperties.map((each) => each.pattern)].flat();
  if (!patterns.every(programOf))
    return { what: "a backreference in a pattern", help: "Write the pattern without it." };
  if (!holdsLoneSurrogates && holdsLoneSurrogate(textsOf(schema)))
    return { what: "a lone surrogate", help: "Remove it. It has no UTF-8 form." };
  return undefined;
}

function textsOf(schema: Schema): unknown {
  const { properties = [], dependentSchemas = [], dependentRequired = [] } = schema;
  const keys = [...properties, ...dependentSchemas].map(([key]) => key);
  return [schema.const, schema.enum, schema.default, schema.required, keys, [...dependentRequired]];
}

function holdsLoneSurrogate(value: unknown): boolean {
  if (typeof value === "string") return hasLoneSurrogate(value);
  return Object.entries(value ?? {}).some((entry) => entry.some(holdsLoneSurrogate));
}

/** One note for each cause. `lacking` are the types that go without the `part`. */
function noteObstacles(
  lacking: readonly (readonly [Definition, Obstacle])[],
  part: string,
  language: string,
  report: Report,
): void {
  for (const [{ culprit, what, help }, group] of groupBy(lacking, ([, obstacle]) => obstacle)) {
    const names = group.map(([{ name }]) => name);
    const message = `${culprit.name} uses ${what}, which the ${language} output cannot do exactly. There is no ${part} in ${language} for ${firstFew(names, 3)}.`;
    report(diagnosticAt("note", culprit, "", { code: "no-native-check", message, help }));
  }
}

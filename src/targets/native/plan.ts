import { firstReached } from "../../base/components.js";
import { emits } from "../../base/config/config.js";
import type { Guard } from "../../checks/program.js";
import { calleesOf, hasRememberingBranch } from "../../checks/repeated-work.js";
import type { Definition, Source } from "../../schema/model/schema.js";
import type { TargetContext } from "../target.js";
import { describedRules, patternsOf } from "./description.js";
import { Flattener } from "./flatten.js";
import type { NativeModule, NativeProject, NativeType } from "./native-project.js";
import { type Abilities, Obstacles } from "./obstacles.js";
import type { Style } from "./routine.js";
import { runtimeNeeds } from "./runtime-needs.js";
import { Names, Scope } from "./scope.js";

export interface Language extends Abilities, Style {
  /** Set where all modules share one set of names. */
  readonly isOnePackage?: true;
}

/** Plans what `emit` asks for, and notes what the language cannot do. */
export function planNative(context: TargetContext, language: Language): NativeProject {
  const { project, config, report } = context;
  const definitions = project.sources.flatMap((source) => source.definitions);
  const guards = emits(config, "is") ? context.program().guards : [];
  const counted = countedAmong(guards);
  const callables = guards.map(({ name }, index) => ({ name, isCounted: counted.has(index) }));
  const obstacles = new Obstacles(definitions, config, language);
  const shared = language.isOnePackage ? ([new Names(), new Names()] as const) : [];
  const modules = new Map<Source, NativeModule>();
  const types: NativeType[] = [];

  for (const source of project.sources) {
    const scope = new Scope(...shared);
    const flattener = new Flattener(scope, callables, language);
    const own = source.definitions.map((definition, offset): NativeType => {
      const index = types.length + offset;
      const guard = obstacles.allowChecks(definition) ? guards[index] : undefined;
      const body = guard && guardBody(guard, counted.has(index), flattener);
      const rules = guard && emits(config, "validate") ? describedRules(guard, config) : undefined;
      for (const pattern of patternsOf(rules ?? true)) scope.pattern(pattern, definition.name);
      return {
        definition,
        source,
        ...(body && { guard: body }),
        ...(rules !== undefined && { rules }),
        ...functionsOf(definition, guard, obstacles, context),
        omissions: obstacles.omissionsOf(definition),
      };
    });
    types.push(...own);
    modules.set(source, { types: own, scope });
  }
  obstacles.note(report);
  return { types, modules, ...runtimeNeeds([...modules.values()]) };
}

/** What a type gets beyond its guard. With no guard, it gets nothing. */
function functionsOf(
  definition: Definition,
  guard: Guard | undefined,
  obstacles: Obstacles,
  { config, fixtures }: TargetContext,
): Pick<NativeType, "functions" | "recipes" | "selfDigests" | "casesPath"> {
  const isEntry = definition.entry && guard !== undefined && emits(config, "validate");
  const recipes = guard?.recipes.filter(({ recipe }) => obstacles.allowRecipe(recipe)) ?? [];
  const casesPath = isEntry ? fixtures.get(definition)?.casesPath : undefined;
  return {
    functions: {
      validate: isEntry,
      parse: isEntry && emits(config, "parse"),
      build: isEntry && emits(config, "builders") && obstacles.allowBuilder(definition),
      digests: isEntry && emits(config, "digests"),
    },
    recipes: emits(config, "digests") ? recipes : [],
    selfDigests: emits(config, "builders")
      ? recipes.filter(({ recipe }) => recipe.field !== undefined)
      : [],
    ...(casesPath && { casesPath }),
  };
}

function guardBody(guard: Guard, isCounted: boolean, flattener: Flattener): NativeType["guard"] {
  const { check, name, remembers, depth } = guard;
  const body = remembers
    ? { steps: [], verdict: flattener.call(check, { subject: "value", hint: name }, true) }
    : flattener.body(check, name);
  return { ...body, isCounted, isLimited: depth === "limited" };
}

/** The places of the guards that count depth, or that lead to a remembered verdict. */
function countedAmong(guards: readonly Guard[]): ReadonlyMap<number, true> {
  const callees = guards.map(({ check }) => calleesOf(check));
  return firstReached(
    guards.keys(),
    (index) => callees[index] ?? [],
    (index) => {
      const { depth, remembers, check } = guards[index] as Guard;
      return depth !== "free" || remembers || hasRememberingBranch(check) || undefined;
    },
  );
}

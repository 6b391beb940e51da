import { firstReached } from "../../base/components.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import type { Definition, Project, Source } from "../../schema/model/schema.js";
import type { Origin } from "../../schema/resolve/location.js";
import {
  anyModel,
  isNamed,
  type Model,
  type Named,
  partsOfModel,
  withoutNull,
} from "./data-model.js";
import { modelProject } from "./modeller.js";

/** A project's models, each in the module of the source that it is written in. */
export interface ModelSet {
  readonly models: ReadonlyMap<Definition, Model>;
  /** The types that each source declares, each before the ones that it holds. */
  readonly declared: ReadonlyMap<Source, readonly Named[]>;
  /** The types that are a definition itself, give or take null, and so bear its name. */
  readonly defining: ReadonlySet<Named>;
  modelOf(definition: Definition): Model;
  /** The record, enum or union that bears a definition's name. Without one, that name is an alias. */
  ownTypeOf(definition: Definition): Named | undefined;
  /** Unique in a module. */
  nameOf(named: Named | Definition): string;
  /** The names of a module's own types, which may hide the language's. */
  namesIn(source: Source): ReadonlySet<string>;
  /** Whether some valid values do not fit its model, since a schema in it has no `type`. */
  isLoose(definition: Definition): boolean;
  /** One such schema. */
  untypedIn(definition: Definition): Origin | undefined;
}

/** `reserved` are the names that a language's modules need for something else. */
export function modelSet(project: Project, reserved: readonly string[], report: Report): ModelSet {
  const { models, implied } = modelProject(project, report);
  const declared = new Map(project.sources.map((source): [Source, Named[]] => [source, []]));
  const defining = new Set<Named>();
  const names = new Map<Named | Definition, string>();
  const taken = new Map(project.sources.map((source) => [source, new Set<string>()]));
  const claim = (source: Source, hint: string): string => {
    const legal = hint.normalize("NFKC").replace(/\P{XID_Continue}/gu, "_");
    const wanted = reserved.includes(legal) || legal === "_" ? `${legal}_` : legal;
    let name = wanted;
    for (let count = 2; taken.get(source)?.has(name); count++) name = `${wanted}${count}`;
    taken.get(source)?.add(name);
    return name;
  };

  const nameOf = (named: Named | Definition): string => names.get(named) ?? "";
  const modelOf = (definition: Definition): Model => models.get(definition) ?? anyModel;
  const ownTypeOf = (definition: Definition): Named | undefined => {
    const model = withoutNull(modelOf(definition));
    return isNamed(model) && model.owner === definition ? model : undefined;
  };
  const nameDefinitions = (isChosen: (definition: Definition) => boolean): void => {
    for (const source of project.sources) {
      for (const definition of source.definitions.filter(isChosen)) {
        const name = claim(source, definition.name);
        const own = ownTypeOf(definition);
        names.set(definition, name);
        if (!own) continue;
        names.set(own, name);
        defining.add(own);
      }
    }
  };
  const seen = new Set<Model>();
  const undeclared: [Definition, Model][] = [];
  const nameInside = (definition: Definition, root: Model): void => {
    const stack = [root];
    for (let model = stack.pop(); model; model = stack.pop()) {
      const comesLater =
        isNamed(model) && ownTypeOf(model.owner) === model && model.owner !== definition;
      if (seen.has(model) || comesLater) continue;
      if (isNamed(model)) {
        seen.add(model);
        declared.get(model.home)?.push(model);
        if (!names.has(model)) names.set(model, claim(model.home, model.hint));
      }
      const others = model.kind === "record" ? model.others : undefined;
      if (others) undeclared.push([definition, others]);
      stack.push(
        ...partsOfModel(model)
          .filter((part) => part !== others)
          .toReversed(),
      );
    }
  };
  // A supplement takes no name from the others, nor from the types inside them.
  for (const areSupplements of [false, true]) {
    const isChosen = ({ isSupplement }: Definition): boolean => isSupplement === areSupplements;
    nameDefinitions(isChosen);
    for (const [definition, root] of models) if (isChosen(definition)) nameInside(definition, root);
  }
  for (const [definition, others] of undeclared) nameInside(definition, others);

  const loose = firstReached(models.values(), partsOfModel, (model) => implied.get(model));
  return {
    models,
    declared,
    defining,
    modelOf,
    ownTypeOf,
    nameOf,
    namesIn: (source) =>
      new Set([...source.definitions, ...(declared.get(source) ?? [])].map(nameOf)),
    isLoose: (definition) => loose.has(modelOf(definition)),
    untypedIn: (definition) => loose.get(modelOf(definition)),
  };
}

export function descriptionOfModel(named: Named, { defining }: ModelSet): string | undefined {
  return defining.has(named) ? named.owner.schema.description : named.description;
}

import { isClosed, liveKinds } from "../../analysis/simplify/emptiness.js";
import { free, type Shape } from "../../analysis/simplify/shape.js";
import { intersect, localShape, resolve, shapeOf } from "../../analysis/simplify/simplify.js";
import { Budget } from "../../base/budget.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import type { Json } from "../../base/json.js";
import { Kind, type Kinds, kindOf } from "../../base/kinds.js";
import { memo } from "../../base/memo.js";
import {
  anything,
  type Definition,
  descriptionOf,
  type Project,
  type Schema,
} from "../../schema/model/schema.js";
import { diagnosticAt, type Origin } from "../../schema/resolve/location.js";
import { addsNoShape, isAlias, tellingBranches } from "./alternatives.js";
import {
  anyModel,
  type Model,
  neverModel,
  type RecordModel,
  type TypeHome,
  unionOf,
} from "./data-model.js";
import { branchWord, inside, placesOf } from "./places.js";

/** The records and branches that one definition may take. Merging can multiply them. */
const stepsPerDefinition = 2000;
const deepestNesting = 200;

export interface ProjectModels {
  readonly models: ReadonlyMap<Definition, Model>;
  /** The models of schemas with no `type`. They cannot hold the other values that those allow. */
  readonly implied: ReadonlyMap<Model, Origin>;
}

/** Models every definition of a project. */
export function modelProject(project: Project, report: Report): ProjectModels {
  return new Modeller(project, report).run();
}

class Modeller {
  private readonly project: Project;
  private readonly report: Report;
  private readonly places: ReadonlyMap<Schema, TypeHome>;
  private readonly built = new Map<TypeHome | Definition, Map<Schema, Model>>();
  private readonly unfinished = new Set<Schema>();
  private readonly unfilled: [RecordModel, Shape][] = [];
  private readonly implied = new Map<Model, Origin>();
  private readonly budgetOf = memo((_: Definition) => new Budget(stepsPerDefinition));

  constructor(project: Project, report: Report) {
    this.project = project;
    this.report = report;
    this.places = placesOf(project);
  }

  run(): ProjectModels {
    const models = new Map<Definition, Model>();
    for (const home of this.project.sources) {
      for (const owner of home.definitions) {
        const place = { home, owner, hint: owner.name, description: undefined };
        models.set(owner, orAny(this.ofSchema(owner.schema, place)));
      }
    }
    // Filling one record can add more. Undeclared keys come last, so that they claim no field's name.
    while (this.unfilled.length > 0) {
      for (const [record, shape] of this.unfilled) this.fillFields(record, shape);
      for (const [record, shape] of this.unfilled.splice(0))
        if (record.isOpen) record.others = this.ofOtherKeys(shape, record);
    }
    return { models, implied: this.implied };
  }

  private fillFields(record: RecordModel, { object }: Shape): void {
    for (const [key, schema] of object.properties) {
      const model = this.ofSchema(schema, inside(record, key));
      const field = { model, isRequired: object.required.has(key) };
      if (model !== neverModel)
        record.fields.set(key, { ...field, description: descriptionOf(schema) });
    }
  }

  private ofSchema(schema: Schema, fallback: TypeHome): Model {
    const written = this.places.get(schema);
    const place = written ?? fallback;
    // A merged schema has no place of its own, so each definition that needs it gets a copy.
    const scope = written ?? place.owner;
    const built = this.built.get(scope) ?? new Map<Schema, Model>();
    this.built.set(scope, built);
    const known = built.get(schema);
    if (known) return known;
    const model = this.ofUnfinished(schema, place, false);
    if (!this.unfinished.has(schema)) built.set(schema, model);
    return model;
  }

  private ofUnfinished(schema: Schema, place: TypeHome, isLoose: boolean): Model {
    if (this.unfinished.has(schema))
      return this.giveUp(place, "holds itself with no object's property in between");
    if (this.unfinished.size > deepestNesting) return this.giveUp(place, "nests too deeply");
    this.unfinished.add(schema);
    const model = this.ofShape(localShape(schema), place, isLoose);
    this.unfinished.delete(schema);
    return model;
  }

  /** With `isLoose`, a reference that only narrows the values at its target's keys gets the target's model. */
  private ofShape(local: Shape, place: TypeHome, isLoose: boolean): Model {
    const kinds = liveKinds(local) & Kind.json;
    if (kinds === 0) return neverModel;
    const [named, another] = local.refs;
    if (named && !another && addsNoShape(local, shapeOf(named.schema), isLoose))
      return this.ofSchema(named.schema, place);

    const shape = resolve(local);
    if (shape.values) return ofValues(shape.values, place);
    const branches = tellingBranches(shape);
    if (!branches) return this.ofKinds(shape, kinds, place);
    if (!this.spend(place, branches.length)) return this.giveUp(place, "has too many alternatives");
    const base = { ...shape, choices: free.choices };
    const models = branches.map((branch) => {
      const inner = {
        ...inside(place, branchWord(branch, branches)),
        origin: branch.origin ?? place.origin,
        description: branch.description,
      };
      return this.ofShape(intersect(base, localShape(branch)), inner, isAlias(branch));
    });
    return this.unionOf(models, place);
  }

  private unionOf(models: readonly Model[], place: TypeHome, isImplied = false): Model {
    const union = unionOf(models, place);
    const [cause] = isImplied
      ? [place.origin ?? place.owner]
      : models.flatMap((each) => this.implied.get(each) ?? []);
    if (union !== anyModel && cause) this.implied.set(union, cause);
    return union;
  }

  private ofKinds(shape: Shape, kinds: Kinds, place: TypeHome): Model {
    const { array, object, number } = shape;
    const hasKeys = object.properties.size > 0;
    const hasItems = array.rest !== anything || array.prefix.length > 0;
    // Without a `type`, `properties` is taken to mean an object, and `items` an array.
    const implied =
      (hasKeys || object.others.length > 0 ? Kind.object : 0) | (hasItems ? Kind.array : 0);
    const meant = kinds === Kind.json ? implied : kinds;
    if (meant === 0) return anyModel;
    const isMixed = (meant & Kind.object) !== 0 && (meant & ~(Kind.object | Kind.null)) !== 0;
    const objectPlace = isMixed ? inside(place, "Object") : place;
    const models: (Model | 0)[] = [
      meant & Kind.string && { kind: "string" },
      meant & Kind.number && { kind: meant & Kind.fraction ? "number" : integerKind(number) },
      meant & Kind.boolean && { kind: "boolean" },
      meant & Kind.array && this.ofArray(shape, inside(place, "Item")),
      meant & Kind.object && this.ofObject(shape, objectPlace),
      meant & Kind.null && { kind: "null" },
    ];
    const present = models.filter((model) => model !== 0);
    return this.unionOf(present, place, meant !== kinds);
  }

  /** A tuple is a list of whatever its positions hold. */
  private ofArray({ array }: Shape, place: TypeHome): Model {
    const positions = array.prefix.map((schema) =>
      localShape(schema).refs.length === 1
        ? this.ofUnfinished(schema, place, true)
        : this.ofSchema(schema, place),
    );
    const rest = array.max > array.prefix.length ? this.ofSchema(array.rest, place) : neverModel;
    return { kind: "list", of: orAny(this.unionOf([...positions, rest], place)) };
  }

  private ofObject(shape: Shape, place: TypeHome): Model {
    const { properties, required } = shape.object;
    if (properties.size === 0) return this.ofOtherKeys(shape, place);
    if (!this.spend(place, 1)) return this.giveUp(place, "merges into too many objects");
    const record: RecordModel = {
      ...place,
      kind: "record",
      fields: new Map(),
      requiredCount: required.size,
      isOpen: !isClosed(shape.object),
      others: { kind: "map", of: anyModel },
    };
    this.unfilled.push([record, shape]);
    return record;
  }

  private ofOtherKeys({ object }: Shape, place: TypeHome): Model {
    const inner = inside(place, "Value");
    const { patterns = [], otherwise = anything } = object.others[0] ?? {};
    const schemas = [...patterns.map(({ schema }) => schema), otherwise];
    const values = schemas.map((schema) => this.ofSchema(schema, inner));
    return { kind: "map", of: orAny(this.unionOf(values, inner)) };
  }

  private spend({ owner }: TypeHome, steps: number): boolean {
    const budget = this.budgetOf(owner);
    // One wide union is no explosion, so the step that uses the budget up is still taken.
    const hasRoom = budget.allows();
    budget.allows(steps - 1);
    return hasRoom;
  }

  private giveUp({ owner }: TypeHome, reason: string): Model {
    const message = `${owner.name} ${reason}, so its models in other languages keep a part of it as plain JSON.`;
    this.report(diagnosticAt("warning", owner, "", { code: "loose-model", message }));
    return anyModel;
  }
}

function integerKind({ min, max }: Shape["number"]): "integer" | "unsigned" | "number" {
  const isWide = [min, max].some(
    ({ value }) => Number.isFinite(value) && Math.abs(value) > 2 ** 63,
  );
  if (!isWide) return "integer";
  return min.value >= 0 && max.value <= 2 ** 64 ? "unsigned" : "number";
}

function orAny(model: Model): Model {
  return model === neverModel ? anyModel : model;
}

function ofValues(values: readonly Json[], place: TypeHome): Model {
  const strings = values.filter((value) => typeof value === "string");
  const booleans = values.filter((value) => typeof value === "boolean");
  const numbers = values.filter((value) => typeof value === "number");
  const kinds = values.reduce<Kinds>((all, value) => all | kindOf(value), 0);
  const stringPlace = kinds & ~(Kind.string | Kind.null) ? inside(place, "Text") : place;
  const models: (Model | 0)[] = [
    kinds & Kind.string && { ...stringPlace, kind: "enum", values: strings },
    kinds & Kind.number &&
      (numbers.every(Number.isSafeInteger)
        ? { kind: "literal", base: "integer", values: numbers }
        : { kind: "number" }),
    kinds & Kind.boolean &&
      (booleans.length > 1
        ? { kind: "boolean" }
        : { kind: "literal", base: "boolean", values: booleans }),
    kinds & Kind.array && { kind: "list", of: anyModel },
    kinds & Kind.object && { kind: "map", of: anyModel },
    kinds & Kind.null && { kind: "null" },
  ];
  return unionOf(
    models.filter((model) => model !== 0),
    place,
  );
}

import type { Definition, Source } from "../../schema/model/schema.js";
import { isNamed, type Model, type Named } from "../models/data-model.js";
import type { ModelSet } from "../models/model-set.js";
import { functionStem, type Imports } from "../models/modules.js";
import { literal } from "./literals.js";

const primitives = {
  null: "None",
  boolean: "bool",
  integer: "int",
  unsigned: "int",
  number: "float",
  string: "str",
};

/** How one Python module spells types and the functions that read them, and what it has used. */
export class PythonModule {
  readonly source: Source;
  readonly set: ModelSet;
  readonly imports: Imports;
  /** Names from the standard library, and the helpers that the module holds itself. */
  readonly used = new Set<string>();
  readonly usedOfRuntime = new Set<string>();

  constructor(source: Source, set: ModelSet, imports: Imports) {
    this.source = source;
    this.set = set;
    this.imports = imports;
  }

  use(name: string): string {
    this.used.add(name);
    return name;
  }

  /** A built-in name, which one of the module's own types may hide. */
  builtin(name: string): string {
    return this.set.namesIn(this.source).has(name) ? this.use("builtins.") + name : name;
  }

  runtime(name: string): string {
    this.usedOfRuntime.add(name);
    return `_runtime.${name}`;
  }

  nameOf(named: Named): string {
    return this.imports.prefix(named.home, ".") + this.set.nameOf(named);
  }

  stemOf(definition: Definition, home = this.source): string {
    return functionStem(definition, home);
  }

  /** With `isSpelt`, a union is written out even if it has a name. */
  typeOf(model: Model, isSpelt = false): string {
    const literals = this.literalsOf(model);
    if (literals !== undefined) return `${this.use("Literal")}[${literals}]`;
    switch (model.kind) {
      case "list":
        return `list[${this.typeOf(model.of)}]`;
      case "map":
        return `dict[str, ${this.typeOf(model.of)}]`;
      case "nullable":
        return `${this.typeOf(model.of)} | None`;
      case "union":
        return isSpelt || this.isInline(model)
          ? this.alternativesOf(model.members)
          : this.nameOf(model);
      case "record":
      case "enum":
        return this.nameOf(model);
      case "any":
      case "never":
      case "literal":
        return this.use("Any");
      default:
        return primitives[model.kind];
    }
  }

  /** Whether a type's annotation names another module, which may still be empty on import. */
  namesOtherModule(model: Model, isSpelt: boolean): boolean {
    if ("of" in model) return this.namesOtherModule(model.of, false);
    if (model.kind === "union" && (isSpelt || this.isInline(model)))
      return model.members.some((member) => this.namesOtherModule(member, false));
    return isNamed(model) && model.home !== this.source && !this.isInline(model);
  }

  /**
   * Whether annotations spell a type out. An alias is evaluated on import, when a module in a cycle
   * may still be empty, so only a definition's union of its own module's types goes by its name.
   */
  isInline(model: Model): boolean {
    if (model.kind === "union")
      return (
        !this.set.defining.has(model) || !model.members.every((each) => isAt(model.home, each))
      );
    return this.literalsOf(model) !== undefined;
  }

  /** An expression for the function that turns JSON data into a model. */
  readerOf(model: Model, within?: Definition): string {
    const literals = this.literalsOf(model);
    if (literals !== undefined) return `${this.use("_literal")}(${literals})`;
    if ("of" in model) return `${this.use(`_${model.kind}`)}(${this.readerOf(model.of, within)})`;
    if (model.kind === "record") return `${this.nameOf(model)}.from_dict`;
    if (model.kind === "enum") return this.nameOf(model);
    if (model.kind !== "union")
      return this.use(model.kind === "unsigned" ? "_integer" : `_${model.kind}`);
    if (this.set.defining.has(model) && model.owner !== within)
      return `${this.imports.prefix(model.home, ".")}${this.stemOf(model.owner, model.home)}_from_dict`;
    return `${this.use("_either")}(${model.members.map((member) => this.readerOf(member)).join(", ")})`;
  }

  private alternativesOf(members: readonly Model[]): string {
    const literals = members.flatMap((member) => this.literalsOf(member) ?? []);
    const types = members.map((member) =>
      this.literalsOf(member) === undefined
        ? this.typeOf(member)
        : `${this.use("Literal")}[${literals.join(", ")}]`,
    );
    return [...new Set(types)].join(" | ");
  }

  private literalsOf(model: Model): string | undefined {
    const isLiteral =
      model.kind === "literal" ||
      (model.kind === "enum" && model.values.length === 1 && !this.set.defining.has(model));
    return isLiteral ? model.values.map(literal).join(", ") : undefined;
  }
}

function isAt(home: Source, model: Model): boolean {
  if ("of" in model) return isAt(home, model.of);
  return !isNamed(model) || (model.home === home && model.kind !== "union");
}

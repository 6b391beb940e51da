import type { Source } from "../../schema/model/schema.js";
import type { Model, Named } from "../models/data-model.js";
import type { ModelSet } from "../models/model-set.js";
import type { Imports } from "../models/modules.js";

/** One source's file. It notes what its code names outside itself, for the imports. */
export class RustModule {
  readonly source: Source;
  readonly set: ModelSet;
  readonly imports: Imports;
  readonly usedOfRuntime = new Set<string>();
  readonly usedOfStrict = new Set<string>();
  readonly paths = new Set<string>();
  /** The lints that the schema's own names, texts or numbers may set off. */
  readonly allowed = new Set<string>(["dead_code"]);
  private readonly ownNames: ReadonlySet<string>;

  constructor(source: Source, set: ModelSet, imports: Imports) {
    this.source = source;
    this.set = set;
    this.imports = imports;
    this.ownNames = set.namesIn(source);
  }

  runtime(name: string): string {
    this.usedOfRuntime.add(name);
    return `runtime::${name}`;
  }

  strict(name: string): string {
    this.usedOfStrict.add(name);
    return `strict::${name}`;
  }

  /** The last name of a path, unless one of the module's own types has it. */
  use(path: string): string {
    const name = path.replace(/.*::/, "");
    if (path.startsWith("runtime::")) this.usedOfRuntime.add(name);
    if (this.ownNames.has(name)) return path;
    if (path !== "std::result::Result") this.paths.add(path);
    return name;
  }

  nameOf(named: Named): string {
    return this.imports.prefix(named.home, "::") + this.set.nameOf(named);
  }

  typeOf(model: Model, isBoxed: (named: Named) => boolean = () => false): string {
    switch (model.kind) {
      case "any":
      case "never":
        return "serde_json::Value";
      case "null":
        return "()";
      case "boolean":
        return "bool";
      case "integer":
        return "i64";
      case "unsigned":
        return "u64";
      case "number":
        return "f64";
      case "string":
        return "String";
      case "literal":
        return this.typeOf({ kind: model.base });
      case "list":
        return `Vec<${this.typeOf(model.of)}>`;
      case "map":
        return `std::collections::BTreeMap<String, ${this.typeOf(model.of)}>`;
      case "nullable":
        return `Option<${this.typeOf(model.of, isBoxed)}>`;
      default:
        return isBoxed(model) ? `Box<${this.nameOf(model)}>` : this.nameOf(model);
    }
  }
}

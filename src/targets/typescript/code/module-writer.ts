import { basename, dirname, relative } from "pathe";
import { groupBy } from "../../../base/group-by.js";
import { compareText } from "../../../base/json.js";
import { camelCase, pascalCase, startsLikeIdentifier, upperFirst } from "../../../base/words.js";
import {
  type Code,
  code,
  type Declaration,
  type ExportedSymbol,
  flattened,
  type Name,
  namesIn,
  render,
} from "./code.js";
import { constDeclaration } from "./declarations.js";
import { stringLiteral } from "./escape.js";
import { fits } from "./layout.js";

export type Flavour = "ts" | "js" | "d.ts";

const sections = ["types", "functions", "checks", "descriptions"] as const;
export type Section = (typeof sections)[number];

export interface RenderedModule extends Readonly<Record<Section, string>> {
  readonly imports: string;
}

/** Keywords, the globals that generated code uses, and the variables of its functions. */
const unavailable = new Set(
  `arguments async await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof undefined var void while with yield
  Array Infinity Number Object RegExp Set count depth index init input item key options required size text value`.split(
    /\s+/,
  ),
);

/** Collects one module's declarations, hands out its names and works out its imports. */
export class ModuleWriter {
  readonly module: string;
  /** The features of the runtime that this module's data calls on. */
  readonly features = new Set<string>();
  private readonly taken: Set<string>;
  private readonly variables = new Set<string>();
  private readonly nextSuffix = new Map<string, number>();
  private readonly imports = new Map<string, Name>();
  private readonly constants = new Map<string, Name>();
  private readonly written = new Set<Declaration>();
  private readonly declarations: Record<Section, Declaration[]> = {
    types: [],
    functions: [],
    checks: [],
    descriptions: [],
  };

  /** `exports` are all the names that the module may export; imports and private names avoid them. */
  constructor(module: string, exports: Iterable<string>) {
    this.module = module;
    this.taken = new Set(exports);
  }

  /** The name by which this module knows a symbol. */
  use(symbol: ExportedSymbol): Code {
    if (symbol.module === this.module) return symbol.name;
    const id = `${symbol.module}#${symbol.name}`;
    const name = this.imports.get(id) ?? {
      kind: "import",
      name: this.privateName(this.isFree(symbol.name) ? symbol.name : aliasOf(symbol)),
      symbol,
    };
    this.imports.set(id, name);
    return name;
  }

  /** The name of a private declaration, which is written only if code that is written names it. */
  local(wanted: string, declare: (name: string) => Declaration): Name {
    const name = this.privateName(wanted);
    return { kind: "local", name, declaration: declare(name) };
  }

  /** The name of a private constant. Equal values of one type share one. */
  constant(wanted: string, value: Code, type?: Code): Name {
    const text = render(code`${type ?? ""} ${value}`);
    const known =
      this.constants.get(text) ??
      this.local(wanted, (name) => constDeclaration({ name, isPrivate: true }, type, value));
    this.constants.set(text, known);
    return known;
  }

  /** Claims a top-level name that is as close to `wanted` as it can be. */
  privateName(wanted: string): string {
    let name = wanted;
    let suffix = this.nextSuffix.get(wanted) ?? 2;
    while (!this.isFree(name)) name = `${wanted}${/\d$/.test(wanted) ? "_" : ""}${suffix++}`;
    this.nextSuffix.set(wanted, suffix);
    this.taken.add(name);
    return name;
  }

  /** A name for a function's variable that shadows nothing at the top level. */
  variableName(hint: string, inFunction: Set<string>): string {
    const plain = camelCase(pascalCase(hint));
    const base = startsLikeIdentifier(plain) ? plain : `key${plain}`;
    let name = base;
    for (
      let count = 1;
      unavailable.has(name) || this.taken.has(name) || inFunction.has(name);
      count++
    ) {
      name = `${base}Value${count > 1 ? count : ""}`;
    }
    inFunction.add(name);
    this.variables.add(name);
    return name;
  }

  add(section: Section, declaration: Declaration): void {
    const kept = {
      ...declaration,
      code: flattened(declaration.code),
      declared: flattened(declaration.declared),
    };
    if (!declaration.isEager) this.declarations[section].push(kept);
    for (const name of namesIn(declaration.code)) {
      if (name.kind !== "local" || this.written.has(name.declaration)) continue;
      this.written.add(name.declaration);
      this.add("checks", name.declaration);
    }
    if (declaration.isEager) this.declarations[section].push(kept);
  }

  exports(): ExportedSymbol[] {
    return sections
      .flatMap((section) => this.declarations[section])
      .flatMap(({ exported = [] }) => exported.map((each) => ({ module: this.module, ...each })));
  }

  /** `specifierOf` gives the text to import from for a module of another output. */
  render(
    flavour: Flavour,
    importExtension: string,
    specifierOf: (module: string) => string | undefined = () => undefined,
  ): RenderedModule & { imported: ExportedSymbol[] } {
    const used = new Set<Name>();
    const rendering = {
      withoutTypes: flavour === "js",
      onName: (name: Name) => void used.add(name),
    };
    const textOf = ({ code, declared }: Declaration): string =>
      render(flavour === "d.ts" ? declared : code, rendering);
    const bodies = sections.map((section) =>
      this.declarations[section].map(textOf).filter(Boolean).join("\n\n"),
    );
    const symbols = [...used].flatMap((each) =>
      each.kind === "import" ? [{ ...each.symbol, local: each.name }] : [],
    );
    const [types = "", functions = "", checks = "", descriptions = ""] = bodies;
    const linked = symbols.map((symbol) => {
      const module = specifierOf(symbol.module);
      return module === undefined ? symbol : { ...symbol, module, isVerbatim: true };
    });
    const imports = linkStatements("import", this.module, linked, importExtension);
    // A file with neither imports nor exports would be a script, not a module.
    return {
      imports: bodies.some(Boolean) ? imports : "export {};",
      types,
      functions,
      checks,
      descriptions,
      imported: symbols,
    };
  }

  private isFree(name: string): boolean {
    return !this.taken.has(name) && !unavailable.has(name) && !this.variables.has(name);
  }
}

/** `State` of `bakery` becomes `BakeryState`, and `isState` becomes `isBakeryState`. */
function aliasOf({ module, name, isType }: ExportedSymbol): string {
  const stem = pascalCase(module.startsWith("runtime/") ? "runtime" : basename(module));
  const owner = startsLikeIdentifier(stem) ? stem : `V${stem}`;
  const [, verb = "", rest = name] = /^(_?is|_)(\P{Ll}.*)$/u.exec(name) ?? [];
  return isType || verb !== "" ? `${verb}${owner}${rest}` : camelCase(owner) + upperFirst(name);
}

/** The import or re-export statements for these symbols, sorted by module and by name. */
export function linkStatements(
  keyword: "import" | "export",
  from: string,
  symbols: readonly (ExportedSymbol & { readonly local?: string })[],
  extension: string,
): string {
  return [...groupBy(symbols, ({ module }) => module)]
    .map(([module, group]) => ({
      path: group[0]?.isVerbatim
        ? module
        : relative(`/${dirname(from)}`, `/${module}${extension || ".*"}`),
      group,
    }))
    .sort((left, right) => compareText(left.path, right.path))
    .map(({ path, group }) => {
      const onlyTypes = group.every(({ isType }) => isType);
      const names = group
        .sort(
          (left, right) =>
            compareText(left.name.toLowerCase(), right.name.toLowerCase()) ||
            compareText(left.name, right.name),
        )
        .map(
          ({ name, local = name, isType }) =>
            `${isType && !onlyTypes ? "type " : ""}${name}${local === name ? "" : ` as ${local}`}`,
        );
      const specifier = (
        path.startsWith("../") || group[0]?.isVerbatim ? path : `./${path}`
      ).replace(/\.\*$/, "");
      const around = (braced: string): string =>
        `${keyword} ${onlyTypes ? "type " : ""}${braced} from ${stringLiteral(specifier)};`;
      const line = around(`{ ${names.join(", ")} }`);
      return fits(line, 100) ? line : around(`{\n  ${names.join(",\n  ")},\n}`);
    })
    .join("\n");
}

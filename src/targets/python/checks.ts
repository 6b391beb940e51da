import type { Json } from "../../base/json.js";
import type { Rule, Rules } from "../../checks/lower-rules.js";
import { snakeIdentifier } from "../models/modules.js";
import { bracketed } from "../native/layout.js";
import type { NativeModule, NativeProject, NativeType } from "../native/native-project.js";
import { Names } from "../native/scope.js";
import { CheckNames } from "./check-names.js";
import { routineBody } from "./guards.js";
import { block, dictionary, docstring, literal } from "./literals.js";
import { wholeType } from "./models.js";
import type { PythonModule } from "./python-module.js";

/** A module's guards and entry functions, then their helpers, constants and descriptions. */
export function checkDeclarations(
  native: NativeModule,
  project: NativeProject,
  module: PythonModule,
): string[] {
  return new Checks(native, project, module).all();
}

class Checks {
  private readonly native: NativeModule;
  private readonly project: NativeProject;
  private readonly module: PythonModule;
  private readonly names: CheckNames;
  private readonly recipeNames = new Names();
  private readonly recipes: string[] = [];

  constructor(native: NativeModule, project: NativeProject, module: PythonModule) {
    this.native = native;
    this.project = project;
    this.module = module;
    this.names = new CheckNames({
      runtime: (name) => module.runtime(name),
      use: (name) => module.use(name),
      guard: (index, isCounted) =>
        this.nameIn(index, (stem) => (isCounted ? `_is_${stem}_at` : `is_${stem}`)),
    });
  }

  all(): string[] {
    const { types, scope } = this.native;
    const functions = types.flatMap((type) => [
      ...type.omissions.map((text) => `# ${text}`),
      ...this.guard(type),
      ...this.entryFunctions(type),
      ...this.recipeFunctions(type),
    ]);
    const helpers = scope.helpers.map(({ name, ...body }) =>
      block(signature(`_check_${name}`, body.isCounted), routineBody(body, name, this.names)),
    );
    const descriptions = types.flatMap((type) => this.description(type));
    const constants = [...this.names.constants, ...this.recipes];
    const data = [...(constants.length > 0 ? [constants.join("\n")] : []), ...descriptions];
    const last = this.names.readsRuntimeOnImport ? [this.optional(data)] : data;
    return [...functions, ...helpers, ...last];
  }

  /** The runtime may be missing, or `sys.path` may lead to that of another output, which has other parts. */
  private optional(statements: readonly string[]): string {
    const errors = ["NameError", "AttributeError"].map((name) => this.module.builtin(name));
    const head = `with ${this.module.use("contextlib.")}suppress(${errors.join(", ")})`;
    return `# Only the checks need these, and the runtime.\n${block(head, [statements.join("\n\n")])}`;
  }

  /** The name of something that belongs to a type, as this module must write it. */
  private nameIn(index: number, spell: (stem: string) => string): string {
    const { definition, source } = this.project.types[index] as NativeType;
    return this.module.imports.prefix(source, ".") + spell(this.module.stemOf(definition, source));
  }

  private guard({ definition, guard }: NativeType): string[] {
    if (!guard) return [];
    const { module } = this;
    const stem = module.stemOf(definition);
    const docs = docstring(`Whether plain JSON data is a valid ${module.set.nameOf(definition)}.`);
    const body = routineBody(guard, stem, this.names);
    if (!guard.isCounted) return [block(signature(`is_${stem}`, false), [...docs, ...body])];
    if (guard.isLimited)
      body.unshift(
        block(`if depth > ${module.runtime("MAX_DEPTH")}`, [`raise ${module.runtime("TooDeep")}`]),
      );
    const run = `return ${module.runtime("passes")}(_is_${stem}_at, data)`;
    return [
      block(signature(`is_${stem}`, false), [...docs, run]),
      block(signature(`_is_${stem}_at`, true), body),
    ];
  }

  private entryFunctions({ definition, functions }: NativeType): string[] {
    if (!functions.validate) return [];
    const { module } = this;
    const stem = module.stemOf(definition);
    const isLoose = module.set.isLoose(definition);
    const model = wholeType(definition, module) + (isLoose ? ` | ${module.use("Any")}` : "");
    const call = (name: string, ...given: string[]): string =>
      `${module.runtime(name)}(${given.join(", ")})`;
    const converted = (data: string): string[] => [
      `data = ${data}`,
      `return ${call(isLoose ? "to_model_or_data" : "to_model", `${stem}_from_dict`, "data")}`,
    ];
    const made: string[] = [];
    const write = (
      verb: string,
      parameter: string,
      returns: string,
      text: string,
      body: string[],
    ): void => {
      made.push(
        block(`def ${verb}_${stem}(${parameter}) -> ${returns}`, [...docstring(text), ...body]),
      );
    };
    const [rules, validate] = [rulesName(stem), `validate_${stem}`];
    write(
      "validate",
      "data: object",
      `list[${module.runtime("Issue")}]`,
      "The issues of plain JSON data. There are none if it is valid.",
      [`return [] if is_${stem}(data) else ${call("explain", rules, "data")}`],
    );
    write(
      "load",
      "data: object",
      model,
      "Checks plain JSON data and gives its model, or raises `SchemaError`.",
      converted(call("checked", "data", validate)),
    );
    if (functions.parse)
      write("parse", "text: str | bytes", model, "Parses JSON text strictly, then loads it.", [
        `return load_${stem}(${call("parse_json", "text")})`,
      ]);
    if (functions.build)
      write(
        "build",
        "data: object",
        model,
        "Fills in constants, defaults and hashes, then loads the new value.",
        converted(call("build", rules, "data", validate)),
      );
    if (!functions.digests) return made;
    const canonical = `canonical_${stem}(value)`;
    write(
      "canonical",
      "value: object",
      "str",
      "Checks a model or plain data, and gives its RFC 8785 text.",
      [`return ${call("checked_json", "value", validate)}`],
    );
    write("sha256", "value: object", "str", "The sha256 of the checked, canonical text, in hex.", [
      `return ${call("sha256_hex", canonical)}`,
    ]);
    write(
      "digest",
      "value: object",
      "str",
      "The sha256 of the checked, canonical text, as `sha256:` and base64url.",
      [`return ${call("sha256_digest", canonical)}`],
    );
    return made;
  }

  private recipeFunctions({ definition, recipes }: NativeType): string[] {
    const { module } = this;
    return recipes.flatMap(({ label, recipe }) => {
      const stem = this.recipeNames.claim(`${module.stemOf(definition)}_${snakeIdentifier(label)}`);
      const constant = `_${stem.toUpperCase()}_RECIPE`;
      this.recipes.push(`${constant}: ${module.runtime("Recipe")} = ${literal(recipe as Json)}`);
      const written = (name: string, returns: string, helper: string, text: string): string =>
        block(`def ${name}(value: object) -> ${returns}`, [
          ...docstring(text),
          `return ${module.runtime(helper)}(${constant}, value)`,
        ]);
      const purpose = `Whether ${JSON.stringify(recipe.field)} holds the value's own digest.`;
      return [
        written(
          `${stem}_key`,
          "str",
          "recipe_key",
          `The canonical text that the recipe "${label}" hashes.`,
        ),
        written(`${stem}_digest`, "str", "recipe_digest", `The digest of the recipe "${label}".`),
        ...(recipe.field === undefined
          ? []
          : [written(`verify_${stem}_digest`, "bool", "verify_recipe", purpose)]),
      ];
    });
  }

  /** The schema as data, which explains a guard's failures and guides the builder. */
  private description({ definition, rules, selfDigests }: NativeType): string[] {
    if (rules === undefined) return [];
    const sealed: Rule[] =
      selfDigests.length > 0
        ? [
            {
              keyword: "selfDigests",
              op: "value",
              value: selfDigests.map(({ recipe }) => recipe as Json),
            },
          ]
        : [];
    const value = this.rules(
      typeof rules === "boolean" ? rules : [...rules, ...sealed],
      definition.name,
    );
    const name = rulesName(this.module.stemOf(definition));
    return [`${name}: ${this.module.runtime("Description")} = ${value}`];
  }

  private rules(rules: Rules, hint: string): string {
    if (typeof rules === "boolean") return literal(rules);
    return dictionary(rules.map((rule) => [rule.keyword, this.rule(rule, hint)]));
  }

  private rule(rule: Rule, hint: string): string {
    const { names } = this;
    const { scope } = this.native;
    const inner = (rules: Rules): string => this.rules(rules, hint);
    const pair = (...parts: string[]): string => bracketed("(", parts, ")");
    switch (rule.op) {
      case "value":
        return literal(rule.value);
      case "pattern":
        return pair(literal(rule.pattern.source), names.pattern(scope.pattern(rule.pattern, hint)));
      case "format":
        names.readsRuntimeOnImport = true;
        return pair(literal(rule.format), names.format(rule.format));
      case "call":
        return `lambda: ${this.nameIn(rule.guard, rulesName)}`;
      case "schema":
        return inner(rule.rules);
      case "list":
        return bracketed("[", rule.list.map(inner), "]");
      case "by-key":
        return dictionary(rule.entries.map(([key, each]) => [key, inner(each)]));
      case "by-pattern": {
        const pairs = rule.entries.map(([pattern, each]) =>
          pair(names.pattern(scope.pattern(pattern, hint)), inner(each)),
        );
        return bracketed("[", pairs, "]");
      }
    }
  }
}

function rulesName(stem: string): string {
  return `_${stem.toUpperCase()}_RULES`;
}

function signature(name: string, isCounted: boolean): string {
  return `def ${name}(data: object${isCounted ? ", depth: int" : ""}) -> bool`;
}

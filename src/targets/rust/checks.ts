import type { Recipe } from "../../../templates/runtime/recipe.js";
import { functionStem, snakeIdentifier } from "../models/modules.js";
import { needsCount, nodesIn, reads } from "../native/conditions.js";
import { descriptionText } from "../native/description.js";
import { bracketed, fits, indented } from "../native/layout.js";
import type { NativeModule, NativeProject, NativeType } from "../native/native-project.js";
import type { Routine } from "../native/routine.js";
import { Names } from "../native/scope.js";
import { visible } from "../typescript/code/escape.js";
import { CheckNames } from "./check-names.js";
import { routineBody } from "./guards.js";
import { placeText, recipeStatic } from "./recipes.js";
import type { RustModule } from "./rust-module.js";
import { beyondSendLimit } from "./send-limit.js";
import { block, rawString, stringLiteral } from "./syntax.js";

/** A module's guards and entry functions, then their helpers, statics and descriptions. */
export function checkDeclarations(
  native: NativeModule,
  project: NativeProject,
  module: RustModule,
): string[] {
  return new Checks(native, project, module).all();
}

class Checks {
  private readonly native: NativeModule;
  private readonly project: NativeProject;
  private readonly module: RustModule;
  private readonly names: CheckNames;
  private readonly recipeNames = new Names();
  /** Each recipe's stem, and the static that holds it. */
  private readonly recipes = new Map<string, { stem: string; name: string; code: string }>();

  constructor(native: NativeModule, project: NativeProject, module: RustModule) {
    this.native = native;
    this.project = project;
    this.module = module;
    this.names = new CheckNames({
      runtime: (name) => module.runtime(name),
      value: () => module.use("serde_json::Value"),
      guard: (index, isCounted) =>
        this.nameIn(index, (stem) => `${isCounted ? "meets" : "is"}_${stem}`),
      allow: (lint) => module.allowed.add(lint),
    });
  }

  all(): string[] {
    const { types, scope } = this.native;
    const functions = types.flatMap((type) => [
      ...type.omissions.map((text) => `// ${visible(text)}`),
      ...this.guard(type),
      ...this.entryFunctions(type),
      ...this.recipeFunctions(type),
    ]);
    const helpers = scope.helpers.map(({ name, ...body }) =>
      this.routine(`fn check_${name}`, body, name),
    );
    const schemas = types.flatMap((type) => this.schema(type));
    const { statics } = this.names;
    const recipes = [...this.recipes.values()].map(({ code }) => code);
    const joined = statics.length > 0 ? [statics.join("\n")] : [];
    return [...functions, ...helpers, ...joined, ...recipes, ...schemas];
  }

  /** The name of something that belongs to a type, as this module must write it. */
  private nameIn(index: number, spell: (stem: string) => string): string {
    const { definition, source } = this.project.types[index] as NativeType;
    return this.module.imports.prefix(source, "::") + spell(functionStem(definition, source));
  }

  private routine(
    head: string,
    body: Omit<Routine, "name">,
    hint: string,
    isLimited = false,
  ): string {
    const { module, names } = this;
    const nodes = [...body.steps, body.verdict];
    const value = `${reads(nodes, "value") ? "value" : "_"}: &${names.outside.value()}`;
    // A key is checked by itself, from depth 0.
    const leaves = nodesIn(nodes).filter(
      (node) => node.op === "unique" || (node.op === "call" && node.subject !== "key"),
    );
    const at = isLimited || needsCount(leaves) ? "at" : "_";
    const parameters = body.isCounted ? [value, `${at}: ${module.runtime("At")}`] : [value];
    return block(signature(head, parameters, "bool"), [
      ...(isLimited ? [block("if at.is_too_deep()", ["return false;"])] : []),
      ...routineBody(body, { names, hint }),
    ]);
  }

  private guard({ definition, source, guard }: NativeType): string[] {
    if (!guard) return [];
    const { module } = this;
    const stem = functionStem(definition, source);
    const head = `/// Whether a value is a valid [\`${module.set.nameOf(definition)}\`].\npub fn is_${stem}`;
    if (!guard.isCounted) return [this.routine(head, guard, stem)];
    return [
      block(signature(head, [`value: &${this.names.outside.value()}`], "bool"), [
        `${module.runtime("passes")}(meets_${stem}, value)`,
      ]),
      this.routine(`pub(crate) fn meets_${stem}`, guard, stem, guard.isLimited),
    ];
  }

  private entryFunctions({ definition, source, functions }: NativeType): string[] {
    if (!functions.validate) return [];
    const { module } = this;
    const stem = functionStem(definition, source);
    const write = (verb: string, docs: string, parameter: string, type: string, body: string) =>
      block(signature(`/// ${docs}\npub fn ${verb}_${stem}`, [parameter], type), [body]);
    const call = (name: string, given: string): string =>
      `${module.runtime(name)}(&${schemaName(stem)}, ${given})`;
    const isSent = !beyondSendLimit(module.set).has(module.set.modelOf(definition));
    const loading = (name: string, given: string): string =>
      isSent ? call(name, given) : `${module.runtime("to_model_here")}(&${call(name, given)}?)`;
    const value = `value: &${this.names.outside.value()}`;
    const model = this.result(this.wholeType(definition));
    const made = [
      write(
        "validate",
        "The issues of a value. There are none if it is valid.",
        value,
        `Vec<${module.use("runtime::Issue")}>`,
        call("validate", "value"),
      ),
      write(
        "load",
        "Checks a value, and gives its model.",
        value,
        model,
        loading("load_model", "value"),
      ),
    ];
    if (functions.parse) {
      const docs = "Parses JSON text strictly, checks it, and gives its model.";
      made.push(write("parse", docs, "text: &str", model, loading("parse_model", "text")));
    }
    if (functions.build) {
      const docs = "Fills in constants, defaults and hashes, then loads the new value.";
      made.push(write("build", docs, this.data(), model, loading("build_model", "data")));
    }
    if (!functions.digests) return made;
    const hashing = (verb: string, docs: string, body: string): string =>
      write(verb, docs, this.data(), this.result("String"), body);
    const mapped = (name: string): string => `canonical_${stem}(data).map(${module.runtime(name)})`;
    const checked = call("checked_json", "data");
    const sha256 = "The sha256 of the checked, canonical text";
    return [
      ...made,
      hashing("canonical", "Checks a model or plain data, and gives its RFC 8785 text.", checked),
      hashing("sha256", `${sha256}, in hex.`, mapped("sha256_hex")),
      hashing("digest", `${sha256}, as \`sha256:\` and base64url.`, mapped("sha256_digest")),
    ];
  }

  /** The type that bears a definition's name leaves out null, unless it is an alias. */
  private wholeType(definition: NativeType["definition"]): string {
    const { module } = this;
    const type = module.set.ownTypeOf(definition)
      ? module.typeOf(module.set.modelOf(definition))
      : module.set.nameOf(definition);
    return module.set.isLoose(definition) ? `${module.use("runtime::Loose")}<${type}>` : type;
  }

  private data(): string {
    return `data: &impl ${this.module.use("serde::Serialize")}`;
  }

  private result(type: string): string {
    const { module } = this;
    return `${module.use("std::result::Result")}<${type}, ${module.use("runtime::SchemaError")}>`;
  }

  private recipeFunctions(type: NativeType): string[] {
    return type.recipes.flatMap(({ label, recipe }) => {
      const { stem, name } = this.recipe(type, label, recipe);
      const write = (head: string, docs: string, returns: string, method: string): string =>
        block(signature(`/// ${docs}\npub fn ${head}`, [this.data()], returns), [
          `${name}.${method}(data)`,
        ]);
      const [text, quoted] = [this.result("String"), stringLiteral(label)];
      const made = [
        write(`${stem}_key`, `The canonical text that the recipe ${quoted} hashes.`, text, "key"),
        write(`${stem}_digest`, `The digest of the recipe ${quoted}.`, text, "digest"),
      ];
      if (recipe.field === undefined) return made;
      const docs = `Whether ${stringLiteral(recipe.field)} holds the value's own digest.`;
      return [...made, write(`verify_${stem}_digest`, docs, "bool", "verify")];
    });
  }

  private recipe(
    { definition, source }: NativeType,
    label: string,
    recipe: Recipe,
  ): { stem: string; name: string } {
    const key = `${definition.name} ${label}`;
    const known = this.recipes.get(key);
    if (known) return known;
    const stem = this.recipeNames.claim(
      `${functionStem(definition, source)}_${snakeIdentifier(label)}`,
    );
    const [name, type] = [`${stem.toUpperCase()}_RECIPE`, this.module.runtime("Recipe")];
    this.recipes.set(key, { stem, name, code: recipeStatic(name, type, recipe) });
    return { stem, name };
  }

  /** The schema as data, which explains a guard's failures and guides the builder. */
  private schema(type: NativeType): string[] {
    const { definition, source, rules, selfDigests } = type;
    if (rules === undefined) return [];
    const { module, names, project } = this;
    const nameOf = (index: number): string => project.types[index]?.definition.name ?? "";
    const { text, refs, patterns, formats } = descriptionText(rules, nameOf);
    const link = (kind: string, ...parts: string[]): string =>
      bracketed(`${module.runtime("Link")}::${kind}(`, parts, ")", { room: 88 });
    const links = [
      ...[...refs].map(([name, index]) =>
        link("Ref", stringLiteral(name), `&${this.nameIn(index, schemaName)}`),
      ),
      ...[...patterns].map(([written, pattern]) => {
        const name = names.pattern(this.native.scope.pattern(pattern, definition.name));
        return link("Regex", stringLiteral(written), `|text| ${name}.is_match(text)`);
      }),
      ...[...formats].map((name) => link("Format", stringLiteral(name), names.format(name))),
      ...selfDigests.map(({ label, recipe }) => {
        const { name } = this.recipe(type, label, recipe);
        return link("SelfDigest", placeText(recipe.field ?? ""), `|value| ${name}.seal(value)`);
      }),
    ];
    const [stem, schema] = [functionStem(definition, source), module.runtime("Schema")];
    const given = [`is_${stem}`, rawString(text), bracketed("&[", links, "]")];
    const head = `pub(crate) static ${schemaName(stem)}: ${schema} = ${schema}::new(`;
    return [`${head}\n${indented(given.join(",\n"))},\n);`];
  }
}

function schemaName(stem: string): string {
  return `${stem.toUpperCase()}_SCHEMA`;
}

/** `head` may start with lines of documentation. */
function signature(head: string, parameters: readonly string[], returns: string): string {
  const line = `${head}(${parameters.join(", ")}) -> ${returns}`;
  if (fits(line.slice(line.lastIndexOf("\n") + 1), 98)) return line;
  return `${head}(\n${indented(parameters.join(",\n"))},\n) -> ${returns}`;
}

import { placeKeys } from "../../../templates/runtime/projection.js";
import type { Recipe } from "../../../templates/runtime/recipe.js";
import { descriptionText } from "../native/description.js";
import type { NativeType } from "../native/native-project.js";
import type { Scope } from "../native/scope.js";
import { formatName, patternName } from "./conditions.js";
import { functionNames, recipeNames } from "./names.js";
import type { Runtime } from "./runtime.js";
import { block, comment, rawLiteral, stringLiteral } from "./syntax.js";

function documented(doc: string, head: string, ...body: string[]): string {
  return [...comment(doc), block(`func ${head}`, body)].join("\n");
}

/** An entry's functions beside its guard. `result` is the type that loading gives. */
export function entryFunctions(
  { functions }: NativeType,
  name: string,
  result: () => string,
  { use }: Runtime,
): string[] {
  if (!functions.validate) return [];
  const names = functionNames(name);
  const contract = `contractOf${name}`;
  const loading = (doc: string, head: string, method: string, input: string): string =>
    documented(
      doc,
      `${head} (model ${result()}, err error)`,
      `err = ${contract}.${use(method)}(&model, ${input})`,
      "return model, err",
    );
  const hashing = (own: string, doc: string, call: string): string =>
    documented(`${own} ${doc}`, `${own}(value any) (string, error)`, `return ${call}`);
  const canonical = `${names.canonical}(value)`;
  return [
    `var ${contract} = ${use("contractWith")}(${names.is}, describe${name})`,
    documented(
      `${names.validate} lists the issues of plain JSON data. Valid data has none.`,
      `${names.validate}(data any) []SchemaIssue`,
      `return ${contract}.${use("issuesOf")}(data)`,
    ),
    loading(
      `${names.load} checks plain JSON data, and gives its model.`,
      `${names.load}(data any)`,
      "loadInto",
      "data",
    ),
    functions.parse &&
      loading(
        `${names.parse} reads JSON text strictly, checks it, and gives its model.`,
        // In lower case, so that it hides no model.
        `${names.parse}[input ~string | ~[]byte](text input)`,
        "parseInto",
        "string(text)",
      ),
    functions.build &&
      loading(
        `${names.build} fills in constants, defaults and hashes, then checks.`,
        `${names.build}(data any)`,
        "buildInto",
        "data",
      ),
    ...(functions.digests
      ? [
          hashing(
            names.canonical,
            "checks a model or plain data, and gives its RFC 8785 text.",
            `${contract}.${use("checkedText")}(value)`,
          ),
          hashing(names.sha256, "hashes that text, in hex.", `${use("sha256Of")}(${canonical})`),
          hashing(
            names.digest,
            'hashes that text, as "sha256:" and base64url.',
            `${use("digestOf")}(${canonical})`,
          ),
        ]
      : []),
  ].filter((each) => each !== false);
}

export function recipeFunctions(type: NativeType, name: string, { use }: Runtime): string[] {
  const selfDigests = type.rules === undefined ? [] : type.selfDigests;
  const all = new Map([...type.recipes, ...selfDigests].map((each) => [each.label, each.recipe]));
  return [...all].flatMap(([label, recipe]) => {
    const names = recipeNames(name, label);
    const variable = `var ${names.recipe} = &${use("recipe")}{${recipeFields(recipe)}}`;
    if (!type.recipes.some((each) => each.label === label)) return [variable];
    const calling = (own: string, doc: string, returns: string, method: string): string =>
      documented(
        `${own} ${doc}`,
        `${own}(value any) ${returns}`,
        `return ${names.recipe}.${use(method)}(value)`,
      );
    const [quoted, text] = [JSON.stringify(label), "(string, error)"];
    const holds = `reports whether ${JSON.stringify(recipe.field)} holds the value's own digest.`;
    return [
      variable,
      calling(names.key, `gives the text that the recipe ${quoted} hashes.`, text, "projectedText"),
      calling(names.digest, `gives the digest of the recipe ${quoted}.`, text, "projectedDigest"),
      ...(recipe.field === undefined ? [] : [calling(names.verify, holds, "bool", "verifies")]),
    ];
  });
}

function recipeFields(recipe: Recipe): string {
  const { field, domain, ascii, length, encoding = "base64url" } = recipe;
  const prefix = recipe.prefix ?? (encoding === "hex" ? "" : "sha256:");
  const keysOf = (place: string): string => `{${placeKeys(place).map(stringLiteral).join(", ")}}`;
  const places = (["pick", "omit", "sort"] as const).map(
    (step) => recipe[step] && `${step}: [][]string{${recipe[step].map(keysOf).join(", ")}}`,
  );
  const fields = [
    ...places,
    field !== undefined && `field: []string${keysOf(field)}`,
    ascii && "ascii: true",
    domain && `domain: ${stringLiteral(domain)}`,
    prefix && `prefix: ${stringLiteral(prefix)}`,
    `encoding: "${encoding}"`,
    length && `length: ${length}`,
  ];
  return fields.filter(Boolean).join(", ");
}

/** A function and not a variable, since Go refuses variables that refer to each other. */
export function descriptionFunction(
  { rules, selfDigests }: NativeType,
  name: string,
  scope: Scope,
  typeNames: readonly string[],
  { use }: Runtime,
): string[] {
  if (rules === undefined) return [];
  const nameOf = (guard: number): string => typeNames[guard] ?? "";
  const { text, refs, patterns, formats } = descriptionText(rules, nameOf);
  const recipes = selfDigests.map(({ label }) => recipeNames(name, label).recipe);
  const links = [
    ...[...refs].map(([key, guard]) => `d.refs[${rawLiteral(key)}] = describe${nameOf(guard)}`),
    ...[...patterns].map(([key, pattern]) => {
      const variable = patternName(scope.pattern(pattern, name).name);
      return `d.patterns[${rawLiteral(key)}] = ${variable}.matches`;
    }),
    ...[...formats].map((key) => `d.formats[${rawLiteral(key)}] = ${formatName(key)}`),
    ...(recipes.length > 0 ? [`d.recipes = []*recipe{${recipes.join(", ")}}`] : []),
  ];
  const made = `${use("newDescription")}("${name}", \`${text}\`)`;
  const body = links.length > 0 ? [`d := ${made}`, ...links, "return d"] : [`return ${made}`];
  return [block(`func describe${name}() description`, body)];
}

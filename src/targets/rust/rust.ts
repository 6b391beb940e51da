import { emits } from "../../base/config/config.js";
import { compareText } from "../../base/json.js";
import { headerIn } from "../models/header.js";
import { modelSet } from "../models/model-set.js";
import { functionStem, Imports, type ModuleTree, moduleTree } from "../models/modules.js";
import { bracketed } from "../native/layout.js";
import { noteLooseEntries } from "../native/loose-entries.js";
import type { NativeProject } from "../native/native-project.js";
import { type Language, planNative } from "../native/plan.js";
import { Names } from "../native/scope.js";
import type { RenderTarget } from "../target.js";
import { checkDeclarations } from "./checks.js";
import { modelDeclarations, modelFacts } from "./models.js";
import { publicNames, replayHelpers, runtimeParts, strictHelpers } from "./runtime.js";
import { RustModule } from "./rust-module.js";
import { block, keywords, stringLiteral, useLines } from "./syntax.js";

const reserved = [
  ...keywords,
  ...["Self", "Option", "Vec", "String", "Box", "Serialize", "Deserialize"],
];

export const rust: Language = {
  name: "Rust",
  normalises: false,
  holdsLoneSurrogates: false,
  // A look-up compares its key with several others, which costs more than a `match` on each key.
  takesLoop: (named, readsEveryKey) => readsEveryKey || named > 2,
};

/** The modules that are not a source's. Each gives way to a source of its name. */
type OwnModules = Readonly<Record<"runtime" | "strict" | "tests", string>>;

/** A tree of modules for serde, and the runtime that they share. It can be mounted anywhere in a crate. */
export const render: RenderTarget = async (context) => {
  const { project, config, layouts, report } = context;
  const set = modelSet(project, reserved, report);
  const facts = modelFacts(set);
  const tree = moduleTree(project.sources, keywords);
  const native = planNative(context, rust);
  noteLooseEntries(native, set, report);
  const header = headerIn("//", layouts);
  const topLevel = tree.folders.get("") ?? [];
  const free = (name: string): string => (topLevel.includes(name) ? `${name}_` : name);
  const own = { runtime: free("runtime"), strict: free("strict"), tests: free("fixture_tests") };
  const [usedOfRuntime, usedOfStrict] = [new Set<string>(), new Set<string>()];
  // Checks need the whole folder anyway. Without them, a module holds its helpers and works alone.
  const sharesStrict = emits(config, "is");

  const files = new Map<string, string>();
  for (const source of project.sources) {
    const module = new RustModule(source, set, new Imports(tree, source));
    const planned = native.modules.get(source);
    const models = modelDeclarations(module, facts);
    const checks = planned ? checkDeclarations(planned, native, module) : [];
    const ownStrict = sharesStrict ? "" : strictModule("strict", module.usedOfStrict);
    if (ownStrict && tree.pathOf(source).at(-1) === "strict")
      module.allowed.add("clippy::module_inception");
    const text = fileText([
      headerIn("//", layouts, source.document.source),
      bracketed("#![allow(", [...module.allowed].sort(compareText), ")]", { room: 100 }),
      ...importLines(module, tree, own, sharesStrict),
      ...models,
      ...checks,
      ownStrict,
    ]);
    files.set(`rust/${tree.pathOf(source).join("/")}.rs`, text);
    for (const name of module.usedOfRuntime) usedOfRuntime.add(name);
    if (sharesStrict) for (const name of module.usedOfStrict) usedOfStrict.add(name);
  }
  for (const [folder, names] of tree.folders)
    files.set(`rust/${folder}mod.rs`, fileText([header, moduleLines(folder, names)]));

  const root = [header, moduleLines("", topLevel)];
  const exported = publicNames(config, usedOfRuntime);
  if (usedOfRuntime.size + exported.length > 0) {
    const parts = runtimeParts([...usedOfRuntime, ...exported], native);
    files.set(`rust/${own.runtime}.rs`, fileText([header, "#![allow(dead_code)]", ...parts]));
    root.push(moduleLines("", [own.runtime]));
  }
  const shown = exported.flatMap((name) =>
    topLevel.includes(name) ? [] : `${own.runtime}::${name}`,
  );
  if (shown.length > 0)
    root.push(`${unformatted}\n#[allow(unused_imports)]\n${useLines(shown, "pub use")}`);
  const tests = fixtureTests(native, tree, own);
  if (tests.length > 0) {
    files.set(`rust/${own.tests}.rs`, fileText([header, ...tests]));
    root.push(`#[cfg(test)]\n${unformatted}\nmod ${own.tests};`);
  }
  if (usedOfStrict.size > 0)
    root.push(`${unformatted}\n#[allow(dead_code)]\n${strictModule(own.strict, usedOfStrict)}`);
  return files.set("rust/mod.rs", fileText(root));
};

/** Keeps `cargo fmt` from changing what `gen --check` compares. */
const unformatted = "#[rustfmt::skip]";

function fileText(parts: readonly string[]): string {
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function strictModule(name: string, used: ReadonlySet<string>): string {
  return used.size > 0 ? block(`mod ${name}`, [strictHelpers(used).join("\n\n")]) : "";
}

function moduleLines(folder: string, names: readonly string[]): string {
  const lines = names.flatMap((name) => [
    ...(folder === "" ? [unformatted] : []),
    ...(`/${folder}`.endsWith(`/${name}/`) ? ["#[allow(clippy::module_inception)]"] : []),
    `pub mod ${name};`,
  ]);
  return lines.join("\n");
}

function importLines(
  module: RustModule,
  tree: ModuleTree,
  own: OwnModules,
  sharesStrict: boolean,
): string[] {
  const root = "super::".repeat(tree.pathOf(module.source).length);
  const isOurs = (path: string): boolean => path.startsWith("runtime::");
  const shared = (name: keyof OwnModules): string =>
    `use ${root}${own[name]}${own[name] === name ? "" : ` as ${name}`};`;
  const paths = [...module.paths];
  const local = [
    module.usedOfRuntime.size > 0 ? shared("runtime") : "",
    useLines(paths.filter(isOurs).map((path) => root + path.replace("runtime", own.runtime))),
    sharesStrict && module.usedOfStrict.size > 0 ? shared("strict") : "",
    ...module.imports
      .list()
      .map(
        ({ climbs, path, alias }) =>
          `use ${"super::".repeat(climbs + 1)}${path.join("::")} as ${alias};`,
      ),
  ];
  return [useLines(paths.filter((path) => !isOurs(path))), local.filter(Boolean).join("\n")];
}

/** A test for each entry, which replays its fixtures. */
function fixtureTests(native: NativeProject, tree: ModuleTree, own: OwnModules): string[] {
  const names = new Names();
  const tests = native.types.flatMap(({ definition, source, casesPath, functions }) => {
    if (casesPath === undefined) return [];
    const [path, stem] = [tree.pathOf(source), functionStem(definition, source)];
    const hash = functions.digests ? `Some(sha256_${stem})` : "None";
    const given = [stringLiteral(casesPath), `validate_${stem}`, `load_${stem}`, hash];
    const words = path.at(-1) === stem ? path : [...path, stem];
    return block(`#[test]\nfn ${names.claim(`${words.join("_")}_fixtures`)}()`, [
      `use super::${path.join("::")}::*;`,
      `${bracketed("replay(", given, ")", { room: 94 })};`,
    ]);
  });
  if (tests.length === 0) return [];
  const imports = ["use serde_json::Value;", `use super::${own.runtime}::{Issue, SchemaError};`];
  return [...imports, ...tests, ...replayHelpers()];
}

import type { Source } from "../../schema/model/schema.js";
import { headerIn } from "../models/header.js";
import { modelSet } from "../models/model-set.js";
import { functionStem, Imports, type ModuleTree, moduleTree } from "../models/modules.js";
import { bracketed } from "../native/layout.js";
import { noteLooseEntries } from "../native/loose-entries.js";
import type { NativeProject } from "../native/native-project.js";
import { type Language, planNative } from "../native/plan.js";
import type { Vendored } from "../native/vendor.js";
import type { RenderTarget } from "../target.js";
import { checkDeclarations } from "./checks.js";
import { importLines, runtimeImport, standardImports } from "./imports.js";
import { block, literal } from "./literals.js";
import { modelDeclarations } from "./models.js";
import { PythonModule } from "./python-module.js";
import { modelHelpers, publicNames, replayHelpers, runtimeParts } from "./runtime.js";

export const keywords =
  `and as assert async await break class continue def del elif else except finally for
  from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(
    /\s+/,
  );

const reserved = [
  ...["Callable", "Enum", "EllipsisType", "Any", "Literal", "TypeAlias"],
  ...["None", "True", "False", "ValueError", "_Keys"],
  ...keywords,
];

export const python: Language = {
  name: "Python",
  normalises: true,
  holdsLoneSurrogates: true,
  // Looking for a key costs about a quarter of what a call through a table does.
  takesLoop: (named) => named > 24,
  usesTables: true,
};

/** A package with a module for each source, and the runtime that their checks share. */
export const render: RenderTarget = async (context) => {
  const { project, config, layouts, report } = context;
  const set = modelSet(project, reserved, report);
  const tree = moduleTree(project.sources, keywords);
  const native = planNative(context, python);
  noteLooseEntries(native, set, report);
  const header = headerIn("#", layouts);
  const topLevel = tree.folders.get("") ?? [];
  const exported = publicNames(config);
  const used = new Set(exported);

  const files = new Map<string, string>();
  for (const folder of tree.folders.keys()) files.set(`python/${folder}__init__.py`, `${header}\n`);
  for (const source of project.sources) {
    const module = new PythonModule(source, set, new Imports(tree, source));
    const text = moduleText(module, native, tree, headerIn("#", layouts, source.document.source));
    files.set(`python/${tree.pathOf(source).join("/")}.py`, text);
    for (const name of module.usedOfRuntime) used.add(name);
  }
  if (used.size > 0) files.set("python/_runtime.py", fileText(header, runtimeParts(used, native)));
  const shown = exported.filter((name) => !topLevel.includes(name));
  if (shown.length > 0) {
    const imported = bracketed("(", shown, ")").replace(/^\((.*)\)$/, "$1");
    const all = bracketed("__all__ = [", shown.map(literal), "]");
    files.set("python/__init__.py", `${header}\n\nfrom ._runtime import ${imported}\n\n${all}\n`);
  }
  const test = fixtureTest(native, tree, header);
  if (test)
    files.set(`python/test_fixtures${topLevel.includes("test_fixtures") ? "_" : ""}.py`, test);
  return files;
};

/** pytest would take `test_report_from_dict` in `test_report.py` for a test. */
const notATest = "__test__ = False  # Despite its name, this module holds nothing for pytest.";

function moduleText(
  module: PythonModule,
  native: NativeProject,
  tree: ModuleTree,
  header: string,
): string {
  const own = native.modules.get(module.source);
  const path = tree.pathOf(module.source);
  const body = [
    ...(/^test_|_test$/.test(path.at(-1) ?? "") ? [notATest] : []),
    ...modelDeclarations(module),
    ...(own ? checkDeclarations(own, native, module) : []),
  ];
  const helpers = modelHelpers(module.used);
  const imports = [importLines(module.imports.list())];
  if (module.usedOfRuntime.size > 0) {
    imports.push(runtimeImport(path.length - 1));
    module.use("contextlib.");
    module.use("TYPE_CHECKING");
  }
  const words = new Set([...module.used, ...helpers.words]);
  return fileText(header, { declarations: [...body, ...helpers.declarations], words }, imports);
}

function fileText(
  header: string,
  { declarations, words }: Vendored,
  imports: readonly string[] = [],
): string {
  const future = "from __future__ import annotations";
  const head = [header, future, standardImports((name) => words.has(name)), ...imports];
  const [first = ""] = declarations;
  const gap = /^(?:#.*\n+)*(?:@|def |class )/.test(first) ? "\n\n\n" : "\n\n";
  return `${`${head.filter(Boolean).join("\n\n")}${gap}${declarations.join("\n\n\n")}`.trimEnd()}\n`;
}

/** A test for pytest, which replays each entry's fixtures. */
function fixtureTest(native: NativeProject, tree: ModuleTree, header: string): string | undefined {
  const modules = new Map<Source, string>();
  const tests = native.types.flatMap(({ definition, source, casesPath, functions }) => {
    if (casesPath === undefined) return [];
    const path = tree.pathOf(source);
    const alias = modules.get(source) ?? `${path.join("__")}_models`;
    modules.set(source, alias);
    const stem = functionStem(definition, source);
    const verbs = ["validate", "load", ...(functions.digests ? ["sha256"] : [])];
    const given = [literal(casesPath), ...verbs.map((verb) => `${alias}.${verb}_${stem}`)];
    const name = path.join("__") === stem ? stem : `${path.join("__")}___${stem}`;
    return [block(`def test_${name}() -> None`, [bracketed("replay(", given, ")")])];
  });
  if (tests.length === 0) return undefined;
  const { declarations, words } = replayHelpers();
  const imports = [...modules].map(([source, alias]) => ({
    climbs: 0,
    path: tree.pathOf(source),
    alias,
  }));
  return fileText(header, { declarations: [...tests, ...declarations], words }, [
    importLines(imports),
  ]);
}

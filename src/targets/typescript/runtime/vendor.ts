import type { RuntimeDeclaration, RuntimePart } from "#assets";
import { memo } from "../../../base/memo.js";
import type { ExportedSymbol } from "../code/code.js";
import { type Flavour, linkStatements } from "../code/module-writer.js";
import { runtimeDeclarations, symbolOf } from "./declarations.js";

/** What the generated modules ask of the runtime. */
export interface Demand {
  readonly symbols: Iterable<ExportedSymbol>;
  readonly features: ReadonlySet<string>;
}

/** The text of each runtime module: what is imported from it, and what that uses in turn. */
export function vendorRuntime(
  { symbols, features }: Demand,
  flavour: Flavour,
  importExtension: string,
): Map<string, string> {
  const all = runtimeDeclarations(flavour);
  const named = (id: string): RuntimeDeclaration[] => {
    const declaration = all.get(id);
    return declaration ? [declaration] : [];
  };
  const exported = new Set(
    [...symbols].flatMap(({ module, name }) => named(`${module.replace("runtime/", "")}#${name}`)),
  );
  const partsOf = (declaration: RuntimeDeclaration): RuntimePart[] =>
    declaration.parts.filter(({ when = [] }) =>
      when.every((choices) =>
        choices.some((each) =>
          each === "export" ? exported.has(declaration) : features.has(each),
        ),
      ),
    );
  const usedBy = memo((declaration: RuntimeDeclaration): RuntimeDeclaration[] =>
    partsOf(declaration).flatMap(({ uses = [] }) => uses.flatMap(named)),
  );

  const kept = new Set(exported);
  for (const declaration of kept) {
    for (const used of usedBy(declaration)) {
      kept.add(used);
      if (used.file !== declaration.file) exported.add(used);
    }
  }
  const inOrder = [...all.values()].filter((each) => kept.has(each));
  return new Map(
    [...new Set(inOrder.map(({ file }) => file))].map((file) => {
      const own = inOrder.filter((each) => each.file === file);
      const imported = new Set(own.flatMap(usedBy).filter((each) => each.file !== file));
      const module = `runtime/${file}`;
      const imports = linkStatements(
        "import",
        module,
        [...imported].map(symbolOf),
        importExtension,
      );
      const texts = own.map((each) => partsOf(each).reduce((sum, { text }) => sum + text, ""));
      return [module, `${laidOut([imports, ...texts])}\n`];
    }),
  );
}

/** What is left where every statement that changed the result has been cut. */
const resultNamedOnlyToReturnIt = /^( +)const (\w+) = (.*);\n\1return \2;$/gm;

/** Joins declarations with a blank line, but keeps a run of constants together. */
function laidOut(texts: readonly string[]): string {
  const isConstant = (text = ""): boolean => /^(?:export )?(?:declare )?(?:const|let) /m.test(text);
  return texts
    .map((text, index) => {
      const isInRun = /^\n(?!\n)/.test(text) && isConstant(text) && isConstant(texts[index - 1]);
      return (isInRun ? "\n" : "\n\n") + text.trim();
    })
    .join("")
    .replaceAll("{\n\n", "{\n")
    .replace(resultNamedOnlyToReturnIt, "$1return $3;")
    .replace(/^(.*[[({])\n((?:(?! *\/[/*]).*,\n)*) *([\])}].*)$/gm, onOneLine)
    .trim();
}

/** A list that has lost some of its items may now fit on a line, where a formatter would put it. */
function onOneLine(whole: string, start: string, items: string, end: string): string {
  const space = start.endsWith("{") && items !== "" ? " " : "";
  const line = start + space + items.trim().replace(/,$/, "").replace(/\n */g, " ") + space + end;
  return line.length <= 100 ? line : whole;
}

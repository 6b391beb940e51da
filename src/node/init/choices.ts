import { join, relative, resolve } from "pathe";
import type { Config, Options, Settings } from "../../base/config/config.js";
import { configFileName } from "../../base/config/config.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import { manifestPath } from "../../targets/manifest.js";
import { type Edit, isTaken } from "./edit.js";
import type { Toolchain } from "./toolchain.js";

type Key = "language" | "out" | "importExtension" | "templates";

/** A setting that the project's tools need, where the default would not work. */
export interface Choice {
  readonly key: Key;
  readonly value: NonNullable<Settings[Key]>;
  readonly reason: string;
}

const templates = "schemawright-templates";

/** The settings for a new config. What the user asked for stands, as does output that exists. */
export function choose(config: Config, given: Options, tools: Toolchain): Choice[] {
  const isNew = !isTaken(resolve(config.root, config.out, manifestPath));
  const language = isNew && !given.language ? chooseLanguage(tools) : undefined;
  if (language) return [language];
  if (config.language === "js") return [];
  return [
    isNew && !given.out ? chooseOut(config, tools) : undefined,
    chooseExtension(tools),
    chooseTemplates(config, tools),
  ].filter((choice) => choice !== undefined);
}

export function withChoices(config: Config, choices: readonly Choice[]): Config {
  return { ...config, ...Object.fromEntries(choices.map(({ key, value }) => [key, value])) };
}

/** The files that the choices rely on. */
export function choiceEdits(root: string, choices: readonly Choice[]): Edit[] {
  if (!choices.some(({ key }) => key === "templates")) return [];
  const path = join(root, templates, "header.hbs");
  const text = '/// <reference lib="es2022" />\n';
  return [{ path, text, purpose: "has the output ask for the ES2022 library" }];
}

/** Names each line that the project still needs, in a file that `init` does not change. */
export function reportNeeds(config: Config, tools: Toolchain, report: Report): void {
  if (config.language === "js") return;
  const note = (message: string, help: string): void =>
    report({ severity: "note", code: "init", message, help });
  const { tsconfig } = tools;
  const extension = chooseExtension(tools);
  if (config.importExtension === ".js" && extension) {
    const line = `"importExtension": ${JSON.stringify(extension.value)}`;
    note(`${extension.reason}.`, `Add ${line} to ${configFileName}.`);
  } else if (config.importExtension !== "") {
    // ts-jest rewrites an import of `.ts` before Jest looks for the file.
    const isJs = config.importExtension === ".js";
    for (const { name, remedy } of literalResolvers(tools))
      if (isJs || (name === "Jest" && tsconfig?.tsImports === "rewritten"))
        note(`${missesTs(name)}.`, remedy);
  }
  if (tsconfig?.target === "es5")
    note("The output cannot be compiled to ES5.", 'Set "target" to "es2017" in tsconfig.json.');
  if (tsconfig && !tsconfig.hasEs2022Library && config.templates === undefined)
    note("The output needs the ES2022 library.", 'Add "es2022" to "lib" in tsconfig.json.');
}

function chooseLanguage({ usesTypeScript, tsconfig, next, jest }: Toolchain): Choice | undefined {
  const because = (reason: string): Choice => ({ key: "language", value: "js", reason });
  if (!usesTypeScript && (next || jest))
    return because(`${next ? "Next.js" : "Jest"} is used without TypeScript`);
  // From version 15, Next.js sets a missing target itself.
  const isEs5 =
    tsconfig?.target === "es5" || (tsconfig?.target === "unset" && (next?.major ?? 15) < 15);
  return next && isEs5 ? because("Next.js would check TypeScript output as ES5") : undefined;
}

function chooseOut({ root, out }: Config, { tsconfig }: Toolchain): Choice | undefined {
  const rootDir = tsconfig?.rootDir;
  const below = rootDir === undefined ? "" : relative(root, rootDir);
  if (below === "" || below === out || below.startsWith("..")) return undefined;
  const reason = 'TypeScript compiles only what is in its "rootDir"';
  return { key: "out", value: join(below, out), reason };
}

function chooseExtension(tools: Toolchain): Choice | undefined {
  const { isModule, tsconfig } = tools;
  const key = "importExtension";
  const [resolver] = literalResolvers(tools);
  if (resolver && !(isModule && tsconfig?.resolvesAsNode))
    return { key, value: "", reason: missesTs(resolver.name) };
  if (tsconfig?.resolvesAsNode && tsconfig.tsImports !== "refused")
    return { key, value: ".ts", reason: "The tsconfig is set up for Node to run .ts files" };
  return undefined;
}

function chooseTemplates({ root }: Config, { tsconfig }: Toolchain): Choice | undefined {
  if (!tsconfig || tsconfig.hasEs2022Library || isTaken(join(root, templates))) return undefined;
  const reason = 'The output needs ES2022, which the tsconfig\'s "lib" lacks';
  return { key: "templates", value: templates, reason };
}

/** The tools that take `./note.js` to mean only a file of that name. */
function literalResolvers({ next, webpack, jest }: Toolchain) {
  const resolvers = [
    next && { name: "Next.js", remedy: 'Set "moduleResolution" to "bundler" in tsconfig.json.' },
    jest?.findsTsBehindJs === false && {
      name: "Jest",
      remedy: String.raw`Add "moduleNameMapper": { "^(\\.\\.?/.*)\\.js$": "$1" } to its config.`,
    },
    webpack?.findsTsBehindJs === false && {
      name: "webpack",
      remedy: 'Add extensionAlias: { ".js": [".ts", ".js"] } to "resolve" in its config.',
    },
  ];
  return resolvers.flatMap((each) => each || []);
}

function missesTs(name: string): string {
  return `${name} does not find a .ts file by an import that ends in .js`;
}

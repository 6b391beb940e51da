import { join } from "node:path";
import { relative } from "pathe";
import { escapePath } from "tinyglobby";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import { isFile } from "../../base/host.js";
import { disk } from "../disk.js";
import { appendLines } from "./append-lines.js";
import { type Edit, jsonText } from "./edit.js";
import { hasFile, repositoryFolders, type Tool, type Use, useOf } from "./tools.js";

const prettier = { packageName: "prettier", configFile: /^(\.prettier|prettier\.config\.)/ };
const eslint = { packageName: "eslint", configFile: /^(\.eslintrc|eslint\.config\.)/ };
const biome = { packageName: "@biomejs/biome", configFile: /^\.?biome\.jsonc?$/ };

/**
 * Keeps formatters and linters off the output, where each of their fixes would be drift. Biome and
 * ESLint take a config inside the folder, so the consumer's own configs stay as they are. Comments
 * would not do: JSON has none, and `eslint --fix` deletes a disabling comment that it finds unused.
 */
export function linterEdits(root: string, out: string, report: Report): Edit[] {
  const folders = repositoryFolders(root);
  const [usesPrettier, usesEslint, usesBiome] = [prettier, eslint, biome].map((tool) =>
    useOf(tool, folders),
  );
  const advise = (tool: string, advice: string): Edit[] => {
    const message = `This version of ${tool} reads no config in a subfolder.`;
    report({
      severity: "warning",
      code: "init",
      message,
      help: `To keep it off the output, ${advice}.`,
    });
    return [];
  };
  const patternFor = ({ folder }: Use): string => JSON.stringify(`${relative(folder, out)}/**`);

  // Editors run Prettier even where nothing configures it.
  const prettierFolders = usesBiome && !usesPrettier ? [] : [usesPrettier?.folder ?? root];
  const edits = [
    ...new Set([...prettierFolders, ...folders.filter((each) => isFile(disk, ignoreFileIn(each)))]),
  ].flatMap((folder) => prettierIgnore(folder, out));
  if (usesEslint) {
    edits.push(
      ...((usesEslint.major ?? 10) >= 10
        ? nestedConfig(eslint, out, "eslint.config.mjs", eslintConfig, "ESLint")
        : advise("ESLint", `have its config ignore ${patternFor(usesEslint)}`)),
    );
  }
  if (usesBiome) {
    edits.push(
      ...((usesBiome.major ?? 2) >= 2
        ? nestedConfig(biome, out, "biome.json", biomeConfig, "Biome")
        : advise("Biome", `add ${patternFor(usesBiome)} to its "files.ignore"`)),
    );
  }
  return edits;
}

const eslintConfig = `// Schemawright writes this folder, so a fix here would be drift.
export default [{ ignores: ["**"] }];
`;
const biomeConfig = jsonText({ root: false, files: { includes: ["!**"] } });

function nestedConfig(tool: Tool, out: string, file: string, text: string, name: string): Edit[] {
  if (hasFile(out, tool.configFile)) return [];
  return [{ path: join(out, file), text, purpose: `keeps ${name} off the output` }];
}

function ignoreFileIn(folder: string): string {
  return join(folder, ".prettierignore");
}

function prettierIgnore(folder: string, out: string): Edit[] {
  const below = relative(folder, out);
  if (below.startsWith("../")) return [];
  const pattern = escapePath(below);
  const bare = (line: string): string => line.replace(/^(\*\*)?\/|\/\*{0,2}$/g, "");
  return appendLines(ignoreFileIn(folder), "keeps Prettier off the output", (lines) =>
    lines.map(bare).includes(pattern) ? [] : [`/${pattern}/`],
  );
}

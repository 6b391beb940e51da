import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot } from "./shared.js";

export const manualPages = readdirSync(join(repoRoot, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

export const allPages = [
  "README.md",
  "CONTRIBUTING.md",
  "examples/README.md",
  "examples/receipts/README.md",
  ...manualPages,
];

export const readPage = (path) =>
  readFileSync(join(repoRoot, path), "utf8").replaceAll("\r\n", "\n");

const fence = /^(?<indent> *)```(?<language>\w*)(?<info>.*)\n(?<body>[\s\S]*?)^\k<indent>```$/gm;
const directive = /^<!-- (?<directive>new folder|files of (?<from>\S+)) -->$/;

/** A page's code blocks, hidden ones included, and its directives. CONTRIBUTING.md describes both. */
export function stepsOf(path) {
  const page = readPage(path);
  const either = new RegExp(`${fence.source}|${directive.source}`, "gm");
  return [...page.matchAll(either)].map(({ groups, index }) => {
    const line = page.slice(0, index).split("\n").length;
    if (groups.directive) return { line, directive: groups.directive, from: groups.from };
    const marks = [...groups.info.matchAll(/(\w+)(?:=(?:"(.*?)"|(\S+)))?/g)];
    return {
      line,
      language: groups.language,
      text: groups.body.replace(new RegExp(`^${groups.indent}`, "gm"), ""),
      marks: Object.fromEntries(
        marks.map(([, key, quoted, bare]) => [key, quoted ?? bare ?? true]),
      ),
    };
  });
}

export const proseOf = (path) => readPage(path).replace(fence, "");

/** The pages whose examples test/docs/examples.test.ts leaves out, and what runs them. */
export const elsewhere = {
  /** They are slow, or need other packages or Python. */
  integration: [
    "docs/data-commands.md",
    "docs/decoders.md",
    "docs/digests.md",
    "docs/from-json-schema-to-typescript.md",
    "docs/from-openapi-typescript.md",
    "docs/integrations.md",
    "docs/languages.md",
    "docs/model-tools.md",
    "docs/typescript-sources.md",
    "docs/vendoring.md",
  ],
  /** It needs OpenAI's document. */
  corpus: ["docs/overlays.md"],
  /** Their commands are for a checkout, or for another language's toolchain. */
  notRun: [
    "CONTRIBUTING.md",
    "docs/architecture.md",
    "docs/github-webhooks.md",
    "docs/performance.md",
    "examples/receipts/README.md",
  ],
};

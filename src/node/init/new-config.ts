import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { relative } from "pathe";
import { escapePath, globSync } from "tinyglobby";
import type { Config } from "../../base/config/config.js";
import { configFileName } from "../../base/config/config.js";
import { foldersAbove } from "../../base/host.js";
import { findInputs } from "../../sources/inputs.js";
import { isTypeScript, readDocument } from "../../sources/reader.js";
import { disk } from "../disk.js";
import { type Edit, jsonText } from "./edit.js";

const configSchemaPath = "node_modules/schemawright/config.schema.json";
const buildFolders = ["node_modules", "dist", "build", "out", "coverage", "generated", "vendor"];

export function configEdit(config: Config): Edit {
  const { root, inputs, out, language, importExtension, templates } = config;
  // A monorepo installs its packages further up.
  const installed = foldersAbove(root).find((folder) => existsSync(join(folder, configSchemaPath)));
  const path = relative(root, join(installed ?? root, configSchemaPath));
  const $schema = path.startsWith(".") ? path : `./${path}`;
  // Yarn PnP keeps packages in archives, which an editor cannot read.
  const hasSchemaFile =
    installed !== undefined ||
    !foldersAbove(root).some((each) => existsSync(join(each, ".pnp.cjs")));
  return {
    path: join(root, configFileName),
    text: jsonText({
      ...(hasSchemaFile && { $schema }),
      inputs,
      out,
      ...(language === "js" && { language }),
      ...(importExtension !== ".js" && { importExtension }),
      templates,
      fixtureFormat: "patches",
      ...(findInputs(config, () => {}).some(({ path }) => isApiDocument(path)) && {
        openapi: "intent",
      }),
    }),
    purpose: hasSchemaFile ? "the config, with editor completion" : "the config",
  };
}

export function hasSchemas(config: Config): boolean {
  return findInputs(config, () => {}).length > 0;
}

function isApiDocument(path: string): boolean {
  const document = isTypeScript(path) ? undefined : readDocument(path, path, disk, () => {});
  return document?.outline.defaultDialect?.extensions?.vocabulary === "openapi";
}

/** A glob for each outermost folder of files that are named as schemas, and the API documents. */
export function discoverInputs(root: string): string[] {
  const ignore = buildFolders.map((folder) => `**/${folder}/**`);
  const options = { cwd: root, ignore, followSymbolicLinks: false };
  const files = globSync("**/*.schema.{json,yaml,yml}", options).sort();
  const folders = [...new Set(files.map(posix.dirname))];
  const inputs = files.map((file) => {
    const name = `*.schema${posix.extname(file)}`;
    const [outermost] = folders.filter((folder) => file.startsWith(`${folder}/`)).sort();
    return outermost === undefined ? name : `${escapePath(outermost)}/**/${name}`;
  });
  const documents = globSync("**/*{api,swagger}*.{json,yaml,yml}", options)
    .filter((file) => !files.includes(file) && isApiDocument(join(root, file)))
    .sort();
  return [...new Set(inputs), ...documents.map(escapePath)];
}

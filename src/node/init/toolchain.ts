import {
  dependenciesIn,
  packageIn,
  repositoryFolders,
  settingsText,
  type Use,
  useOf,
} from "./tools.js";
import { readTsconfig, type Tsconfig } from "./tsconfig.js";

const next = { packageName: "next", configFile: /^next\.config\./ };
const webpack = { packageName: "webpack", configFile: /^webpack\..*[jt]s$/ };
const jest = { packageName: "jest", configFile: /^jest\.config\./ };

/** The tools that will compile and load the output. */
export interface Toolchain {
  /** Whether Node reads the package's `.js` files as ES modules. */
  readonly isModule: boolean;
  readonly usesTypeScript: boolean;
  readonly tsconfig: Tsconfig | undefined;
  readonly next: Use | undefined;
  readonly webpack: { readonly findsTsBehindJs: boolean } | undefined;
  readonly jest: Jest | undefined;
}

export interface Jest {
  /** Where it runs. */
  readonly folder: string;
  readonly findsTsBehindJs: boolean;
  /** What it passes `.js` files through. */
  readonly transform: "babel" | "none" | "other";
}

export function findToolchain(root: string, isModule: boolean): Toolchain {
  const folders = repositoryFolders(root);
  const dependencies = folders.flatMap((folder) => Object.keys(dependenciesIn(folder)));
  const tsconfig = readTsconfig(folders);
  return {
    isModule,
    usesTypeScript:
      tsconfig !== undefined ||
      dependencies.some((name) => /^(typescript|ts-jest|@babel\/preset-typescript)$/.test(name)),
    tsconfig,
    // A bundler builds one package, while a test runner often serves a whole monorepo.
    next: useOf(next, [root]),
    webpack: useOf(webpack, [root]) && {
      findsTsBehindJs: settingsText(webpack, root).includes("extensionAlias"),
    },
    jest: findJest(folders),
  };
}

function findJest(folders: readonly string[]): Jest | undefined {
  const folder = folders.find((each) => {
    const { jest: settings, scripts = {} } = packageIn(each);
    return settings || useOf(jest, [each]) || /[" ]jest[" ]/.test(JSON.stringify(scripts));
  });
  if (folder === undefined) return undefined;
  // The config that Jest's own `init` writes lists every setting in a comment.
  const settings = settingsText(jest, folder).replace(/^\s*\/\/.*/gm, "");
  return {
    folder,
    findsTsBehindJs: /\\\.js\)?\$|\bresolver\b/.test(settings),
    transform: transformOf(settings),
  };
}

function transformOf(settings: string): Jest["transform"] {
  if (/babel-jest|js-with-babel|JsWithBabel/.test(settings)) return "babel";
  if (/ts-jest/.test(settings) && !/js-with-ts|JsWithTs/.test(settings)) return "none";
  return /\b(transform|preset)\b|next\/jest/.test(settings) ? "other" : "babel";
}

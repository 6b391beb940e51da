import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { foldersAbove, isFile } from "../../base/host.js";
import { isRecord } from "../../base/json.js";
import { disk } from "../disk.js";

export interface Tool {
  readonly packageName: string;
  readonly configFile: RegExp;
}

export interface Use {
  /** The nearest folder that configures the tool or depends on it. */
  readonly folder: string;
  /** The major version that a `package.json` asks for, if one does. */
  readonly major: number | undefined;
}

export function useOf(
  { packageName, configFile }: Tool,
  folders: readonly string[],
): Use | undefined {
  const ranges = folders.map((folder) => dependenciesIn(folder)[packageName]);
  const folder = folders.find(
    (each, index) => ranges[index] !== undefined || hasFile(each, configFile),
  );
  const major = /^[\^~=]?(\d+)/.exec(String(ranges.find(Boolean)))?.[1];
  return folder === undefined ? undefined : { folder, major: major ? Number(major) : undefined };
}

/** The folder's `package.json`, or as much of it as can be read. */
export function packageIn(folder: string): Readonly<Record<string, unknown>> {
  const manifest: unknown = parse(textOf(join(folder, "package.json")));
  return isRecord(manifest) ? manifest : {};
}

export function dependenciesIn(folder: string): Record<string, unknown> {
  const { dependencies, devDependencies } = packageIn(folder);
  return Object.assign({}, dependencies, devDependencies);
}

export function hasFile(folder: string, name: RegExp): boolean {
  return filesIn(folder, name).length > 0;
}

/** A tool's settings in a folder as text to search, since a config that is code is never run. */
export function settingsText({ packageName, configFile }: Tool, folder: string): string {
  const files = filesIn(folder, configFile).map((name) => textOf(join(folder, name)));
  return [JSON.stringify(packageIn(folder)[packageName]), ...files].join("\n");
}

function filesIn(folder: string, name: RegExp): string[] {
  const isFolder = existsSync(folder) && !isFile(disk, folder);
  return isFolder ? readdirSync(folder).filter((each) => name.test(each)) : [];
}

function textOf(path: string): string {
  return isFile(disk, path) ? new TextDecoder().decode(readFileSync(path)) : "";
}

/** The folder and those above it in the same Git repository, where a monorepo keeps its tools. */
export function repositoryFolders(folder: string): string[] {
  const ancestors = foldersAbove(folder);
  const top = ancestors.findIndex((ancestor) => existsSync(join(ancestor, ".git")));
  return ancestors.slice(0, Math.max(top, 0) + 1);
}

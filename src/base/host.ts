import { dirname, normalize, resolve } from "pathe";
import type * as Yaml from "yaml";
import { compareText } from "./json.js";

/** All that the core knows of the machine. Paths are absolute. */
export interface Host {
  /** What is at a path, following links. Undefined if nothing is, or if it cannot be seen. */
  stat(path: string): { readonly kind: "file" | "folder"; readonly size: number } | undefined;
  /** Throws an error with a `code`, such as `ENOENT`, if the file cannot be read. */
  read(path: string): Uint8Array;
  /** The one path that stands for all the links to an existing file or folder. */
  realPath(path: string): string;
  /** The files below a folder that match, as paths from that folder, in any order. */
  glob(folder: string, pattern: string, options?: GlobOptions): string[];
  readonly packages: Packages;
}

export interface GlobOptions {
  /** Globs of files to leave out. */
  readonly ignore?: readonly string[];
  /** Whether `*` matches a leading dot. */
  readonly dot?: boolean;
  readonly ignoreCase?: boolean;
}

/** Packages that are slow to load and that few runs need. */
export interface Packages {
  yaml(): typeof Yaml;
  /** Absent in a browser, since it imports Node's modules. Its types would make ours need Node's. */
  jsonSchemaToTypeScript?(): unknown;
}

export function isFile(host: Host, path: string): boolean {
  return host.stat(path)?.kind === "file";
}

/** The real path of what is there, or else the path itself. */
export function realPathOf(host: Host, path: string): string {
  return resolve(host.stat(path) ? host.realPath(path) : path);
}

/** Whether a path is the folder or lies below it, with the separators of any system. */
export function isWithin(folder: string, path: string): boolean {
  return normalize(`${path}/`).startsWith(normalize(`${folder}/`));
}

/** A folder and all that hold it, nearest first. */
export function foldersAbove(start: string): string[] {
  const folders = new Set([start]);
  for (const folder of folders) folders.add(dirname(folder));
  return [...folders];
}

/** Orders relative paths by their depth, and then by name. */
export function shallowestFirst(left: string, right: string): number {
  return left.split("/").length - right.split("/").length || compareText(left, right);
}

/** Whether an item in a list of paths and globs takes files out. The rest of it says which. */
export function isExclusion(item: string): boolean {
  return item.startsWith("!");
}

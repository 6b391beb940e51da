import { resolve } from "pathe";
import { type Config, importOf, isImported } from "../../base/config/config.js";
import { realPathOf } from "../../base/host.js";
import { formats } from "../../schema/model/formats.js";
import { type Definition, descendantsOf } from "../../schema/model/schema.js";
import { isSameJson } from "./recorded-settings.js";

/** The settings under which an owner judges formats. A pulled file's owner has no `root` here. */
type Judge = Pick<Config, "formats" | "customFormats"> & { readonly root?: string };

export interface Disagreement {
  readonly key: "formats" | "customFormats";
  readonly format: string;
}

/** A setting under which the owner's guard and this package would judge a definition differently. */
export function disagreementOn(
  { schema }: Definition,
  owner: Judge,
  own: Config,
): Disagreement | undefined {
  for (const format of descendantsOf(schema).flatMap(({ formatName }) => formatName ?? [])) {
    const [theirs, ours] = [owner, own].map((config) => customFormat(format, config));
    const isCheckable = formats.has(format) || theirs || ours;
    if (isCheckable && owner.formats !== own.formats) return { key: "formats", format };
    if (own.formats === "assert" && !isSameFormat(format, owner, own))
      return { key: "customFormats", format };
  }
  return undefined;
}

function customFormat(name: string, { customFormats }: Judge): object | undefined {
  return Object.hasOwn(customFormats, name) ? customFormats[name] : undefined;
}

/** One package may name a function by a path and the other by a package. Then only its name counts. */
function isSameFormat(name: string, owner: Judge, own: Config): boolean {
  const [theirs, ours] = [customFormat(name, owner), customFormat(name, own)];
  if (!theirs || !ours || !isImported(theirs) || !isImported(ours)) return isSameJson(theirs, ours);
  const [left, right] = [importOf(theirs), importOf(ours)];
  const arePaths = left.path.startsWith(".") && right.path.startsWith(".");
  const isSameFile =
    owner.root === undefined ||
    resolve(owner.root, left.path) === resolve(realPathOf(own.host, own.root), right.path);
  return left.exported === right.exported && (!arePaths || isSameFile);
}

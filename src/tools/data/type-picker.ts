import { dirname, resolve } from "pathe";
import type { Issue } from "../../../templates/runtime/schema-error.js";
import type { Config } from "../../base/config/config.js";
import { isFile, realPathOf } from "../../base/host.js";
import { type Json, memberOf } from "../../base/json.js";
import { series } from "../../base/phrases.js";
import { isAbsoluteUri, percentDecode, resolveUri, splitFragment } from "../../base/uri.js";
import { type Definition, unaliased } from "../../schema/model/schema.js";
import { Vendored } from "../../schema/resolve/vendored.js";
import { mappedPath } from "../../sources/mapped-path.js";
import { withPulled } from "../../sources/upstreams/pulled-files.js";
import { type Tag, tagsOf } from "./type-tags.js";

export type Picked =
  | { readonly definition: Definition }
  /** `isAmbiguous` says that the record may be sound, and the types are at fault. */
  | { readonly issue: Issue; readonly isAmbiguous: boolean };

interface Candidate {
  readonly definition: Definition;
  readonly tags: readonly Tag[];
}

const mostListed = 4;

/** Chooses a record's type by its `$schema`, or else by the constants that it has. */
export class TypePicker {
  readonly types: readonly Definition[];
  private readonly byAddress = new Map<string, Definition>();
  private readonly candidates: Candidate[];
  private readonly config: Config;
  private vendored: Vendored | undefined;
  /** The last `$schema` that was looked up, since a stream repeats it. */
  private last: { readonly key: string; readonly definition: Definition | undefined } | undefined;

  /** `addresses` has each type's base URI with its pointer from there. */
  constructor(
    types: readonly Definition[],
    addresses: ReadonlyMap<Definition, string>,
    config: Config,
  ) {
    this.types = types;
    this.config = config;
    for (const definition of types) {
      const { document, pointer } = definition;
      this.byAddress.set(addresses.get(definition) ?? "", definition);
      this.byAddress.set(`${realPathOf(config.host, document.path)}#${pointer}`, definition);
    }
    // An alias, or a part that is another type, would tie with that type for every record.
    const all = new Set(types);
    const standsAlone = (each: Definition): boolean =>
      ![each.sameAs, unaliased(each)].some((other) => other && other !== each && all.has(other));
    this.candidates = types
      .filter(standsAlone)
      .map((definition) => ({ definition, tags: tagsOf(definition.schema) }));
  }

  /** `file` is the absolute path that a relative `$schema` starts from. */
  pick(value: Json, file: string): Picked {
    const address = memberOf(value, "$schema");
    if (typeof address !== "string") return byTags(value, this.candidates);
    const key = `${file} ${address}`;
    if (this.last?.key !== key) this.last = { key, definition: this.named(address, file) };
    // A type may list the `$schema` that it takes, as it would any other tag.
    const takers = this.candidates.filter(({ tags }) =>
      tags.some(({ path, values }) => path === "/$schema" && values.includes(address)),
    );
    const definition = this.last.definition ?? (takers.length === 1 && takers[0]?.definition);
    if (definition) return { definition };
    if (takers.length > 1) return byTags(value, takers);
    const message =
      'this names none of the types; write the "$id" or the path of an entry, list its place in "entries", or map its URL in "refs"';
    return { issue: { path: "/$schema", keyword: "$schema", message }, isAmbiguous: false };
  }

  private mapped(address: string): string | undefined {
    const { config } = this;
    const files = { exists: (path: string) => isFile(config.host, path) };
    this.vendored ??= new Vendored(
      withPulled(config, () => {}),
      files,
    );
    return (
      mappedPath(address, config, files) ??
      this.vendored.downloaded(address) ??
      this.vendored.anyMapped(address)
    );
  }

  private named(written: string, file: string): Definition | undefined {
    const { host } = this.config;
    const [address, pointer] = splitFragment(written);
    const path = isAbsoluteUri(address)
      ? this.mapped(address)
      : resolve(dirname(file), percentDecode(address));
    const uri = isAbsoluteUri(address) ? resolveUri(address, address) : undefined;
    return (
      this.byAddress.get(`${uri}#${pointer}`) ??
      this.byAddress.get(`${path && realPathOf(host, path)}#${pointer}`)
    );
  }
}

/** The type whose constants the record has most of, then contradicts least, then whose enums it meets. */
function byTags(value: Json, candidates: readonly Candidate[]): Picked {
  const scored = candidates.map(({ definition, tags }) => {
    const present = tags.flatMap((tag) => {
      const found = tag.keys.reduce<Json | undefined>(memberOf, value);
      return found === undefined ? [] : [{ tag, isMet: tag.values.includes(found) }];
    });
    const constants = present.filter(({ tag }) => tag.values.length === 1);
    const broken = constants.flatMap(({ tag, isMet }) => (isMet ? [] : [tag]));
    const met = constants.length - broken.length;
    const score = [met, -broken.length, -present.filter(({ isMet }) => !isMet).length];
    return { definition, met, broken, score };
  });
  const order = (left: readonly number[], right: readonly number[]): number =>
    left.reduce((sign, each, index) => sign || (right[index] ?? 0) - each, 0);
  const [best] = scored.sort((left, right) => order(left.score, right.score));
  const leaders = scored.filter(({ met }) => met === best?.met);
  const tied = leaders.filter(({ score }) => order(score, best?.score ?? []) === 0);
  if (best && best.met > 0 && tied.length === 1) return { definition: best.definition };
  if (best && best.met > 0 && best.broken.length === 0) {
    const names = tied.map(({ definition }) => definition);
    const isRepeated = new Set(names.map(({ name }) => name)).size < names.length;
    const listed = few(
      names.map(({ name, document }) => (isRepeated ? `${document.source}#${name}` : name)),
      "and",
    );
    const message = `its tags fit ${listed} alike; name the type, or give the record a "$schema"`;
    return { issue: { path: "", keyword: "tag", message }, isAmbiguous: true };
  }
  return { issue: unknownTag(leaders.flatMap(({ broken }) => broken)), isAmbiguous: false };
}

/** Blames the place at which the closest types want the most different constants. */
function unknownTag(broken: readonly Tag[]): Issue {
  const byPath = new Map<string, Set<string>>();
  for (const { path, values } of broken)
    byPath.set(path, (byPath.get(path) ?? new Set<string>()).add(JSON.stringify(values[0])));
  const [path, wanted] = [...byPath].sort((left, right) => right[1].size - left[1].size)[0] ?? [];
  const message = wanted
    ? `no type has this tag; expected ${few([...wanted].sort(), "or")}`
    : 'nothing says which type this is: it has no "$schema", and no constant of any type';
  return { path: path ?? "", keyword: "tag", message };
}

function few(items: readonly string[], conjunction: string): string {
  const shown =
    items.length > mostListed + 1
      ? [...items.slice(0, mostListed), `${items.length - mostListed} more`]
      : items;
  return series(shown, conjunction);
}

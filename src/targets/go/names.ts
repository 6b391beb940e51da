import { sha256WellFormed } from "../../../templates/runtime/sha256.js";
import { groupBy } from "../../base/group-by.js";
import { kebabCase, pascalCase, upperFirst } from "../../base/words.js";
import type { Definition, Source } from "../../schema/model/schema.js";
import type { EnumModel, Named } from "../models/data-model.js";
import { memberNames } from "../models/member-names.js";
import type { ModelSet } from "../models/model-set.js";

/** What the runtime and the fixture test export. */
const reserved =
  `CanonicalJSON HashOfBytes HashOfJSON HashOfText Loose Optional ParseJSON PendingHash
  SchemaError SchemaIssue TestFixtures`.split(/\s+/);

const initialisms = new Set(
  `acl api ascii cpu css dns eof guid html http https id ip json rpc sla smtp sql ssh tcp tls ttl udp
  ui uid uri url utf8 uuid vm xml`.split(/\s+/),
);

/** Go allows no marks, and its older releases do not know the letters that Unicode has added since. */
const illegal =
  /[^\p{L}\p{Nd}_]|[\u088f\u0c5c\u0cdc\u1c89\u1c8a\ua7cb-\ua7f1\u{10000}-\u{10ffff}]/gu;

/** Only a name that starts with a capital is exported, and many scripts have none. */
function exported(text: string): string {
  const name = upperFirst(text).replace(illegal, "");
  return /^\p{Lu}/u.test(name) ? name : `X${name}`;
}

/** `user_id` and `USER-ID` both give `UserID`. It may start with a digit. */
function mixedCaps(text: string): string {
  const words = kebabCase(text).replace(/[a-z\d]+/g, (word) =>
    initialisms.has(word) ? word.toUpperCase() : word,
  );
  return pascalCase(words).replace(illegal, "") || "Empty";
}

/** The fields of a struct, by their keys. */
export function fieldNames(keys: Iterable<string>, owner: string): Map<string, string> {
  return memberNames(keys, {
    owner,
    spell: (text) => exported(mixedCaps(text)),
    isReserved: (name) => ["AdditionalProperties", "MarshalJSON", "UnmarshalJSON"].includes(name),
  });
}

export function functionNames(type: string) {
  return {
    is: `Is${type}`,
    validate: `Validate${type}`,
    load: `Load${type}`,
    parse: `Parse${type}`,
    build: `Build${type}`,
    canonical: `Canonical${type}`,
    sha256: `Sha256${type}`,
    digest: `Digest${type}`,
  } as const;
}

export function recipeNames(type: string, label: string) {
  const name = type + pascalCase(label).replace(illegal, "");
  return {
    key: `${name}Key`,
    digest: `${name}Digest`,
    verify: `Verify${name}Digest`,
    recipe: `recipeOf${name}`,
  } as const;
}

/** Something that needs a name in the package. */
interface Claim {
  /** In the order of preference. The last one is its alone. */
  readonly choices: readonly string[];
  /** The other names that a choice takes up. */
  readonly derived?: (name: string) => readonly string[];
  readonly grant: (name: string) => void;
}

/**
 * The exported names of the one package that holds every source. Entries choose first, then other
 * definitions, then the types inside them, then constants. Equals that want the same name both
 * give it up, so that no name depends on the order of the sources.
 */
export class PackageNames {
  private readonly taken = new Set(reserved);
  private readonly types = new Map<Named | Definition, string>();
  private readonly constants = new Map<EnumModel, Map<string, string>>();

  constructor(sources: readonly Source[], set: ModelSet) {
    const claimOf = (source: Source, type: Named | Definition): Claim => ({
      choices: choicesFor(set.nameOf(type), source),
      grant: (name) => this.types.set(type, name),
    });
    for (const rank of [0, 1, 2]) {
      const claims = sources.flatMap((source) =>
        source.definitions
          .filter(({ isSupplement, entry }) => rank === (isSupplement ? 2 : entry ? 0 : 1))
          .map((each) => ({ ...claimOf(source, each), derived: namesBeside(each) })),
      );
      this.settle(claims);
    }
    for (const own of set.defining) this.types.set(own, this.of(own.owner));
    const declared = [...set.declared.values()].flat();
    this.settle(declared.flatMap((each) => (this.types.has(each) ? [] : claimOf(each.home, each))));
    this.settle(
      declared.flatMap((each) => (each.kind === "enum" ? this.constantClaims(each) : [])),
    );
  }

  of(type: Named | Definition): string {
    return this.types.get(type) ?? "";
  }

  constantOf(model: EnumModel, value: string): string {
    return this.constants.get(model)?.get(value) ?? "";
  }

  private constantClaims(model: EnumModel): Claim[] {
    const [owner, names] = [this.of(model), new Map<string, string>()];
    this.constants.set(model, names);
    const words = memberNames(model.values, { owner, spell: mixedCaps, isReserved: () => false });
    return [...words].map(([value, word]) => ({
      choices: [owner + word, `${owner}_${word}`, `${owner}${word}_${markOf(`${owner} ${word}`)}`],
      grant: (name) => names.set(value, name),
    }));
  }

  private settle(claims: readonly Claim[]): void {
    for (let waiting = claims, round = 0; waiting.length > 0; round++) {
      const rivals = groupBy(
        waiting,
        ({ choices }) => choices[round] ?? `${choices.at(-1)}${round}`,
      );
      // A type gives way to a function of the same name, whose own type's name is shorter.
      const names = [...rivals.keys()].sort().sort((left, right) => left.length - right.length);
      waiting = names.flatMap((name) => {
        const [claim, ...others] = rivals.get(name) ?? [];
        const wanted = [name, ...(claim?.derived?.(name) ?? [])];
        if (others.length > 0 || wanted.some((each) => this.taken.has(each)))
          return rivals.get(name) ?? [];
        for (const each of wanted) this.taken.add(each);
        claim?.grant(name);
        return [];
      });
    }
  }
}

function choicesFor(own: string, { module }: Source): string[] {
  const [name, prefix] = [exported(own), exported(pascalCase(module))];
  const qualified = prefix.endsWith(name) ? prefix : prefix + name;
  return [name, qualified, `${qualified}Type`, `${qualified}_${markOf(`${module} ${own}`)}`];
}

/** They are kept free whatever is emitted, so that `emit` changes no name. */
function namesBeside({ entry, recipes }: Definition): (name: string) => string[] {
  return (name) => [
    ...(entry ? Object.values(functionNames(name)) : [functionNames(name).is]),
    ...[...recipes.keys()].flatMap((label) => Object.values(recipeNames(name, label))),
  ];
}

function markOf(text: string): string {
  return sha256WellFormed(text, "hex").slice(0, 6);
}

import { isRecord, type Json, memberOf } from "../../base/json.js";
import {
  conjunctsOf,
  type Definition,
  listedValues,
  type Mutable,
  type Schema,
  unaliased,
} from "../model/schema.js";
import type { Origin } from "../resolve/location.js";
import { beforeNullable, nonNullConjunctsOf } from "./intent.js";

/** A `discriminator` under `"openapi": "intent"`. */
export interface Discriminator {
  readonly origin: Origin;
  /** The schema that has it. */
  readonly schema: Mutable<Schema>;
  /** The definition that this schema is, if any. */
  readonly owner: Mutable<Definition> | undefined;
  readonly key: string;
  readonly written: Json;
  /** What the texts in its mapping refer to. */
  readonly mapped: ReadonlyMap<string, Definition>;
  /** The definitions that extend its owner, if it lists no branches itself. */
  readonly descendants: readonly Definition[];
}

/** A definition, and the values of the tag that choose it. */
export interface Member {
  readonly definition: Definition;
  readonly values: readonly Json[];
  /** Whether its own keywords say as much already. */
  readonly isStated: boolean;
}

/** The value that chooses a definition when no mapping does. An inline schema has none. */
export type NameOf = (definition: Definition) => string | undefined;

/** Works out which values of a tag choose which definition. */
export class Tags {
  private readonly bySchema: ReadonlyMap<Schema, Discriminator>;
  private readonly nameOf: NameOf;

  constructor(all: readonly Discriminator[], nameOf: NameOf) {
    this.bySchema = new Map(all.map((each) => [each.schema, each]));
    this.nameOf = nameOf;
  }

  /** Undefined if nothing says which values choose it. */
  memberOf(definition: Definition, discriminator: Discriminator): Member | undefined {
    const { key, schema } = discriminator;
    const parts = nonNullConjunctsOf(definition.schema);
    const allowed = valuesAt(key, parts);
    const inherited = parts.flatMap((part) => this.bySchema.get(part) ?? []);
    const mapped = [discriminator, ...inherited.filter((each) => each.key === key)]
      .map((each) => this.mappedTo(definition, each))
      .find((values) => values.length > 0);
    const name = this.nameOf(definition);
    const names = name !== undefined && this.isChosenByName(parts, key) ? [name] : [];
    const values = (mapped ?? names).filter((it) => allowed?.includes(it) ?? true);
    if (values.length > 0)
      return { definition, values, isStated: values.length === allowed?.length };
    // Values that it only inherits do not tell it from its siblings.
    const ofParent = parts.includes(schema) ? valuesAt(key, conjunctsOf(schema)) : undefined;
    const isOwn = allowed !== undefined && allowed.length !== ofParent?.length;
    return isOwn ? { definition, values: allowed, isStated: true } : undefined;
  }

  /** A parent stands for itself if its mapping says so, or if it has none. */
  valuesOfParent(parent: Definition, discriminator: Discriminator): readonly Json[] {
    if (mappingOf(discriminator).length > 0) return this.mappedTo(parent, discriminator);
    const member = this.memberOf(parent, discriminator);
    return member?.values ?? [];
  }

  /** The definition of `defaultMapping`, which takes every other value, and none. */
  fallbackOf({ written, mapped }: Discriminator): Definition | undefined {
    const target = mapped.get(String(memberOf(written, "defaultMapping")));
    return target && unaliased(target);
  }

  /** In a file other than the main one, a mapping may still name a component of the main one. */
  isNamedBy(text: string, definition: Definition, { mapped }: Discriminator): boolean {
    const target = mapped.get(text);
    if (target) return unaliased(target) === definition;
    return text.replace(/^#\/components\/schemas\//, "") === this.nameOf(definition);
  }

  /** False for a union that leaves the tag to its own branches. `parts` are all that apply to it. */
  private isChosenByName(parts: readonly Schema[], key: string): boolean {
    const declaresTag = parts.some((part) => part.properties?.has(key));
    return parts.every((part) => {
      const branches = part.oneOf ?? part.anyOf;
      if (!branches || beforeNullable(part) !== part) return true;
      const own = this.bySchema.get(part);
      if (!own) return declaresTag;
      const isParent = branches.some(({ ref }) => ref && parts.includes(unaliased(ref).schema));
      return isParent || own.key !== key;
    });
  }

  private mappedTo(definition: Definition, discriminator: Discriminator): string[] {
    return mappingOf(discriminator).flatMap(([value, text]) =>
      this.isNamedBy(text, definition, discriminator) ? value : [],
    );
  }
}

export function mappingOf({ written }: Discriminator): [value: string, text: string][] {
  const mapping = memberOf(written, "mapping");
  return Object.entries(isRecord(mapping) ? mapping : {}).map(([key, text]) => [key, String(text)]);
}

/** The values that these schemas together limit a key to, if they do. */
export function valuesAt(key: string, parts: readonly Schema[]): readonly Json[] | undefined {
  const [first, ...others] = parts
    .flatMap((part) => part.properties?.get(key) ?? [])
    .flatMap(conjunctsOf)
    .map(listedValues)
    .filter((values) => values !== undefined);
  return first?.filter((value) => others.every((other) => other.includes(value)));
}

import { basename } from "pathe";
import { pointerKeys } from "../../../templates/runtime/pointer.js";
import { memberOf } from "../../base/json.js";
import { isConstraint } from "../../sources/json-schema/keywords.js";
import { isMarkedNullable } from "../api/intent.js";
import { stemOf } from "../naming/module-paths.js";
import type { Location } from "./location.js";

/** A schema at such a pointer has no name, even if a reference leads to it. */
const inlinePlace =
  /\/(?:properties\/[^/]*|schema|items|additionalProperties|(?:all|any|one)Of\/\d+)$/;

/** Which named schemas extend which with `allOf`, and what a discriminator calls each. */
export class Inheritance {
  private readonly children = new Map<Location, Location[]>();
  private readonly names = new Map<Location, string>();

  constructor(named: Iterable<Location>) {
    for (const location of named) {
      const real = unaliased(location);
      // A component names the file that it refers to, but not another component.
      const isComponent = location.isDeclared || location.part?.direction === undefined;
      if (!real.isDeclared && real !== location && location.pointer !== "" && isComponent)
        this.names.set(real, lastKeyOf(location));
      if (location.part) continue;
      for (const parent of parentsOf(location))
        this.children.set(parent, [...(this.children.get(parent) ?? []), location]);
    }
  }

  /** Its children, and theirs. */
  descendantsOf(parent: Location): Location[] {
    const found = new Set([parent]);
    for (const each of found) for (const child of this.children.get(each) ?? []) found.add(child);
    return [...found].slice(1);
  }

  /** The value of a discriminator that stands for a schema when no mapping does. */
  nameOf(location: Location): string | undefined {
    const stated = ["x-discriminator-value", "x-ms-discriminator-value"]
      .map((key) => memberOf(location.value, key))
      .find((value) => typeof value === "string");
    const isInline = !location.isDeclared && inlinePlace.test(location.pointer);
    return stated ?? this.names.get(location) ?? (isInline ? undefined : lastKeyOf(location));
  }
}

function lastKeyOf({ pointer, document }: Location): string {
  return pointerKeys(pointer).at(-1) ?? basename(stemOf(document.source));
}

function parentsOf(location: Location): Location[] {
  const { children } = location;
  // This is how OpenAPI 3.0 writes "the parent, or null".
  if (isMarkedNullable(location) && children.size === 1) return [];
  return [...children].flatMap(([path, { links }]) =>
    path.startsWith("/allOf/") ? links.map(({ target }) => unaliased(target)) : [],
  );
}

/** Where a chain of bare references ends. */
function unaliased(start: Location): Location {
  const chain = new Set([start]);
  let last = start;
  for (last of chain) {
    const constraints = Object.keys(last.keywords).filter(isConstraint);
    const [only] = last.isDerived ? last.children.values() : last.links.map(({ target }) => target);
    if (only && constraints.length === 1) chain.add(only);
  }
  return last;
}

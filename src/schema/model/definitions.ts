import type { Report } from "../../base/diagnostics/diagnostic.js";
import { memberOf } from "../../base/json.js";
import { isConstraint } from "../../sources/json-schema/keywords.js";
import { isMetaSchema } from "../../sources/json-schema/meta-schemas.js";
import type { Discriminator } from "../api/tags.js";
import { Inheritance } from "../resolve/inheritance.js";
import { hasDiscriminator } from "../resolve/link.js";
import type { Location, Origin } from "../resolve/location.js";
import { emptyScope, enterResource, type Scope, scopeTrimmer, targetOf } from "./dynamic-scope.js";
import {
  anything,
  type Definition,
  type DefinitionKind,
  type Mutable,
  type Schema,
} from "./schema.js";
import type { TextChecks } from "./text-checks.js";
import { translate } from "./translate.js";

/** Places that are definitions because the config or a command points at them. */
export interface PointedPlaces {
  readonly entries: ReadonlySet<Location>;
  readonly others: ReadonlySet<Location>;
}

/** Which definitions came with the reading of operations, messages and CRDs. */
export interface Additions {
  /** The places that would be definitions without those. Undefined if there are none. */
  readonly original: ReadonlySet<Location> | undefined;
  /** The places at which a fault does not fail the run. */
  isLenient(location: Location): boolean;
}

interface Node {
  readonly location: Location;
  readonly scope: Scope;
  /** Its own location and those inside it, up to the next definitions. */
  readonly written: Location[];
  /** The definitions that its references lead to. */
  readonly linked: Mutable<Definition>[];
  /** The definitions that are written inside it, in the place of a subschema. */
  readonly nested: Mutable<Definition>[];
}

/**
 * Every definition of a project, and which leads to which. That is cheap to know and is enough for
 * naming and selecting. A definition gets its schema only from `translate`.
 */
export class DefinitionGraph {
  /** Those of the schemas that have been translated. */
  readonly discriminators: Discriminator[] = [];
  private readonly nodes = new Map<Mutable<Definition>, Node>();
  private readonly known = new Map<Location, Map<string, Mutable<Definition>>>();
  private readonly kinds: ReadonlyMap<Location, DefinitionKind>;
  private readonly entries: ReadonlySet<Location>;
  private readonly trim: ReturnType<typeof scopeTrimmer>;
  private readonly additions: Additions;
  private inheritance: Inheritance | undefined;

  constructor(reached: ReadonlySet<Location>, pointed: PointedPlaces, additions: Additions) {
    this.additions = additions;
    this.kinds = kindsOfPlaces(reached, pointed);
    this.entries = entryLocations(reached, pointed);
    this.trim = scopeTrimmer(reached);
    for (const [location, kind] of this.kinds) {
      // Meta-schemas are compiled only as far as they are used.
      if (kind !== "target" && !isMetaSchema(location.document)) this.at(location);
    }
    for (const location of [...pointed.entries, ...pointed.others]) this.at(location);
    for (const node of this.nodes.values()) this.survey(node, node.location, node.scope);
    for (const { location, linked } of this.nodes.values()) linked.push(...this.heirsOf(location));
  }

  /** The definition that a place is, if it is one. */
  definitionAt(location: Location | undefined): Mutable<Definition> | undefined {
    return location && this.known.get(location)?.get("[]");
  }

  /** The value of a discriminator that stands for a definition when no mapping does. */
  tagValueOf(definition: Definition): string | undefined {
    return this.family().nameOf(this.locationOf(definition));
  }

  all(): Mutable<Definition>[] {
    return [...this.nodes.keys()];
  }

  /** False for a variant that was derived later. */
  has(definition: Definition): boolean {
    return this.nodes.has(definition);
  }

  locationOf(definition: Definition): Location {
    return this.nodeOf(definition).location;
  }

  writtenIn(definition: Definition): readonly Location[] {
    return this.nodeOf(definition).written;
  }

  linkedFrom(definition: Definition): readonly Definition[] {
    return this.nodeOf(definition).linked;
  }

  /** The definitions that one refers to or holds. */
  usedBy(definition: Definition): Definition[] {
    const { linked, nested } = this.nodeOf(definition);
    return [...linked, ...nested];
  }

  /** These definitions and all that they lead to, in the order of `all`. */
  reachedFrom(starts: readonly Definition[]): Mutable<Definition>[] {
    const reached = new Set(starts);
    for (const definition of reached) for (const next of this.usedBy(definition)) reached.add(next);
    return this.all().filter((definition) => reached.has(definition));
  }

  translate(definition: Mutable<Definition>, checks: TextChecks, report: Report): void {
    const originOf = ({ document, pointer }: Location): Origin =>
      definition.isLenient ? { document, pointer, isLenient: true } : { document, pointer };
    const schemaAt = (location: Location, outer: Scope): Schema => {
      const scope = enterResource(outer, location.resource);
      return translate(location, {
        origin: originOf(location),
        targets: location.links.map((link) => this.at(targetOf(link, scope), scope)),
        child: (below) => {
          const child = location.children.get(below);
          if (!child || !this.standsApart(child, location)) return child && schemaAt(child, scope);
          return { origin: originOf(child), ref: this.at(child, scope) };
        },
        pattern: (source, below) => checks.pattern(source, location, below, report),
        format: (name) => {
          const format = checks.format(name, location, report);
          return format && "document" in format ? schemaAt(format, scope) : format;
        },
        discriminate: (schema, key) =>
          this.discriminators.push({
            origin: originOf(location),
            schema,
            owner: location === this.locationOf(definition) ? definition : undefined,
            key,
            written: memberOf(location.value, "discriminator") ?? null,
            mapped: new Map([...(location.mapped ?? [])].map(([text, it]) => [text, this.at(it)])),
            descendants: this.heirsOf(location),
          }),
      });
    };
    const { location, scope } = this.nodeOf(definition);
    definition.schema = schemaAt(location, scope);
  }

  /** The definitions that extend a schema, if it has a discriminator but no branches for it to choose among. */
  private heirsOf(location: Location): Mutable<Definition>[] {
    const { oneOf, anyOf } = location.keywords;
    if (!hasDiscriminator(location) || (oneOf ?? anyOf)) return [];
    return this.family()
      .descendantsOf(location)
      .flatMap((each) => this.definitionAt(each) ?? []);
  }

  /**
   * Whether a subschema is replaced by a reference to its definition. One that only an operation
   * points at stays inline, so that the type around it is as it would be without the operation.
   */
  private standsApart(child: Location, parent: Location): boolean {
    const { original } = this.additions;
    return this.kinds.has(child) && (original?.has(child) !== false || parent.isDerived === true);
  }

  private family(): Inheritance {
    this.inheritance ??= new Inheritance(this.kinds.keys());
    return this.inheritance;
  }

  private nodeOf(definition: Definition): Node {
    const node = this.nodes.get(definition);
    if (!node) throw new Error(`${definition.name} is a definition of another project`);
    return node;
  }

  private survey(node: Node, location: Location, outer: Scope): void {
    const scope = enterResource(outer, location.resource);
    node.written.push(location);
    for (const link of location.links) node.linked.push(this.at(targetOf(link, scope), scope));
    for (const target of location.mapped?.values() ?? []) node.linked.push(this.at(target));
    for (const child of location.children.values()) {
      if (this.standsApart(child, location)) node.nested.push(this.at(child, scope));
      else this.survey(node, child, scope);
    }
  }

  /** The definition that a place is under some dynamic anchors. It is made on first use. */
  private at(location: Location, outer: Scope = emptyScope): Mutable<Definition> {
    const scope = this.trim(location, outer);
    const anchors = [...scope.keys()].sort().flatMap((name) => scope.get(name) ?? []);
    const key = JSON.stringify(anchors.map(({ document, pointer }) => [document.source, pointer]));
    const variants = this.known.get(location) ?? new Map<string, Mutable<Definition>>();
    const existing = variants.get(key);
    if (existing) return existing;
    const { original, isLenient } = this.additions;
    const { document, value, part } = location;
    const definition: Mutable<Definition> = {
      document,
      pointer: location.pointer,
      ...(isLenient(location) && { isLenient: true }),
      kind: scope.size > 0 ? "variant" : (this.kinds.get(location) ?? "target"),
      schema: anything,
      name: "",
      entry: scope.size === 0 && this.entries.has(location),
      isSupplement:
        original?.has(location) === false || document.outline.isSupplement?.(value) === true,
      ...(part && { part }),
      recursive: false,
      scope: anchors,
      recipes: new Map(),
    };
    this.known.set(location, variants.set(key, definition));
    this.nodes.set(definition, { location, scope, written: [], linked: [], nested: [] });
    return definition;
  }
}

/** The places that are definitions, each with its kind. */
export function kindsOfPlaces(
  reached: ReadonlySet<Location>,
  pointed: PointedPlaces,
): Map<Location, DefinitionKind> {
  const kinds = new Map<Location, DefinitionKind>();
  const add = (location: Location): void => {
    const written = location.isDeclared ? "named" : "target";
    kinds.set(location, location.part ? "part" : location.pointer === "" ? "root" : written);
  };
  for (const { links, mapped } of reached) {
    for (const { target } of links) add(target);
    mapped?.forEach(add);
  }
  for (const location of [...pointed.entries, ...pointed.others]) add(location);
  for (const location of reached) {
    if (location.part || (location.pointer === "" && !isContainer(location))) add(location);
    for (const definition of location.definitions) {
      // Set anew, so that definitions keep the file's order and not that of the references.
      kinds.delete(definition);
      add(definition);
    }
  }
  return kinds;
}

function entryLocations(reached: ReadonlySet<Location>, pointed: PointedPlaces): Set<Location> {
  const roots = [...reached].filter(
    ({ pointer, document }) => pointer === "" && !isMetaSchema(document),
  );
  const implied = roots.flatMap((root) =>
    isContainer(root)
      ? root.definitions.filter(({ value }) => !root.document.outline.isInternal(value))
      : [root],
  );
  const parts = [...reached].filter(({ part }) => part);
  return new Set([...implied, ...parts, ...pointed.entries]);
}

/** Whether a root only holds other schemas and constrains nothing itself. */
function isContainer(root: Location): boolean {
  if (root.document.outline.root !== "schema") return true;
  const constrains = Object.keys(root.keywords).some(isConstraint);
  return root.definitions.length > 0 && !constrains;
}

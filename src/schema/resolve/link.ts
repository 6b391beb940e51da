import { childPointer } from "../../../templates/runtime/pointer.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { isRecord, memberOf } from "../../base/json.js";
import { splitFragment } from "../../base/uri.js";
import { Node } from "../../sources/api/node.js";
import { ifReadable } from "../../sources/api/reading.js";
import type { Library, Lookup } from "./library.js";
import { diagnosticAt, type Link, type Location, type Resource } from "./location.js";
import { ApiNavigator } from "./navigator.js";
import type { Registry } from "./registry.js";
import { addressHelp, fragmentHelp } from "./unresolved.js";

const referenceKeywords = ["$ref", "$dynamicRef", "$recursiveRef"] as const;

interface Reference {
  readonly from: Location;
  readonly keyword: Link["keyword"];
  readonly address: string;
  readonly fragment: string;
}

/** Fills in the links of all that some schemas reach, in any file. */
export class Linker {
  readonly reached = new Set<Location>();
  readonly navigator: ApiNavigator;
  private readonly library: Library;
  private pending: Reference[] = [];
  /** Schemas of API documents that hold references in other places than `$ref`. */
  private readonly irregular: Location[] = [];

  constructor(library: Library) {
    this.library = library;
    this.navigator = new ApiNavigator(library);
  }

  /** Links as far as the files that are known allow. The other references wait. */
  async link(starts: readonly Location[]): Promise<void> {
    const { library } = this;
    starts.forEach(this.reach);
    // A file opened for one reference may bring the `$id` that another is waiting for.
    while (
      (await this.linkIrregular()) ||
      (await this.attempt(library.find)) ||
      (await this.attempt(library.guess))
    );
  }

  /** Each reference that is still waiting becomes a fault of the schema that holds it. */
  finish(): void {
    for (const each of this.pending.splice(0))
      unresolved(each, () => addressHelp(each.address, each.from.resource, this.library.registry));
  }

  private readonly reach = (location: Location): void => {
    if (this.reached.has(location)) return;
    this.reached.add(location);
    for (const keyword of referenceKeywords) {
      const written = location.keywords[keyword];
      if (typeof written !== "string") continue;
      const [address, fragment] = splitFragment(written);
      this.pending.push({ from: location, keyword, address, fragment });
    }
    if (location.included.length > 0 || hasDiscriminator(location)) this.irregular.push(location);
    location.children.forEach(this.reach);
    location.definitions.forEach(this.reach);
  };

  private reachTarget(target: Location): void {
    const root = this.library.registry.rootOf(target.document);
    if (root && !target.document.outline.isCompiledOnDemand) this.reach(root);
    this.reach(target);
  }

  /** Tries each pending reference one way, and says whether any was settled. */
  private async attempt(
    lookUp: (address: string, from: Resource) => Promise<Lookup | undefined>,
  ): Promise<boolean> {
    let settled = false;
    for (const reference of this.pending.splice(0)) {
      const found = await lookUp.call(this.library, reference.address, reference.from.resource);
      if (found) await this.connect(reference, found);
      else this.pending.push(reference);
      settled ||= found !== undefined;
    }
    return settled;
  }

  private async connect(reference: Reference, found: Lookup): Promise<void> {
    const { from, address, fragment, keyword } = reference;
    if ("diagnostics" in found) return addFaults(from, found.diagnostics);
    if (address !== "") from.faults.push(...found.clashes);
    const target =
      this.library.registry.inResource(found, fragment) ??
      (found.dialect.extensions && (await this.schemaAt(from, String(from.keywords[keyword]))));
    if (!target) return unresolved(reference, () => fragmentHelp(fragment, found));
    from.links.push(linkTo(target, reference));
    this.reachTarget(target);
  }

  /** The schema that a reference names, if its pointer may pass through other references. */
  private async schemaAt(from: Location, reference: string): Promise<Location | undefined> {
    const holder = new Node(from.document, from.pointer, from.value);
    const node = await ifReadable([], () => this.navigator.resolve(holder, reference));
    return node && this.library.registry.at(node.document, node.pointer);
  }

  private async linkIrregular(): Promise<boolean> {
    const batch = this.irregular.splice(0);
    for (const location of batch) {
      for (const keyword of location.included) await this.include(location, keyword);
      if (hasDiscriminator(location)) await this.linkMapping(location);
    }
    return batch.length > 0;
  }

  private async include(location: Location, keyword: string): Promise<void> {
    const written = new Node(location.document, location.pointer, location.value).member(keyword);
    const faults: Diagnostic[] = [];
    const opened = await ifReadable(faults, () => this.navigator.open(written));
    addFaults(location, faults);
    if (opened?.target) this.library.registry.include(location, keyword, opened.target);
    location.children.forEach(this.reach);
  }

  /** What a mapping names is a component, or else a reference. */
  private async linkMapping(location: Location): Promise<void> {
    const discriminator = memberOf(location.value, "discriminator");
    const mapping = memberOf(discriminator, "mapping");
    const written = [
      ...Object.values(isRecord(mapping) ? mapping : {}),
      memberOf(discriminator, "defaultMapping"),
    ];
    for (const text of written.filter((each) => typeof each === "string")) {
      const target =
        (await this.schemaAt(location, childPointer("#/components/schemas", text))) ??
        (await this.schemaAt(location, text));
      if (!target) continue;
      location.mapped ??= new Map();
      location.mapped.set(text, target);
      this.reachTarget(target);
    }
  }
}

/** What linking reaches from these schemas. */
export function placesReachedFrom(starts: readonly Location[], registry: Registry): Set<Location> {
  const reached = new Set(starts);
  for (const { children, definitions, links } of reached) {
    for (const each of children.values()) reached.add(each);
    for (const each of definitions) reached.add(each);
    for (const { target } of links) {
      const root = registry.rootOf(target.document);
      if (root && !target.document.outline.isCompiledOnDemand) reached.add(root);
      reached.add(target);
    }
  }
  return reached;
}

/** Whether a schema has a discriminator that decides verdicts. */
export function hasDiscriminator({ resource, value }: Location): boolean {
  return resource.dialect.readsIntent === true && memberOf(value, "discriminator") !== undefined;
}

function addFaults(location: Location, diagnostics: readonly Diagnostic[]): void {
  location.faults.push(...diagnostics.map((diagnostic) => () => diagnostic));
}

function unresolved({ from, keyword }: Reference, help: () => string): void {
  const message = `Cannot resolve ${JSON.stringify(from.keywords[keyword])}.`;
  from.faults.push(() =>
    diagnosticAt("error", from, `/${keyword}`, { code: "unresolved-ref", message, help: help() }),
  );
}

function linkTo(target: Location, { keyword, fragment }: Reference): Link {
  const isDynamic = keyword !== "$ref" && target.resource.dynamicAnchors.get(fragment) === target;
  return isDynamic ? { keyword, target, dynamicName: fragment } : { keyword, target };
}

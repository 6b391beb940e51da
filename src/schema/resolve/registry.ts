import { childPointer, pointerKeys } from "../../../templates/runtime/pointer.js";
import { isRecord, type Json, type JsonRecord, memberOf, valueAt } from "../../base/json.js";
import { resolveUri, splitFragment } from "../../base/uri.js";
import type { Part } from "../../sources/api/api.js";
import type { Node } from "../../sources/api/node.js";
import type { SourceDocument } from "../../sources/document.js";
import {
  type Dialect,
  isBefore,
  standardDraft,
  type Wrapper,
} from "../../sources/json-schema/dialect.js";
import { isSchemaValue, subschemas } from "../../sources/json-schema/keyword-values.js";
import { definitionKeywords, isConstraint, keywords } from "../../sources/json-schema/keywords.js";
import { isOnDemand } from "../../sources/outline.js";
import { diagnosticAt, type Fault, type Location, type Origin, type Resource } from "./location.js";
import { newLocation, readKeywords } from "./read-keywords.js";

const maxNesting = 256;

/** Knows every schema of the files added to it: by pointer, by `$id` and by anchor. */
export class Registry {
  /** Resources by absolute URI. */
  readonly resources = new Map<string, Resource>();
  /** Resources by their `$id` as written, which is how scheme-less ids are referred to. */
  readonly writtenIds = new Map<string, Resource[]>();
  /** Each file's root, by the file's `source`. */
  readonly roots = new Map<string, Location>();
  /** The named schemas that are compiled only when something asks for them. */
  readonly onDemand: Location[] = [];
  /** The parts of API documents. No reference leads to one. */
  readonly parts = new Map<Part, Location>();
  private readonly locations = new Map<SourceDocument, Map<string, Location>>();

  /** Indexes a file that was found at `uri`. */
  add(document: SourceDocument, uri: string, dialect: Dialect): Location {
    this.locations.set(document, new Map());
    const origin = { document, pointer: "" };
    const value = document.outline.readApi ? withoutConstraints(document.value) : document.value;
    const root = this.index(value, origin, newResource(origin, uri, dialect), 0, true);
    this.roots.set(document.source, root);
    for (const pointer of document.outline.declared) {
      const schema = valueAt(document.value, pointer);
      if (schema !== undefined && isSchemaValue(schema))
        declare(root, this.index(schema, { document, pointer }, root.resource, 1, true));
    }
    if (!this.resources.has(uri)) this.resources.set(uri, root.resource);
    // A draft 4 file that does not say so is still referred to by its `id`.
    const id = dialect.declared ? undefined : memberOf(document.value, "id");
    if (typeof id === "string" && dialect.draft !== "4")
      this.writtenIds.set(splitFragment(id)[0], [root.resource]);
    return root;
  }

  rootOf(document: SourceDocument): Location | undefined {
    return this.locations.get(document)?.get("");
  }

  /** The schema that a pointer, an anchor or a name stands for in a resource. */
  inResource({ document, pointer, anchors }: Resource, fragment: string): Location | undefined {
    if (fragment.startsWith("/")) return this.at(document, pointer + fragment);
    const { namesAt } = document.outline;
    if (namesAt !== undefined)
      return fragment === "" ? undefined : this.at(document, childPointer(namesAt, fragment));
    return fragment === "" ? this.at(document, pointer) : anchors.get(fragment);
  }

  /** The schema at a pointer, even below a key that is no keyword. */
  at(document: SourceDocument, pointer: string): Location | undefined {
    const known = this.locations.get(document);
    let enclosing = known?.get("");
    if (!known || !enclosing) return undefined;
    if (pointer === "" && document.outline.readApi) return undefined;
    if (known.has(pointer)) return known.get(pointer);
    let value: Json | undefined = document.value;
    let reached = "";
    for (const key of pointerKeys(pointer)) {
      value = memberOf(value, key);
      reached = childPointer(reached, key);
      enclosing = known.get(reached) ?? enclosing;
    }
    if (value === undefined || !isSchemaValue(value)) return undefined;
    if (enclosing.pointer === reached) return enclosing;
    return this.index(value, { document, pointer: reached }, enclosing.resource, 0, false);
  }

  /** The part that stands at a pointer of an API document. */
  partAt(document: SourceDocument, pointer: string): Location | undefined {
    return [...this.parts.values()].find(
      (it) => it.document === document && it.pointer === pointer,
    );
  }

  /** Takes named schemas out of a file's root, so that they are compiled only if a reference asks. */
  undeclare({ definitions }: Location, pointers: ReadonlySet<string>): void {
    const kept = definitions.splice(0).filter(({ pointer }) => !pointers.has(pointer));
    for (const each of kept) definitions.push(each);
  }

  /** Gives a keyword the value that its reference leads to. */
  include(location: Location, name: string, { document, pointer, value }: Node): void {
    const { resource, faults } = location;
    const sound = readKeywords({ [name]: value }, location, resource.dialect, faults)[name];
    if (sound === undefined || definitionKeywords.some((keyword) => keyword === name)) return;
    location.keywords[name] = sound;
    for (const [below] of subschemas(keywords.get(name)?.value ?? "anything", sound)) {
      const child = this.at(document, pointer + below);
      if (child) location.children.set(`/${name}${below}`, child);
    }
  }

  /** `identifies` is false below unknown keys, where an `$id` or an anchor is mere data. */
  private index(
    value: Json,
    origin: Origin,
    outer: Resource,
    level: number,
    identifies: boolean,
  ): Location {
    const { document, pointer } = origin;
    const known = this.locations.get(document)?.get(pointer);
    if (known) return known;
    const faults: Fault[] = document.faults?.get(pointer)?.map((each) => () => each) ?? [];
    const isTooDeep = isRecord(value) && level > maxNesting;
    if (isTooDeep) faults.push(tooDeep(origin));
    const written = isRecord(value) && !isTooDeep ? value : {};
    const wrapper = outer.dialect.extensions?.wrapperOf?.(written);
    const schema = wrapper ? unwrapped(written, wrapper) : written;
    if (wrapper?.otherFormat) faults.push(notRead(origin, wrapper.otherFormat));
    const resource = identifies ? this.resourceOf(schema, origin, outer) : outer;
    const location = newLocation(origin, value, resource, faults, schema);
    this.locations.get(document)?.set(pointer, location);
    if (identifies) this.addAnchors(location);

    for (const [name, member] of Object.entries(location.keywords)) {
      for (const [below, subschema] of subschemas(
        keywords.get(name)?.value ?? "anything",
        member,
      )) {
        const path = `/${name}${below}`;
        const at = {
          document,
          pointer: wrapper ? childPointer(pointer, wrapper.key) : pointer + path,
        };
        const child = this.index(subschema, at, resource, level + 1, identifies);
        if (!definitionKeywords.some((keyword) => keyword === name))
          location.children.set(path, child);
        else if (isOnDemand(document.outline, subschema)) {
          child.isDeclared = true;
          this.onDemand.push(child);
        } else declare(location, child);
      }
    }
    return location;
  }

  private resourceOf(schema: JsonRecord, origin: Origin, outer: Resource): Resource {
    const isRoot = origin.pointer === "";
    const dialect = isRoot ? outer.dialect : embeddedDialect(schema, outer.dialect);
    const keyword = idKeyword(schema, dialect);
    const id = schema[keyword];
    const hiddenByRef = !isRoot && "$ref" in schema && isBefore(dialect.draft, "2019-09");
    if (typeof id !== "string" || hiddenByRef) return outer;
    const [address] = splitFragment(id);
    const uri = resolveUri(address, outer.uri) ?? resolveUri(address, "relative:/");
    if (address === "" || uri === undefined) return outer;

    const resource = newResource(origin, uri, dialect);
    const rival = this.resources.get(uri);
    if (rival) {
      rival.clashes.push(() => {
        const { file, line, column } = rival.document.locate(`${rival.pointer}/${keyword}`);
        const message = `Duplicate ${keyword} ${JSON.stringify(id)}; ${file}:${line}:${column} has it too.`;
        const help = 'Give each schema its own id, or exclude one file with a "!" input.';
        return diagnosticAt("error", origin, `/${keyword}`, {
          code: "duplicate-id",
          message,
          help,
        });
      });
    } else {
      this.resources.set(uri, resource);
      this.writtenIds.set(address, [...(this.writtenIds.get(address) ?? []), resource]);
    }
    return resource;
  }

  private addAnchors(location: Location): void {
    const { keywords, resource } = location;
    const id = keywords[idKeyword(keywords, resource.dialect)];
    const dynamic = keywords["$dynamicAnchor"];
    const names = [
      typeof id === "string" ? splitFragment(id)[1] : "",
      keywords["$anchor"],
      dynamic,
    ];
    for (const name of new Set(names)) {
      if (typeof name !== "string" || name === "" || name.startsWith("/")) continue;
      if (resource.anchors.has(name)) {
        const message = `Duplicate anchor ${JSON.stringify(name)}.`;
        const help = "Give each anchor in a schema its own name.";
        location.faults.push(() =>
          diagnosticAt("error", location, "", { code: "duplicate-id", message, help }),
        );
      }
      resource.anchors.set(name, location);
    }
    if (typeof dynamic === "string") resource.dynamicAnchors.set(dynamic, location);
    if (keywords["$recursiveAnchor"] === true && location.pointer === resource.pointer) {
      resource.dynamicAnchors.set("", location);
    }
  }
}

function newResource({ document, pointer }: Origin, uri: string, dialect: Dialect): Resource {
  return {
    document,
    pointer,
    uri,
    dialect,
    anchors: new Map(),
    dynamicAnchors: new Map(),
    clashes: [],
  };
}

function declare(holder: Location, definition: Location): void {
  definition.isDeclared = true;
  holder.definitions.push(definition);
}

/** An API document is no schema, so a key such as the `items` of a Kubernetes `List` is no keyword. */
function withoutConstraints(root: Json): Json {
  if (!isRecord(root)) return root;
  return Object.fromEntries(Object.entries(root).filter(([key]) => !isConstraint(key)));
}

/** A wrapper is read as the schema in it, so a reference may name either. */
function unwrapped(value: JsonRecord, { key, otherFormat }: Wrapper): JsonRecord {
  return otherFormat === undefined ? { allOf: [value[key] ?? null] } : {};
}

function notRead(origin: Origin, format: string): Fault {
  const message = `This schema is written as ${format}, so a reference to it accepts any value.`;
  const help = "Only JSON Schema is read. Replace this schema, or the reference, with an overlay.";
  return () => diagnosticAt("warning", origin, "", { code: "schema-format", message, help });
}

function tooDeep(origin: Origin): Fault {
  const message = `Schemas are nested more than ${maxNesting} levels deep here.`;
  const help = 'Move inner parts to "$defs" and refer to them.';
  return () => diagnosticAt("error", origin, "", { code: "too-deep", message, help });
}

function idKeyword(schema: JsonRecord, dialect: Dialect): "id" | "$id" {
  return dialect.draft === "4" && "id" in schema ? "id" : "$id";
}

function embeddedDialect(schema: JsonRecord, outer: Dialect): Dialect {
  const draft =
    typeof schema["$schema"] === "string" ? standardDraft(schema["$schema"]) : undefined;
  return !draft || draft === "latest" || draft === "unsupported"
    ? outer
    : { ...(outer.extensions && outer), draft, declared: true };
}

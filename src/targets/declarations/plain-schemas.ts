import { parse } from "pathe";
import { pointerKeys } from "../../../templates/runtime/pointer.js";
import { isClosed, isEmpty, liveKinds } from "../../analysis/simplify/emptiness.js";
import { schemaOfKinds } from "../../analysis/simplify/kinds.js";
import { free, hasRules, type Shape } from "../../analysis/simplify/shape.js";
import { intersect, localShape, resolve, shapeOf } from "../../analysis/simplify/simplify.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import { isList, isPrimitive, type Json } from "../../base/json.js";
import { Kind, type Kinds } from "../../base/kinds.js";
import {
  anything,
  conjunctsOf,
  type Definition,
  descendantsOf,
  type Schema,
} from "../../schema/model/schema.js";
import { diagnosticAt } from "../../schema/resolve/location.js";
import type { SourceDocument } from "../../sources/document.js";
import { commentText } from "../typescript/code/escape.js";
import { isMarked, ownName, rawKeywords, rawText } from "./raw-keywords.js";
import { longestTuple, mostSpeltOut, plainListFinding, speltSize } from "./tuples.js";

/** A schema in the few keywords that json-schema-to-typescript reads rightly. It may hold itself. */
export type Plain = Record<string, unknown>;

/** Restates simplified schemas for one declaration file. */
export class PlainSchemas {
  private readonly built = new Map<Schema, Plain>();
  private readonly unfilled: [Schema, Plain][] = [];
  /** The names that no `title` overrides. */
  private readonly fixedNames = new Map<Plain, string>();
  private readonly document: SourceDocument;
  private readonly unknown: string;
  private readonly report: Report;

  constructor(document: SourceDocument, unknown: "unknown" | "any", report: Report) {
    this.document = document;
    this.unknown = unknown;
    this.report = report;
  }

  /** The schemas of these definitions, with all that they lead to. */
  restate(definitions: readonly Definition[]): Plain[] {
    const roots = definitions.map((definition) => this.ofDefinition(definition));
    // Filling one can add more, and an array's iterator sees those too.
    for (const [schema, plain] of this.unfilled)
      Object.assign(plain, this.bodyOf(schema, Kind.json), notesOf(schema));
    for (const [plain, title] of this.fixedNames) Object.assign(plain, { title });
    return roots;
  }

  /** As in json-schema-to-typescript, another file's definition is named only if it is an object or an array. */
  private ofDefinition(definition: Definition): Plain {
    const { schema, document, pointer, kind, name, recursive, isSupplement } = definition;
    const plain = this.ofSchema(schema);
    const isContainer = (shapeOf(schema).kinds & (Kind.object | Kind.array)) !== 0;
    const isListed = document === this.document && kind !== "target";
    if (!isListed && !isContainer && !recursive) return plain;
    // Below an operation, the last key of a pointer is a status or a word such as `schema`.
    const isKeyless = kind === "variant" || (kind === "target" && isSupplement);
    const key = pointerKeys(pointer).at(-1) ?? parse(document.source).name;
    plain["title"] = ownName(schema) ?? (isKeyless ? name : key);
    if (kind === "part" || definition.variantOf) this.fixedNames.set(plain, name);
    return plain;
  }

  private ofSchema(schema: Schema): Plain {
    const known = this.built.get(schema);
    if (known) return known;
    const plain: Plain = {};
    this.unfilled.push([schema, plain]);
    // Booleans are shared objects, whose name one definition must not give to all.
    if (schema !== anything && !(schema.never && !schema.origin)) this.built.set(schema, plain);
    return plain;
  }

  private bodyOf(schema: Schema, kinds: Kinds, hasBase = false): Plain {
    const parts = descendantsOf(schema, ({ allOf = [] }) => [...allOf]);
    const tsType = parts.map((part) => rawText(part, "tsType")).find(Boolean);
    if (tsType !== undefined) return { tsType };
    const named = parts.map((part) => this.namedEnum(part)).find(Boolean);
    if (named) return named;
    const local = localShape(schema);
    const branches = schema.anyOf ?? schema.oneOf ?? [];
    const isFolded = local.choices.length + local.refs.length === 0 && !hasRules(local);
    if (isFolded && branches.some(isMarked)) return this.ofBranches(branches, local.kinds & kinds);
    const shape = kinds === Kind.json ? local : intersect(local, localShape(schemaOfKinds(kinds)));
    return this.ofShape(shape, hasBase);
  }

  private namedEnum(schema: Schema): Plain | undefined {
    const { tsEnumNames: names, enum: values } = rawKeywords(schema);
    if (names === undefined || !schema.origin) return undefined;
    const fits =
      isList(names) &&
      isList(values) &&
      new Set(names).size === values.length &&
      names.length === values.length &&
      names.every((name) => typeof name === "string" && String(Number(name)) !== name) &&
      values.every((value) => typeof value === "string" || typeof value === "number");
    if (fits) return { enum: values, tsEnumNames: names };
    const message = "These names do not make a TypeScript enum, so the values become a union.";
    const help = 'Give one distinct name for each string or number in "enum".';
    this.report(
      diagnosticAt("warning", schema.origin, "/tsEnumNames", {
        code: "declarations",
        message,
        help,
      }),
    );
    return undefined;
  }

  /** An intersection of the references, the shape's own rules and its unions. Conditions are left out. */
  private ofShape(shape: Shape, hasBase: boolean): Plain {
    const kinds = liveKinds(shape) & Kind.json;
    if (kinds === 0) return { tsType: "never" };
    if (shape.values) return ofValues(resolve(shape).values ?? shape.values);
    const named = shape.refs.map((definition) => this.ofDefinition(definition));
    const isBase = hasBase || shapesObjects(resolve(shape));
    const unions = shape.choices.flatMap((choice) =>
      choice.kind === "if" ? [] : [this.ofBranches(choice.branches, kinds, isBase)],
    );
    const referred = shape.refs.reduce<Kinds>(
      (all, { schema }) => all & liveKinds(shapeOf(schema)),
      Kind.json,
    );
    const isPart = named.length + unions.length > 0;
    const saysMore =
      (kinds & Kind.object && shapesObjects(shape)) ||
      (kinds & Kind.array && shapesArrays(shape)) ||
      (unions.length === 0 && widened(kinds) !== widened(referred));
    const own =
      !isPart || saysMore ? [this.ofKinds(shape, kinds, named.length > 0 || hasBase)] : [];
    const [only] =
      named.length === 0 && own.length + unions.length === 1 ? [...own, ...unions] : [];
    return only ?? { allOf: [...named, ...own, ...unions] };
  }

  private ofBranches(branches: readonly Schema[], kinds: Kinds, hasBase = false): Plain {
    const members = branches.flatMap((branch) => {
      const live = liveKinds(shapeOf(branch)) & Kind.json;
      if ((live & kinds) === 0) return [];
      if ((live & ~kinds) === 0 && !hasBase) return [this.ofSchema(branch)];
      return [{ ...this.bodyOf(branch, kinds & Kind.json, hasBase), ...notesOf(branch) }];
    });
    return members.length > 0 ? { anyOf: members } : { tsType: "never" };
  }

  private ofKinds(shape: Shape, kinds: Kinds, isPart: boolean): Plain {
    // As in json-schema-to-typescript, `properties` without a `type` means an object, and `items` an array.
    const implied =
      (shapesObjects(shape) ? Kind.object : 0) | (shapesArrays(shape) ? Kind.array : 0);
    const meant = kinds === Kind.json ? implied : kinds;
    const members = [
      meant & Kind.object && this.ofObject(shape, isPart),
      meant & Kind.string && { type: "string" },
      meant & Kind.number && { type: "number" },
      meant & Kind.boolean && { type: "boolean" },
      meant & Kind.array && this.ofArray(shape),
      meant & Kind.null && { type: "null" },
    ].filter((member) => member !== 0);
    return members.length > 1 ? { anyOf: members } : (members[0] ?? { tsType: this.unknown });
  }

  private ofObject({ object, source }: Shape, isPart: boolean): Plain {
    const members = [...object.properties].map(([key, schema]) => [key, this.ofSchema(schema)]);
    const plain = {
      type: "object",
      properties: Object.fromEntries(members),
      required: [...object.required],
    };
    const [rule] = object.others;
    if (isClosed(object)) return { ...plain, additionalProperties: false };
    if (!rule) {
      if (rawKeywords(source)["additionalProperties"] === true)
        return { ...plain, additionalProperties: true };
      // In an intersection the other parts say whether more keys are allowed.
      return isPart && members.length > 0 ? { ...plain, additionalProperties: false } : plain;
    }
    const patterns = rule.patterns.map(({ pattern, schema }) => [
      pattern.source.replaceAll("*/", "*\\/"),
      this.ofSchema(schema),
    ]);
    const others =
      rule.otherwise === anything || (!isEmpty(rule.otherwise) && this.ofSchema(rule.otherwise));
    return {
      ...plain,
      ...(patterns.length > 0 && { patternProperties: Object.fromEntries(patterns) }),
      additionalProperties: others,
    };
  }

  private ofArray(shape: Shape): Plain {
    const { array, source } = shape;
    const { min, max, prefix, rest } = array;
    const isTooLong = speltSize(shape) > mostSpeltOut;
    const origin = conjunctsOf(source).find((part) => part.origin)?.origin;
    if (isTooLong && origin) this.report(diagnosticAt("note", origin, "", plainListFinding));
    const bounds = min <= longestTuple &&
      !isTooLong && {
        ...(min > 0 && { minItems: min }),
        ...(Number.isFinite(max) && { maxItems: max }),
      };
    if (prefix.length === 0) return { type: "array", items: this.ofSchema(rest), ...bounds };
    const items = prefix.map((schema) => this.ofSchema(schema));
    const additionalItems = max > prefix.length && this.ofSchema(rest);
    return { type: "array", items, additionalItems, ...bounds };
  }
}

function shapesObjects({ object }: Shape): boolean {
  return object.properties.size + object.others.length > 0;
}

function shapesArrays({ array }: Shape): boolean {
  return array.rest !== free.array.rest || array.prefix.length > 0;
}

/** The kinds as TypeScript sees them, where integers are numbers. */
function widened(kinds: Kinds): Kinds {
  return kinds & Kind.number ? kinds | Kind.number : kinds;
}

function ofValues(values: readonly Json[]): Plain {
  if (values.length === 0) return { tsType: "never" };
  // An object among the values could be taken for a schema, or for a reference.
  if (!values.every(isPrimitive))
    return { tsType: `(${values.map((value) => JSON.stringify(value)).join(" | ")})` };
  const type = values.every((value) => typeof value === "string") && { type: "string" };
  return { ...type, ...(values.length === 1 ? { const: values[0] } : { enum: values }) };
}

function notesOf(schema: Schema): Plain {
  const title = ownName(schema);
  const parts = schema.origin ? [schema] : (schema.allOf ?? []);
  const description = parts.find((part) => part.description !== undefined)?.description;
  return {
    ...(title !== undefined && { title }),
    ...(description !== undefined && {
      description: description.split(/\r?\n/).map(commentText).join("\n"),
    }),
    ...(parts.some(({ deprecated }) => deprecated) && { deprecated: true }),
  };
}

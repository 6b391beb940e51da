import { liveKinds } from "../../analysis/simplify/emptiness.js";
import { typesCovering } from "../../analysis/simplify/kinds.js";
import { shapeOf } from "../../analysis/simplify/simplify.js";
import type { Json } from "../../base/json.js";
import { Kind } from "../../base/kinds.js";
import {
  type Definition,
  descriptionOf,
  type Schema,
  type Source,
} from "../../schema/model/schema.js";
import { exportNames } from "../../schema/naming/exports.js";
import { annotationsOf } from "../annotations.js";
import type { TargetContext } from "../target.js";

// Every field is always there, so that a missing one is always a slip.

/** Each name in the config's `annotations`, with null where the schema lacks it. */
type Annotations = Readonly<Record<string, Json>>;

export interface FieldContext {
  readonly key: string;
  readonly required: boolean;
  readonly description: string;
  readonly types: readonly string[];
  /** Empty unless the field allows only a list of values. */
  readonly values: readonly Json[];
  readonly annotations: Annotations;
}

export interface EntryContext {
  readonly name: string;
  readonly description: string;
  readonly source: string;
  readonly pointer: string;
  readonly module: string;
  /** How a file at the top of `out` imports the module. */
  readonly importPath: string;
  readonly exports: Readonly<Record<string, string>>;
  readonly fields: readonly FieldContext[];
  readonly example: Json;
  readonly annotations: Annotations;
}

export function entryContext(
  definition: Definition,
  { module, document }: Source,
  { config, fixtures }: TargetContext,
): EntryContext {
  const { name, schema, pointer } = definition;
  const { isAtDepth: _guard, description: _description, ...exports } = exportNames(name);
  const annotated = (subject: Schema): Annotations => {
    const found = annotationsOf(subject, config.annotations);
    return Object.fromEntries(config.annotations.map((key) => [key, found.get(key) ?? null]));
  };
  const { properties, required } = shapeOf(schema).object;
  const fields = [...properties].map(([key, member]): FieldContext => {
    const shape = shapeOf(member);
    return {
      key,
      required: required.has(key),
      description: descriptionOf(member) ?? "",
      types: typesCovering(liveKinds(shape) & Kind.json),
      values: shape.values ?? [],
      annotations: annotated(member),
    };
  });
  return {
    name,
    description: schema.description ?? "",
    source: document.source,
    pointer: `#${pointer}`,
    module,
    importPath: `./${module}${config.importExtension}`,
    exports,
    fields,
    example: fixtures.get(definition)?.example ?? null,
    annotations: annotated(schema),
  };
}

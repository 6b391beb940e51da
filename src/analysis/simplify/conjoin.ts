import { memo } from "../../base/memo.js";
import { anything, nothing, type Schema } from "../../schema/model/schema.js";

/** A list of parts, as a node of a trie. Only a list that was asked for has a schema. */
interface Prefix {
  schema?: Schema;
  longer?: WeakMap<Schema, Prefix>;
}

const prefixOf = memo((_first: Schema): Prefix => ({}));

/** The schemas that `conjoin` made this one of, or else itself. */
export function partsOf(schema: Schema): readonly Schema[] {
  return schema.isConjunction ? (schema.allOf ?? []) : schema === anything ? [] : [schema];
}

/**
 * The schema that holds where all of these do. The same parts give the same object, so merging
 * recursive schemas leads to cycles that can be seen, never to an endless family.
 */
export function conjoin(...schemas: readonly Schema[]): Schema {
  if (schemas.length === 2 && schemas[1] === anything) return schemas[0] ?? anything;
  if (schemas.length === 2 && schemas[0] === anything) return schemas[1] ?? anything;
  const telling = schemas.filter((schema) => schema !== anything);
  if (telling.length < 2) return telling[0] ?? anything;
  const distinct = new Set<Schema>();
  for (const schema of telling) for (const part of partsOf(schema)) distinct.add(part);
  const parts = [...distinct];
  const [first = anything, ...others] = parts;
  const decisive = others.length === 0 ? first : parts.findLast(({ never }) => never);
  if (decisive) return decisive;
  const prefix = others.reduce(extended, prefixOf(first));
  prefix.schema ??= { allOf: parts, isConjunction: true };
  return prefix.schema;
}

function extended(prefix: Prefix, part: Schema): Prefix {
  prefix.longer ??= new WeakMap();
  const known = prefix.longer.get(part);
  if (known) return known;
  const next = {};
  prefix.longer.set(part, next);
  return next;
}

/** The schema that holds where this one does not. */
export const negate = memo((schema: Schema): Schema => {
  if (schema === anything || schema.never) return schema.never ? anything : nothing;
  const isBareNegation = schema.not && Object.keys(schema).length === 1;
  return isBareNegation && schema.not ? schema.not : { not: schema };
});

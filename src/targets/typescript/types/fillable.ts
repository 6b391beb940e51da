import {
  constantOf,
  defaultSource,
  hashSpellings,
  selectorsOf,
  unconditional,
} from "../../../../templates/runtime/fillable.js";
import { partsOf } from "../../../analysis/simplify/conjoin.js";
import { type Shape, schemaForKey } from "../../../analysis/simplify/shape.js";
import { shapeOf } from "../../../analysis/simplify/simplify.js";
import { isRecord } from "../../../base/json.js";
import { Kind } from "../../../base/kinds.js";
import { memo } from "../../../base/memo.js";
import { describe } from "../../../schema/model/describe.js";
import {
  aliasTarget,
  allAppliedWith,
  anything,
  childrenOf,
  descendantsOf,
  inPlaceChildren,
  type Schema,
} from "../../../schema/model/schema.js";
import { tagOf } from "../../../schema/model/union-tag.js";

// These ask the builder's own functions, so that an Init type promises no more than it fills.

/** The keys whose constants choose a branch or decide a condition. */
const decidingKeys = memo((source: Schema): ReadonlySet<string | undefined> => {
  const active = unconditional([describe(source)]);
  const conditions = unconditional(active.flatMap((rules) => rules.if ?? []));
  return new Set([
    ...selectorsOf(active),
    ...conditions.flatMap((rules) => Object.keys(rules.properties ?? {})),
  ]);
});

export function isConstant(schema: Schema): boolean {
  return constantOf([describe(schema)]) !== undefined;
}

/** Whether the builder fills this required key of a resolved shape when it is left out. */
export function isFillable(shape: Shape, key: string): boolean {
  const schema = shape.object.properties.get(key) ?? anything;
  const source = defaultSource([describe(schema)]);
  if (!decidingKeys(shape.source).has(key)) return source !== undefined || isConstant(schema);
  if (source !== undefined && constantOf([source]) === undefined) return true;
  // A key that is constant before any condition is decided decides nothing.
  const base = shapeOf(partsOf(shape.source)[0] ?? anything).object;
  const isTag = selectorsOf(unconditional([describe(shape.source)])).includes(key);
  return !isTag && base.required.has(key) && isConstant(base.properties.get(key) ?? anything);
}

/** Whether a decoder's result is sure to have this optional key of a resolved shape, by its default. */
export function isAlwaysFilled({ object, source }: Shape, key: string): boolean {
  const schema = object.properties.get(key) ?? anything;
  const fallback = defaultSource([describe(schema)])?.default;
  if (fallback === undefined) return false;
  // A default is not filled again inside itself.
  if (holdsObject(fallback) && descendantsOf(schema).some(({ ref }) => ref?.recursive))
    return false;
  if (decidingKeys(source).has(key) && isConstant(schema)) return false;
  return !mayRefuseKey(source, key) && !mayRefuseValue(partsOf(source)[0] ?? source, key, schema);
}

function holdsObject(value: unknown): boolean {
  return Array.isArray(value) ? value.some(holdsObject) : isRecord(value);
}

/** Whether `root` narrows a member past its default. A branch's own key is not for its rivals to refuse. */
function mayRefuseValue(root: Schema, key: string, member: Schema): boolean {
  const { object } = shapeOf(root);
  const inBranches = object.properties.has(key)
    ? sameValueSchemas(root).flatMap(({ properties }) => properties?.get(key) ?? [])
    : [];
  return [schemaForKey(object, key), ...inBranches].some(
    (other) => !defaultSource([describe(member), describe(other)]),
  );
}

/** A default is left out where it would make the value invalid. */
function mayRefuseKey(root: Schema, key: string): boolean {
  return (
    sameValueSchemas(root).some(
      (each) =>
        (each.maxProperties ?? each.propertyNames ?? each.const ?? each.enum) !== undefined ||
        each.dependentRequired?.has(key) ||
        each.dependentSchemas?.has(key),
    ) || testsOf(root).some((each) => each.required?.includes(key) || each.properties?.has(key))
  );
}

/** Whether a schema may keep the values inside its own from getting their defaults. */
export const mayRefuseInside = memo((root: Schema): boolean => {
  const comparesWhole = (each: Schema): boolean =>
    [each.const, ...(each.enum ?? [])].some((value) => typeof value === "object" && value !== null);
  const looksInside = (test: Schema): boolean =>
    childrenOf(test)
      .filter((child) => !inPlaceChildren(test).includes(child))
      .flatMap(sameValueSchemas)
      .some(
        (member) =>
          (member.required ?? member.minProperties ?? member.maxProperties) !== undefined ||
          childrenOf(member).length > inPlaceChildren(member).length,
      );
  return (
    sameValueSchemas(root).some(
      // No default is filled under `unevaluatedItems`.
      (each) => each.uniqueItems || each.contains || each.unevaluatedItems || comparesWhole(each),
    ) || testsOf(root).some(looksInside)
  );
});

/** Whether a named type, as a part or a branch of `root`, gets all the defaults that it gets alone. */
export function fillsAsAlone(named: Schema, root: Schema): boolean {
  if (aliasTarget(root)) return true;
  const defaulted = sameValueSchemas(named)
    .flatMap(({ properties = [] }) => [...properties])
    .filter(([, member]) => defaultSource([describe(member)]));
  const isRefused = (by: Schema, key: string, member: Schema): boolean =>
    mayRefuseKey(by, key) || mayRefuseValue(by, key, member);
  return (
    (mayRefuseInside(named) || !mayRefuseInside(root)) &&
    defaulted.every((each) => isRefused(named, ...each) || !isRefused(root, ...each))
  );
}

/** The schemas whose verdict on the value a default can change for the worse. */
const testsOf = memo((root: Schema): Schema[] =>
  sameValueSchemas(root)
    .flatMap(({ not = [], if: condition = [], oneOf = [] }) =>
      [not, condition, staysApart(oneOf) ? [] : oneOf].flat(),
    )
    .flatMap(sameValueSchemas),
);

/** Whether no default can make a value meet a second branch. */
function staysApart(branches: readonly Schema[]): boolean {
  const countOf = (kind: number): number =>
    branches.filter((branch) => shapeOf(branch).kinds & kind).length;
  return (countOf(Kind.object) < 2 && countOf(Kind.array) < 2) || tagOf(branches) !== undefined;
}

const sameValueSchemas = memo(allAppliedWith);

export function takesHash(schema: Schema): boolean {
  return hashSpellings([describe(schema)]).length > 0;
}

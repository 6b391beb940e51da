import { Budget } from "../../base/budget.js";
import { isPrimitive, type Json } from "../../base/json.js";
import { Kind } from "../../base/kinds.js";
import { memo } from "../../base/memo.js";
import { appliedWith, type Schema } from "../../schema/model/schema.js";
import { routesOf } from "../../schema/model/sharing.js";
import { partsOf } from "../simplify/conjoin.js";
import { branchesIn } from "../simplify/groups.js";
import { type Choice, type Shape, schemaForIndex, schemaForKey } from "../simplify/shape.js";
import { shapeOf } from "../simplify/simplify.js";
import { unknown } from "./outcome.js";

// A step of the solver stands for a small value or shape. Larger ones are charged by their size.

/** The most members, at all levels, that a value may hold. */
export const largestValue = 2 ** 20;
export const tooLarge = unknown(`a value needs more than ${largestValue} members`);
/** A value with more members than this is charged for, and is not made readable in a witness. */
export const smallValue = 1000;
const membersPerStep = 16;
const rulesPerStep = 20;
const branchesPerStep = 8;
const routesPerStep = 16;
/** Kept verdicts hold the work of one check to about this many routes. */
const mostRoutesFollowed = 1024;
const mostMeasured = 500;

/** How many values it would take to write this one out. A part that is repeated is measured once. */
export function sizeOf(value: Json): number {
  return isPrimitive(value) ? 1 : sizeOfContainer(value);
}

const sizeOfContainer = memo((container: object): number =>
  Object.values(container).reduce((sum: number, each: Json) => sum + sizeOf(each), 1),
);

/** The steps that it takes to check a value against a schema. */
export function costOfChecking(value: Json): number {
  const size = sizeOf(value);
  return size > smallValue ? size / membersPerStep : 0;
}

/** The steps that it takes to try a small value on each of a shape's choices and negations. */
export function costOfTrying({ choices, nots }: Shape): number {
  const widthOf = (choice: Choice): number => (choice.kind === "if" ? 2 : choice.branches.length);
  const widths = [...choices, ...nots.flatMap((negated) => shapeOf(negated).choices)].map(widthOf);
  for (const negated of nots) widths.push(branchesIn(negated));
  return Math.floor(widths.reduce((sum, width) => sum + width, nots.length) / branchesPerStep);
}

/** The sum of `costOfRoutes` for a shape's choices and negations. */
export function costOfSharing({ choices, nots }: Shape): number {
  const tried = choices.flatMap((choice) =>
    choice.kind === "if" ? [choice.if, choice.then, choice.else] : choice.branches,
  );
  return [...tried, ...nots].reduce((sum, schema) => sum + costOfRoutes(schema), 0);
}

/** The further steps to try a value on a schema that leads to a `shared` one. */
export function costOfRoutes(schema: Schema): number {
  return leadsToShared(schema) ? Math.min(routesOf(schema), mostRoutesFollowed) / routesPerStep : 0;
}

const leadsToShared: (schema: Schema) => boolean = memo(
  (schema: Schema) =>
    schema.shared === true || appliedWith(schema).some((each) => leadsToShared(each)),
);

/** The steps that it takes to make and keep so many variants of a shape. */
export function costOfCopying({ source, nots, choices, object }: Shape, copies: number): number {
  const rules = partsOf(source).length + nots.length + choices.length + object.properties.size;
  return Math.floor((copies * rules) / rulesPerStep);
}

/** A size that no value of the schema is below, judging by its required members alone. */
export const leastSize = memo((root: Schema): number => {
  // Sizes inside are not shared with other questions, since the budget may have cut them short.
  const sizes = new Map<Schema, number>();
  const budget = new Budget(mostMeasured);
  const measure = (schema: Schema): number => {
    if (sizes.has(schema) || !budget.allows()) return sizes.get(schema) ?? 1;
    // This also ends a recursion.
    sizes.set(schema, 1);
    const { kinds, object, array } = shapeOf(schema);
    let size = 1;
    if (kinds === Kind.object)
      for (const key of object.required) size += measure(schemaForKey(object, key));
    else if (kinds === Kind.array && array.min > array.prefix.length)
      size +=
        (array.min - array.prefix.length) * measure(schemaForIndex(array, array.prefix.length));
    sizes.set(schema, size);
    return size;
  };
  return measure(root);
});

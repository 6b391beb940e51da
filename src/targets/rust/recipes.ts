import { placeKeys } from "../../../templates/runtime/projection.js";
import type { Recipe } from "../../../templates/runtime/recipe.js";
import { bracketed } from "../native/layout.js";
import { block, stringLiteral } from "./syntax.js";

export function placeText(place: string): string {
  return `&[${placeKeys(place).map(stringLiteral).join(", ")}]`;
}

/** A recipe as a static. `type` is how the module names the runtime's `Recipe`. */
export function recipeStatic(name: string, type: string, recipe: Recipe): string {
  const fields = recipeFields(recipe).map((field) => `${field},`);
  const rest = fields.length < recipeSize ? [`..${type}::DEFAULT`] : [];
  return `${block(`static ${name}: ${type} = ${type}`, [...fields, ...rest])};`;
}

/** How many fields the runtime's `Recipe` has. */
const recipeSize = 9;

function recipeFields(recipe: Recipe): string[] {
  const { pick, omit, sort, ascii, domain, length, field } = recipe;
  const places = (list: readonly string[]): string => bracketed("&[", list.map(placeText), "]");
  const isHex = recipe.encoding === "hex";
  const prefix = recipe.prefix ?? (isHex ? "" : undefined);
  const fields = {
    pick: pick && `Some(${places(pick)})`,
    omit: omit && places(omit),
    sort: sort && places(sort),
    ascii,
    domain: domain && stringLiteral(domain),
    hex: isHex,
    length,
    prefix: prefix !== undefined && stringLiteral(prefix),
    field: field !== undefined && `Some(${placeText(field)})`,
  };
  return Object.entries(fields).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
}

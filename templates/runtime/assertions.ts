import { codePointLength } from "./code-points.js";
import type { Rules, TypeName } from "./description.js";
import { equalsJson } from "./equality.js";
import { isJsonObject, presentKeys } from "./json.js";
import { isMultipleOf } from "./multiple-of.js";
import { hasUniqueItems } from "./unique-items.js";

/** The first keyword, in the order of issues, that a value breaks without looking at subschemas. */
export function brokenAssertion(
  rules: Rules,
  value: unknown,
  depth: number,
): keyof Rules | undefined {
  if (rules.type !== undefined && !hasType(value, rules.type)) return "type";
  if (rules.const !== undefined && !equalsJson(value, rules.const)) return "const";
  if (rules.enum !== undefined && !isMember(value, rules.enum)) return "enum";
  if (typeof value === "string") return brokenByString(rules, value);
  if (typeof value === "number")
    return Number.isFinite(value) ? brokenByNumber(rules, value) : undefined;
  if (Array.isArray(value)) {
    if (value.length > (rules.maxItems ?? Infinity)) return "maxItems";
    if (value.length < (rules.minItems ?? 0)) return "minItems";
    if (rules.uniqueItems && !hasUniqueItems(value, depth)) return "uniqueItems";
  } else if (isJsonObject(value) && (rules.maxProperties ?? rules.minProperties) !== undefined) {
    const count = presentKeys(value).length;
    if (count > (rules.maxProperties ?? Infinity)) return "maxProperties";
    if (count < (rules.minProperties ?? 0)) return "minProperties";
  }
  return undefined;
}

export function hasType(value: unknown, type: TypeName | readonly TypeName[]): boolean {
  switch (type) {
    case "null":
      return value === null;
    case "boolean":
    case "string":
      return typeof value === type;
    case "integer":
      return Number.isInteger(value);
    case "number":
      return Number.isFinite(value);
    case "array":
      return Array.isArray(value);
    case "object":
      return isJsonObject(value);
    default:
      return type.some((each) => hasType(value, each));
  }
}

const memberSets = /* @__PURE__ */ new WeakMap<readonly unknown[], ReadonlySet<unknown>>();

function isMember(value: unknown, members: readonly unknown[]): boolean {
  if (typeof value === "object" && value !== null) {
    return members.some((member) => equalsJson(value, member));
  }
  if (members.length < 32) return members.includes(value);
  const set = memberSets.get(members) ?? new Set(members);
  memberSets.set(members, set);
  return set.has(value);
}

function brokenByString(rules: Rules, value: string): keyof Rules | undefined {
  if (rules.format && !rules.format.test(value)) return "format";
  if ((rules.maxLength ?? rules.minLength) !== undefined) {
    const length = codePointLength(value);
    if (length > (rules.maxLength ?? Infinity)) return "maxLength";
    if (length < (rules.minLength ?? 0)) return "minLength";
  }
  return rules.pattern && !rules.pattern.test(value) ? "pattern" : undefined;
}

function brokenByNumber(rules: Rules, value: number): keyof Rules | undefined {
  if (value >= (rules.exclusiveMaximum ?? Infinity)) return "exclusiveMaximum";
  if (value <= (rules.exclusiveMinimum ?? -Infinity)) return "exclusiveMinimum";
  if (value > (rules.maximum ?? Infinity)) return "maximum";
  if (value < (rules.minimum ?? -Infinity)) return "minimum";
  return rules.multipleOf && !isMultipleOf(value, rules.multipleOf) ? "multipleOf" : undefined;
}

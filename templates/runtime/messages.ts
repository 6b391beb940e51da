import { codePointLength } from "./code-points.js";
import type { Description, Rules } from "./description.js";
import { type Fault, leadingFaults } from "./fault.js";
import { isJsonObject, presentKeys } from "./json.js";
import { showValue } from "./show-value.js";
import { allowedBy } from "./union-faults.js";
import { repeatedIndex } from "./unique-items.js";

const listedChoices = 16;

export function messageOf(fault: Fault): string {
  const { keyword, rules, value, details = [] } = fault;
  const found = `found ${showValue(value)}`;
  const bound = String(rules[keyword as keyof Rules]);
  switch (keyword) {
    case "type":
      return `expected ${either(allowedBy(fault).map(String))}, ${found}`;
    case "const":
    case "enum":
      return `expected ${either(allowedBy(fault).map(showConstant))}, ${found}`;
    case "minimum":
      return `expected at least ${bound}, ${found}`;
    case "maximum":
      return `expected at most ${bound}, ${found}`;
    case "exclusiveMinimum":
      return `expected more than ${bound}, ${found}`;
    case "exclusiveMaximum":
      return `expected less than ${bound}, ${found}`;
    case "multipleOf":
      return `expected a multiple of ${bound}, ${found}`;
    case "pattern":
      return `expected text matching /${rules.pattern?.source}/, ${found}`;
    case "format":
      return `expected a valid ${rules.format?.name}, ${found}`;
    case "minLength":
    case "minItems":
    case "minProperties":
      return sizeMessage(`at least ${bound}`, value);
    case "maxLength":
    case "maxItems":
    case "maxProperties":
      return sizeMessage(`at most ${bound}`, value);
    case "uniqueItems":
      return `expected unique items, but item ${repeatedIndex(value as unknown[], 0)} repeats an earlier one`;
    case "contains":
    case "minContains":
      return `expected at least ${rules.minContains ?? 1} of the items to match "contains", found ${details[0]}`;
    case "maxContains":
      return `expected at most ${bound} of the items to match "contains", found ${details[0]}`;
    case "required":
      return "this key is required";
    case "dependentRequired":
      return `this key is required when ${showValue(details[0])} is present`;
    case "propertyNames":
      return `this key is not allowed: ${leadingFaults(details as Fault[])
        .map(messageOf)
        .join()}`;
    case "properties":
    case "patternProperties":
    case "additionalProperties":
    case "unevaluatedProperties":
    case "dependentSchemas":
      return "this key is not allowed";
    case "prefixItems":
    case "items":
    case "unevaluatedItems":
      return "no item is allowed at this position";
    default:
      return logicMessage(fault);
  }
}

function logicMessage({ keyword, rules, value, details }: Fault): string {
  if (keyword === "oneOf" && details) {
    const [first, second] = details.map((index) =>
      branchName(rules.oneOf?.[Number(index)], Number(index)),
    );
    return `matches both ${first} and ${second}, but only one is allowed`;
  }
  if (keyword === "not" && details) return "this key is not allowed here";
  const together = typeof rules.not === "object" && keyword === "not" ? rules.not : {};
  if (together.required && !together.properties && isJsonObject(value)) {
    return `${together.required.map(showValue).join(" and ")} are not allowed together`;
  }
  return `${showValue(value)} is not allowed here`;
}

function branchName(branch: Description | undefined, index: number): string {
  const target = typeof branch === "object" ? branch.ref?.() : undefined;
  const name = typeof target === "object" ? target.name : undefined;
  return name === undefined ? `oneOf/${index}` : `oneOf/${index} (${name})`;
}

function sizeMessage(bound: string, value: unknown): string {
  const [size, unit] =
    typeof value === "string"
      ? [codePointLength(value), "character"]
      : Array.isArray(value)
        ? [value.length, "item"]
        : [isJsonObject(value) ? presentKeys(value).length : 0, "key"];
  return `expected ${bound} ${unit}${bound.endsWith(" 1") ? "" : "s"}, found ${size}`;
}

function showConstant(constant: unknown): string {
  const text = JSON.stringify(constant);
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}

function either(choices: readonly string[]): string {
  if (choices.length > listedChoices) {
    return `${choices.slice(0, listedChoices).join(", ")} or ${choices.length - listedChoices} more`;
  }
  if (choices.length < 2) return choices[0] ?? "no value at all";
  return `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
}

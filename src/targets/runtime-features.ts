import { isPrimitive, type Json } from "../base/json.js";
import type { Rule, Rules } from "../checks/lower-rules.js";
import { regexOf } from "../checks/pattern.js";
import { needsBacktracking } from "../schema/patterns/linear-regexp.js";

// A feature is a keyword, or another name that a `when:` comment in templates/runtime tests.

/** The runtime's code is not written to work without these. */
const always = [
  "name",
  "description",
  "type",
  "const",
  "enum",
  "default",
  "properties",
  "required",
  "additionalProperties",
];

/** Features that share their code, so that one brings the rest. */
const families = [
  ["anyOf", "anyOfTag", "oneOf", "oneOfTag", "selectors"],
  ["if", "then", "else"],
  ["contains", "minContains", "maxContains", "containsLeavesUnevaluated"],
  ["unevaluatedItems", "unevaluatedProperties"],
  ["minProperties", "maxProperties"],
  ["prefixItems", "items"],
];

const brings: Readonly<Record<string, readonly string[]>> = {
  anyOf: ["ref", "details"],
  contains: ["details"],
  dependentRequired: ["details"],
  not: ["details"],
  propertyNames: ["details"],
  tags: ["anyOf"],
  secret: ["limits"],
  errorMessage: ["limits"],
  wording: ["limits"],
  asFormat: ["format"],
  merges: ["allOf", "ref"],
  spreads: ["merges", "anyOf"],
  decoders: ["defaults"],
  prefixItems: ["minItems"],
  recursive: ["runs", "limits"],
  shared: ["runs"],
  recall: ["runs"],
  runs: ["recursive", "shared"],
  uniqueItems: ["limits"],
  backreferences: ["limits"],
  patternProperties: ["maps"],
  containerValues: ["nested"],
  "entry-plans": ["list-plans"],
};

/** The features that are used, and all that their code needs. */
export function withNeededFeatures(used: Iterable<string>): Set<string> {
  const features = new Set([...always, ...used]);
  for (const feature of features) {
    const family = families.find((each) => each.includes(feature)) ?? [];
    for (const needed of [...family, ...(brings[feature] ?? [])]) features.add(needed);
  }
  return features;
}

/** Only with these can one path have several faults. */
const overlapping = [
  "ref",
  "allOf",
  "anyOf",
  "oneOf",
  "if",
  "not",
  "contains",
  "unevaluatedItems",
  "patternProperties",
  "propertyNames",
  "dependentRequired",
  "dependentSchemas",
  "unevaluatedProperties",
];

const tieKeysTogether = ["dependentRequired", "minProperties", "maxProperties"];

function allows(rule: Rule, type: string): boolean {
  return rule.op === "value" && [rule.value].flat().includes(type);
}

function isScalar(rules: Rules): boolean {
  return (
    rules === false ||
    (rules !== true &&
      rules.some((rule) =>
        rule.keyword === "type"
          ? !allows(rule, "object") && !allows(rule, "array")
          : rule.keyword === "const" || rule.keyword === "enum",
      ))
  );
}

/** What the runtime needs for one keyword of a description. */
export function featuresOf(rule: Rule): string[] {
  const { keyword } = rule;
  const allowed = rule.op === "value" && keyword === "enum" ? (rule.value as Json[]) : [];
  const constants = rule.op === "value" && keyword === "const" ? [rule.value] : allowed;
  const patterns =
    rule.op === "pattern"
      ? [rule.pattern]
      : rule.op === "by-pattern"
        ? rule.entries.map(([pattern]) => pattern)
        : [];
  const isFlat =
    rule.op === "by-key"
      ? keyword === "properties" && rule.entries.every(([, each]) => isScalar(each))
      : rule.op === "schema"
        ? typeof rule.rules === "boolean"
        : ["value", "pattern", "format"].includes(rule.op) && !tieKeysTogether.includes(keyword);
  const derived = {
    // Without this, `sampleX` only spreads its overrides over a sample.
    nested: !isFlat,
    tags: keyword.endsWith("Tag"),
    overlaps: overlapping.includes(keyword),
    defaults: keyword === "default",
    longEnums: allowed.length > 16,
    containerValues: !constants.every(isPrimitive),
    maps: keyword.endsWith("Properties") && rule.op === "schema" && rule.rules !== false,
    backreferences: patterns.map(regexOf).some(needsBacktracking),
  };
  return [keyword, ...Object.entries(derived).flatMap(([name, isUsed]) => (isUsed ? name : []))];
}

/** What turning one schema into JSON Schema needs, besides its keywords. */
export function exportFeaturesOf(rules: Rules, isDefinition: boolean): string[] {
  const keywords = typeof rules === "boolean" ? [] : rules.map(({ keyword }) => keyword);
  const has = (...wanted: string[]): boolean => wanted.some((each) => keywords.includes(each));
  const isExtended = has("ref") && (isDefinition || has("properties", "required", "type"));
  return [
    ...(has("allOf") || isExtended || (isDefinition && has("if")) ? ["merges"] : []),
    ...(has("anyOf", "oneOf") && (isDefinition || has("properties", "type")) ? ["spreads"] : []),
  ];
}

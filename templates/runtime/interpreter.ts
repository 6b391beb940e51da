import { brokenAssertion } from "./assertions.js";
import {
  type Description,
  describeKey,
  type Rules,
  selectBranches,
  type Tag,
} from "./description.js";
import { abandonCheck } from "./equality.js";
import type { Fault } from "./fault.js";
import { hasKey, hasOwn, isJsonObject, type JsonObject, maxDepth, presentKeys } from "./json.js";
import { childPointer } from "./pointer.js";
import { checkKept, isDeferred, runCheck } from "./run.js";
import { intendedFaults, unknownTag } from "./union-faults.js";
import { adopt, fail, firstVisit, member, pathOf, trial, type Visit } from "./visit.js";
import { type ErrorMessage, ownMessage } from "./wording.js";

/** Whether a value meets a description. */
export function conforms(description: Description, value: unknown, depth = 0): boolean {
  return apply(description, firstVisit(value, depth, undefined), "not", {});
}

export function findFaults(description: Description, value: unknown): Fault[] {
  const faults: Fault[] = [];
  apply(description, firstVisit(value, 0, faults), "not", {});
  return faults;
}

/** For a caller that sets up the first visit itself. */
export function applyTo(description: Description, visit: Visit): boolean {
  return apply(description, visit, "not", {});
}

/** Applies a subschema. If that is `false`, the `keyword` of the `holder` takes the blame. */
function apply(description: Description, visit: Visit, keyword: string, holder: Rules): boolean {
  // when: unevaluatedItems
  if (visit.parent?.evaluated && isForMembers(keyword)) visit.parent.evaluated.add(visit.key);
  if (typeof description === "boolean") return description || fail(visit, keyword, holder);
  // when: runs
  if (!visit.run.hasStarted) return runCheck(check, description, visit);
  // when: runs
  if (isDeferred(visit) && isForMembers(keyword)) return checkKept(description, visit);
  // when: runs
  if (mayRepeat(description, visit)) return checkKept(description, visit, check);
  // when: recall
  if (visit.run.recall) return visit.run.recall(description, visit, check);
  return check(description, visit);
}

function mayRepeat({ shared, recursive }: Rules, { value, depth }: Visit): boolean | undefined {
  return shared || (recursive && depth > 0 && typeof value === "object" && value !== null);
}

function isForMembers(keyword: string): boolean {
  return /(?:properties|items|contains)$/i.test(keyword);
}

/** With somewhere to put faults, it goes on after the first. */
function check(rules: Rules, visit: Visit): boolean {
  const { value, faults } = visit;
  // when: recursive
  if (rules.recursive && visit.depth > maxDepth) abandonCheck();
  // when: errorMessage
  if (faults && rules.errorMessage !== undefined)
    return checkWorded(rules, rules.errorMessage, visit);
  // when: asFormat
  if (faults && rules.asFormat !== undefined) {
    const format = { name: rules.asFormat, test: () => false };
    return check(rules, trial(visit)) || fail(visit, "format", { ...rules, format });
  }
  // when: unevaluatedItems
  if (typeof value === "object" && unevaluatedOf(rules, value) !== undefined)
    return checkUnevaluated(rules, visit);
  const broken = brokenAssertion(rules, visit);
  let ok = broken === undefined || fail(visit, broken, rules);
  if (broken === "type") return false;

  // when: items
  if ((ok || faults) && Array.isArray(value)) ok = checkItems(rules, value, visit) && ok;
  // when: contains
  if (Array.isArray(value) && (ok || faults)) ok = checkContains(rules, value, visit) && ok;
  if ((ok || faults) && isJsonObject(value)) ok = checkKeys(rules, value, visit) && ok;
  // when: ref
  if ((ok || faults) && rules.ref) ok = apply(rules.ref(), visit, "not", rules) && ok;
  // when: allOf
  if (rules.allOf) {
    for (const part of rules.allOf) if (ok || faults) ok = apply(part, visit, "allOf", rules) && ok;
  }
  // when: anyOf
  if ((ok || faults) && rules.anyOf) ok = checkUnion(rules, "anyOf", rules.anyOfTag, visit) && ok;
  // when: oneOf
  if ((ok || faults) && rules.oneOf) ok = checkUnion(rules, "oneOf", rules.oneOfTag, visit) && ok;
  // when: if
  if ((ok || faults) && rules.if !== undefined) ok = checkCondition(rules, rules.if, visit) && ok;
  // when: not
  if ((ok || faults) && rules.not !== undefined) ok = checkNot(rules, rules.not, visit) && ok;
  return ok;
}

/** Gives the faults of this value, and of its missing or forbidden keys, the schema's own message. */
function checkWorded(
  { errorMessage: _, ...rules }: Rules,
  written: ErrorMessage,
  visit: Visit,
): boolean {
  const faults: Fault[] = [];
  const ok = check(rules, { ...visit, faults });
  const path = pathOf(visit);
  for (const fault of faults) {
    const isAboutKey = /required$|^(?:additional|unevaluated)Prop/i.test(fault.keyword);
    const isOwn = (isAboutKey ? fault.path.replace(/\/[^/]*$/, "") : fault.path) === path;
    const message = isOwn ? ownMessage(written, fault) : undefined;
    visit.faults?.push({ ...fault, message: message ?? fault.message });
  }
  return ok;
}

function checkKeys(rules: Rules, object: JsonObject, visit: Visit): boolean {
  const { required = [], properties, additionalProperties } = rules;
  // when: patternProperties
  const { patternProperties } = rules;
  // when: propertyNames
  const { propertyNames } = rules;
  let ok = true;
  for (const key of required)
    if (!hasKey(object, key)) ok = fail(member(visit, key, undefined), "required", rules);
  for (const key of hasKeyRules(rules) ? Object.keys(object) : []) {
    if (!ok && !visit.faults) return false;
    const value = object[key];
    if (value === undefined) continue;
    // when: patternProperties
    if (patternProperties) {
      const inner = member(visit, key, value);
      for (const [keyword, description] of describeKey(rules, key))
        ok = apply(description, inner, keyword, rules) && ok;
      // when: propertyNames
      if (propertyNames !== undefined) ok = checkName(rules, propertyNames, key, visit) && ok;
      continue;
    }
    const isNamed = properties !== undefined && hasOwn(properties, key);
    const own = isNamed ? properties[key] : additionalProperties;
    const keyword = isNamed ? "properties" : "additionalProperties";
    if (own !== undefined) ok = apply(own, member(visit, key, value), keyword, rules) && ok;
    // when: propertyNames
    if (propertyNames !== undefined) ok = checkName(rules, propertyNames, key, visit) && ok;
  }
  // when: dependentRequired
  for (const [key, keys] of rules.dependentRequired
    ? Object.entries(rules.dependentRequired)
    : []) {
    for (const absent of hasKey(object, key) ? keys.filter((each) => !hasKey(object, each)) : [])
      ok = fail(member(visit, absent, undefined), "dependentRequired", rules, [key]);
  }
  // when: dependentSchemas
  for (const [key, own] of rules.dependentSchemas ? Object.entries(rules.dependentSchemas) : []) {
    const subject = own === false ? member(visit, key, object[key]) : visit;
    if (hasKey(object, key)) ok = apply(own, subject, "dependentSchemas", rules) && ok;
  }
  return ok;
}

function hasKeyRules(rules: Rules): boolean {
  // when: patternProperties
  if (rules.patternProperties) return true;
  // when: propertyNames
  if (rules.propertyNames !== undefined) return true;
  return (rules.properties ?? rules.additionalProperties) !== undefined;
}

function checkName(rules: Rules, names: Description, key: string, visit: Visit): boolean {
  if (conforms(names, key)) return true;
  const reasons = visit.faults && findFaults(names, key);
  return fail(member(visit, key, key), "propertyNames", rules, reasons);
}

function checkItems(rules: Rules, items: readonly unknown[], visit: Visit): boolean {
  let ok = true;
  for (let index = 0; index < items.length && (ok || visit.faults); index++) {
    const own = rules.prefixItems?.[index];
    const description = own ?? rules.items;
    if (description === undefined) break;
    const keyword = own === undefined ? "items" : "prefixItems";
    ok = apply(description, member(visit, index, items[index]), keyword, rules) && ok;
  }
  return ok;
}

function checkContains(rules: Rules, items: readonly unknown[], visit: Visit): boolean {
  const { contains, minContains, maxContains = Infinity } = rules;
  if (contains === undefined) return true;
  const quiet = trial(visit);
  let count = 0;
  for (let index = 0; index < items.length; index++) {
    if (!apply(contains, member(quiet, index, items[index]), "contains", rules)) continue;
    count++;
    // when: unevaluatedItems
    if (!rules.containsLeavesUnevaluated) visit.evaluated?.add(index);
  }
  if (count > maxContains) return fail(visit, "maxContains", rules, [count]);
  if (count >= (minContains ?? 1)) return true;
  return fail(visit, minContains === undefined ? "contains" : "minContains", rules, [count]);
}

function checkUnion(
  rules: Rules,
  keyword: "anyOf" | "oneOf",
  tag: Tag | undefined,
  visit: Visit,
): boolean {
  const { value, faults } = visit;
  const branches = rules[keyword] ?? [];
  const tagValue =
    tag && isJsonObject(value) && hasKey(value, tag.key) ? value[tag.key] : undefined;
  const isTagged = tag !== undefined && tagValue !== undefined;
  const indices = branchesLeft(branches, tag, tagValue);

  const matched: number[] = [];
  const failures: Visit[] = [];
  for (const index of indices) {
    const own = trial(visit, faults && []);
    if (!apply(branches[index] ?? false, own, keyword, rules)) {
      if (faults) failures.push(own);
      continue;
    }
    matched.push(index);
    // when: unevaluatedItems
    if (visit.evaluated) {
      adopt(visit, own);
      continue;
    }
    if (keyword === "anyOf") break;
  }
  if (matched.length > 0)
    return keyword === "anyOf" || matched.length === 1 || fail(visit, keyword, rules, matched);
  if (!faults) return false;

  // when: unevaluatedItems
  // The union has failed already; calling its keys unevaluated too would report one fault twice.
  for (const failure of failures) adopt(visit, failure);
  const path = pathOf(visit);
  // when: tags
  if (isTagged && indices.length === 0) {
    // when: unevaluatedItems
    for (const key of presentKeys(value as JsonObject)) visit.evaluated?.add(key);
    // Any branch that limits the tag can say with which keyword.
    const sample: Fault[] = [];
    apply(
      branches.find((_, index) => tag.values[index]?.length) ?? true,
      trial(visit, sample),
      keyword,
      rules,
    );
    faults.push(unknownTag(sample, tag, tagValue, path));
    return false;
  }
  const named = isTagged ? failures.filter((_, at) => tag.values[indices[at] ?? 0] !== null) : [];
  const meant = (named.length > 0 ? named : failures).map((each) => each.faults ?? []);
  const chosenBy = isTagged && childPointer(path, tag.key);
  for (const fault of intendedFaults(meant, tag, isTagged, path))
    faults.push(chosenBy ? { chosenBy, ...fault } : fault);
  return false;
}

function branchesLeft(
  branches: readonly Description[],
  _tag?: Tag,
  _value?: unknown,
): readonly number[] {
  // when: tags
  if (_tag && _value !== undefined) return selectBranches(_tag, _value);
  return [...branches.keys()];
}

function checkCondition(rules: Rules, condition: Description, visit: Visit): boolean {
  const test = trial(visit);
  const keyword = apply(condition, test, "if", rules) ? "then" : "else";
  // when: unevaluatedItems
  if (keyword === "then") adopt(visit, test);
  const own: Fault[] | undefined = visit.faults && [];
  const side = (keyword === "then" ? rules.then : rules.else) ?? true;
  if (apply(side, own ? { ...visit, faults: own } : visit, keyword, rules)) return true;
  // The key that a condition tests acts as a tag.
  const [key] = own && typeof condition === "object" ? Object.keys(condition.properties ?? {}) : [];
  const chosenBy = key === undefined ? {} : { chosenBy: childPointer(pathOf(visit), key) };
  for (const fault of own ?? []) visit.faults?.push({ ...chosenBy, ...fault });
  return false;
}

function checkNot(rules: Rules, negated: Description, visit: Visit): boolean {
  if (!apply(negated, trial(visit), "not", rules)) return true;
  const { value } = visit;
  const keys = isJsonObject(value)
    ? forbiddenKeys(negated).filter((key) => hasKey(value, key))
    : [];
  for (const key of keys) fail(member(visit, key, undefined), "not", rules, [key]);
  return keys.length === 0 && fail(visit, "not", rules);
}

/** The keys that a `not` forbids one by one, so that an issue can point at them. */
function forbiddenKeys(negated: Description): readonly string[] {
  if (typeof negated === "boolean") return [];
  const known = ["required", "anyOf", "type", "description"];
  if (Object.keys(negated).some((keyword) => !known.includes(keyword))) return [];
  // when: anyOf
  if (negated.anyOf) return negated.required ? [] : negated.anyOf.flatMap(forbiddenKeys);
  return negated.required?.length === 1 ? negated.required : [];
}

function unevaluatedOf(rules: Rules, value: unknown): Description | undefined {
  return Array.isArray(value) ? rules.unevaluatedItems : rules.unevaluatedProperties;
}

/** Applies the other keywords first, noting what they evaluate. */
function checkUnevaluated(rules: Rules, visit: Visit): boolean {
  const { value } = visit;
  const keyword = Array.isArray(value) ? "unevaluatedItems" : "unevaluatedProperties";
  const evaluated = new Set<string | number>();
  let ok = check({ ...rules, [keyword]: undefined }, { ...visit, evaluated });
  if (!ok && (!visit.faults || brokenAssertion(rules, visit) === "type")) return false;
  const keys = Array.isArray(value) ? value.keys() : isJsonObject(value) ? presentKeys(value) : [];
  for (const key of keys) {
    const inner = member(visit, key, (value as JsonObject)[key]);
    if (evaluated.has(key)) visit.evaluated?.add(key);
    else ok = apply(rules[keyword] ?? true, inner, keyword, rules) && ok;
  }
  return ok;
}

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
import { intendedFaults, unknownTag } from "./union-faults.js";
import { checkKept, fail, isPutOff, member, runCheck, type Visit } from "./visit.js";

/** Whether a value meets a description. Throws a `RangeError` past the depth limit. */
export function conforms(description: Description, value: unknown, depth = 0): boolean {
  if (typeof description === "boolean") return description;
  return runCheck(check, description, value, depth, false).ok === true;
}

/** Every fault of a value. Throws a `RangeError` past the depth limit. */
export function findFaults(description: Description, value: unknown): Fault[] {
  const rules = typeof description === "boolean" ? { not: !description } : description;
  return runCheck(check, rules, value, 0, true).faults ?? [];
}

/** Applies a subschema. If that is `false`, the `keyword` of the `holder` takes the blame. */
function apply(description: Description, visit: Visit, keyword: string, holder: Rules): boolean {
  if (typeof description === "boolean") return description || fail(visit, keyword, holder);
  const mayRepeat =
    description.recursive && visit.depth > 0 && !visit.evaluated && typeof visit.value === "object";
  return mayRepeat && visit.value !== null
    ? checkKept(description, visit, check)
    : check(description, visit);
}

function applyToMember(
  description: Description,
  visit: Visit,
  keyword: string,
  holder: Rules,
): boolean {
  const waits = typeof description === "object" && isPutOff(visit);
  return waits ? checkKept(description, visit) : apply(description, visit, keyword, holder);
}

/** The same visit for a subschema whose faults are no faults of the value. */
function quietly(visit: Visit, evaluated?: Set<string | number>): Visit {
  return { ...visit, faults: undefined, evaluated };
}

function check(rules: Rules, outer: Visit): boolean {
  const { value, faults } = outer;
  if (rules.recursive && outer.depth > maxDepth) abandonCheck();
  const unevaluated = Array.isArray(value) ? rules.unevaluatedItems : rules.unevaluatedProperties;
  const visit =
    unevaluated === undefined ? outer : { ...outer, evaluated: new Set<string | number>() };
  // A string already known to be too long is spared a pattern that may be slow on it.
  const last = rules.pattern && faults?.at(-1);
  const isOverlong = last?.keyword === "maxLength" && last.path === visit.path;
  const broken = brokenAssertion(
    isOverlong ? { ...rules, pattern: /^/ } : rules,
    value,
    visit.depth,
  );
  let ok = broken === undefined || fail(visit, broken, rules);
  if (broken === "type") return false;

  if ((ok || faults) && Array.isArray(value)) ok = checkItems(rules, value, visit) && ok;
  if ((ok || faults) && isJsonObject(value)) ok = checkKeys(rules, value, visit) && ok;
  if ((ok || faults) && rules.ref) ok = apply(rules.ref(), visit, "not", rules) && ok;
  if (rules.allOf) {
    for (const part of rules.allOf) if (ok || faults) ok = apply(part, visit, "allOf", rules) && ok;
  }
  if ((ok || faults) && rules.anyOf) ok = checkUnion(rules, "anyOf", rules.anyOfTag, visit) && ok;
  if ((ok || faults) && rules.oneOf) ok = checkUnion(rules, "oneOf", rules.oneOfTag, visit) && ok;
  if ((ok || faults) && rules.if !== undefined) ok = checkCondition(rules, rules.if, visit) && ok;
  if ((ok || faults) && rules.not !== undefined && apply(rules.not, quietly(visit), "not", rules)) {
    const keys = isJsonObject(value)
      ? forbiddenKeys(rules.not).filter((key) => hasKey(value, key))
      : [];
    for (const key of keys) fail(member(visit, key, undefined), "not", rules, [key]);
    ok = keys.length === 0 && fail(visit, "not", rules);
  }
  if ((ok || faults) && unevaluated !== undefined) {
    ok = checkUnevaluated(rules, unevaluated, visit, outer) && ok;
  }
  return ok;
}

function checkCondition(rules: Rules, condition: Description, visit: Visit): boolean {
  const keyword = holds(condition, visit) ? "then" : "else";
  const own: Fault[] | undefined = visit.faults && [];
  const ok = apply(rules[keyword] ?? true, own ? { ...visit, faults: own } : visit, keyword, rules);
  // The key that a condition tests acts as a tag.
  const [key] =
    !ok && own && typeof condition === "object" ? Object.keys(condition.properties ?? {}) : [];
  const chosenBy = key === undefined ? {} : { chosenBy: childPointer(visit.path, key) };
  for (const fault of own ?? []) visit.faults?.push({ ...chosenBy, ...fault });
  return ok;
}

/** Tests a condition. What it evaluated counts only if it holds. */
function holds(description: Description, visit: Visit): boolean {
  const evaluated = visit.evaluated && new Set<string | number>();
  if (!apply(description, quietly(visit, evaluated), "if", {})) return false;
  for (const key of evaluated ?? []) visit.evaluated?.add(key);
  return true;
}

/** The keys that a `not` forbids one by one, so that an issue can point at them. */
function forbiddenKeys(negated: Description): readonly string[] {
  if (typeof negated === "boolean") return [];
  const { required, anyOf } = negated;
  const asksMore = Object.keys(negated).some(
    (keyword) => !["required", "anyOf", "type", "description"].includes(keyword),
  );
  if (asksMore || (required && anyOf)) return [];
  return required?.length === 1 ? required : (anyOf?.flatMap(forbiddenKeys) ?? []);
}

function checkItems(rules: Rules, items: readonly unknown[], visit: Visit): boolean {
  const { prefixItems = [], contains } = rules;
  let ok = true;
  const end = rules.items === undefined ? Math.min(prefixItems.length, items.length) : items.length;
  for (let index = 0; index < end && (ok || visit.faults); index++) {
    const keyword = index < prefixItems.length ? "prefixItems" : "items";
    const description = prefixItems[index] ?? rules.items ?? true;
    ok = applyToMember(description, member(visit, index, items[index]), keyword, rules) && ok;
    visit.evaluated?.add(index);
  }
  if (contains === undefined) return ok;

  let count = 0;
  for (let index = 0; index < items.length; index++) {
    if (!applyToMember(contains, member(quietly(visit), index, items[index]), "contains", rules))
      continue;
    count++;
    if (!rules.containsLeavesUnevaluated) visit.evaluated?.add(index);
  }
  if (count > (rules.maxContains ?? Infinity)) return fail(visit, "maxContains", rules, [count]);
  if (count >= (rules.minContains ?? 1)) return ok;
  return fail(visit, rules.minContains === undefined ? "contains" : "minContains", rules, [count]);
}

function checkKeys(rules: Rules, object: JsonObject, visit: Visit): boolean {
  const { required, properties, patternProperties, propertyNames } = rules;
  let ok = !required || hasKeys(object, required, "required", rules, visit);
  for (const key in object) {
    if (!ok && !visit.faults) return false;
    const value = object[key];
    if (value === undefined || !hasOwn(object, key)) continue;
    // Without patterns a key has at most one description, which spares a list for each key.
    const isNamed = properties !== undefined && hasOwn(properties, key);
    const only = isNamed ? properties[key] : rules.additionalProperties;
    if (patternProperties) {
      for (const [keyword, description] of describeKey(rules, key)) {
        ok = applyToMember(description, member(visit, key, value), keyword, rules) && ok;
        visit.evaluated?.add(key);
      }
    } else if (only !== undefined) {
      const keyword = isNamed ? "properties" : "additionalProperties";
      ok = (only === true || applyToMember(only, member(visit, key, value), keyword, rules)) && ok;
      visit.evaluated?.add(key);
    }
    if (propertyNames !== undefined && !conforms(propertyNames, key)) {
      const reasons = visit.faults && findFaults(propertyNames, key);
      ok = fail(member(visit, key, key), "propertyNames", rules, reasons);
    }
  }
  const hasDependencies = rules.dependentRequired ?? rules.dependentSchemas;
  return (!hasDependencies || checkDependencies(rules, object, visit)) && ok;
}

function hasKeys(
  object: JsonObject,
  keys: readonly string[],
  keyword: string,
  rules: Rules,
  visit: Visit,
  details?: string[],
): boolean {
  let ok = true;
  for (const key of keys) {
    if (!hasKey(object, key)) ok = fail(member(visit, key, undefined), keyword, rules, details);
  }
  return ok;
}

function checkDependencies(rules: Rules, object: JsonObject, visit: Visit): boolean {
  let ok = true;
  for (const [key, keys] of Object.entries(rules.dependentRequired ?? {})) {
    if (hasKey(object, key))
      ok = hasKeys(object, keys, "dependentRequired", rules, visit, [key]) && ok;
  }
  for (const [key, description] of Object.entries(rules.dependentSchemas ?? {})) {
    if (!hasKey(object, key)) continue;
    const subject = description === false ? member(visit, key, object[key]) : visit;
    ok = apply(description, subject, "dependentSchemas", rules) && ok;
  }
  return ok;
}

function checkUnion(
  rules: Rules,
  keyword: "anyOf" | "oneOf",
  tag: Tag | undefined,
  visit: Visit,
): boolean {
  const { value, path, faults } = visit;
  const branches = rules[keyword] ?? [];
  const tagValue =
    tag && isJsonObject(value) && hasKey(value, tag.key) ? value[tag.key] : undefined;
  const isTagged = tag !== undefined && tagValue !== undefined;
  const indices = isTagged ? selectBranches(tag, tagValue) : branches.map((_, index) => index);

  const matched: number[] = [];
  const failures: Fault[][] = [];
  const attempted: (string | number)[] = [];
  for (const index of indices) {
    const own = {
      ...visit,
      faults: faults && [],
      evaluated: visit.evaluated && new Set<string | number>(),
    };
    if (apply(branches[index] ?? false, own, keyword, rules)) {
      for (const key of own.evaluated ?? []) visit.evaluated?.add(key);
      if (matched.push(index) === 1 && keyword === "anyOf" && !visit.evaluated) return true;
    } else if (own.faults) {
      failures[index] = own.faults;
      for (const key of own.evaluated ?? []) attempted.push(key);
    }
  }
  if (matched.length > 0) {
    return keyword === "anyOf" || matched.length === 1 || fail(visit, keyword, rules, matched);
  }
  if (!faults) return false;

  // The union has failed already; calling its keys unevaluated too would report one fault twice.
  for (const key of attempted) visit.evaluated?.add(key);
  if (isTagged && indices.length === 0) {
    for (const key of presentKeys(value as JsonObject)) visit.evaluated?.add(key);
    // Any branch that limits the tag can say with which keyword.
    const sample: Fault[] = [];
    apply(
      branches.find((_, index) => tag.values[index]?.length) ?? true,
      { ...visit, faults: sample },
      keyword,
      rules,
    );
    faults.push(unknownTag(sample, tag, tagValue, path));
    return false;
  }
  const named = isTagged ? indices.filter((index) => tag.values[index] !== null) : [];
  const meant = (named.length > 0 ? named : indices).map((index) => failures[index] ?? []);
  const chosenBy = isTagged ? { chosenBy: childPointer(path, tag.key) } : {};
  for (const fault of intendedFaults(meant, tag, isTagged, path))
    faults.push({ ...chosenBy, ...fault });
  return false;
}

function checkUnevaluated(
  rules: Rules,
  description: Description,
  visit: Visit,
  outer: Visit,
): boolean {
  const { value, evaluated } = visit;
  const keyword = Array.isArray(value) ? "unevaluatedItems" : "unevaluatedProperties";
  const keys = Array.isArray(value) ? value.keys() : isJsonObject(value) ? presentKeys(value) : [];
  let ok = true;
  for (const key of keys) {
    outer.evaluated?.add(key);
    if (evaluated?.has(key)) continue;
    ok =
      applyToMember(description, member(visit, key, (value as JsonObject)[key]), keyword, rules) &&
      ok;
  }
  return ok;
}

import type { Rule, Rules } from "../checks/lower-rules.js";

/** A rule with each of the schemas in it replaced. */
export function mapRule(rule: Rule, map: (rules: Rules) => Rules): Rule {
  switch (rule.op) {
    case "schema":
      return { ...rule, rules: map(rule.rules) };
    case "list":
      return { ...rule, list: rule.list.map((each) => map(each)) };
    case "by-key":
      return { ...rule, entries: rule.entries.map(([key, each]) => [key, map(each)]) };
    case "by-pattern":
      return { ...rule, entries: rule.entries.map(([key, each]) => [key, map(each)]) };
    default:
      return rule;
  }
}

/** Every rule, however deep. */
export function rulesIn(root: Rules): Rule[] {
  const found: Rule[] = [];
  const visit = (rules: Rules): Rules => {
    for (const rule of typeof rules === "boolean" ? [] : rules) {
      found.push(rule);
      mapRule(rule, visit);
    }
    return rules;
  };
  visit(root);
  return found;
}

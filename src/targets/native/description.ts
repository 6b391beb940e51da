import { type Config, emits } from "../../base/config/config.js";
import { isList, isPrimitive, isRecord, type Json } from "../../base/json.js";
import type { Pattern } from "../../checks/check.js";
import type { Rule, Rules } from "../../checks/lower-rules.js";
import type { Guard } from "../../checks/program.js";
import { mapRule, rulesIn } from "../rule-tree.js";
import { visible } from "../typescript/code/escape.js";
import { bracketed } from "./layout.js";

/** A guard's rules, without those that nothing in the output reads. */
export function describedRules({ rules }: Guard, config: Config): Rules | undefined {
  const unread = [
    "description",
    ...(emits(config, "builders") ? [] : ["default", "hash", "selectors"]),
  ];
  const trim = (each: Rules): Rules =>
    typeof each === "boolean"
      ? each
      : each.filter(({ keyword }) => !unread.includes(keyword)).map((rule) => mapRule(rule, trim));
  const trimmed = rules === undefined ? undefined : trim(rules);
  if (typeof trimmed !== "object" || config.echoValues) return trimmed;
  const secret: Rule = { keyword: "secret", op: "value", value: true };
  return [...trimmed.filter(({ keyword }) => keyword !== "secret"), secret];
}

export function patternsOf(rules: Rules): Pattern[] {
  return rulesIn(rules).flatMap((rule) => {
    if (rule.op === "by-pattern") return rule.entries.map(([pattern]) => pattern);
    return rule.op === "pattern" ? [rule.pattern] : [];
  });
}

/** A description for a language that reads it when it runs, and what its names stand for. */
export interface DescriptionText {
  /** JSON, with no backtick in it. */
  readonly text: string;
  /** By the name that `ref` gives, an index into the project's types. */
  readonly refs: ReadonlyMap<string, number>;
  /** By their sources. */
  readonly patterns: ReadonlyMap<string, Pattern>;
  readonly formats: ReadonlySet<string>;
}

/** Members whose order counts are lists of pairs, since not every language's objects keep an order. */
export function descriptionText(root: Rules, nameOf: (guard: number) => string): DescriptionText {
  const refs = new Map<string, number>();
  const patterns = new Map<string, Pattern>();
  const formats = new Set<string>();
  const sourceOf = (pattern: Pattern): string => {
    patterns.set(pattern.source, pattern);
    return pattern.source;
  };
  const jsonOf = (rules: Rules): Json =>
    typeof rules === "boolean"
      ? rules
      : Object.fromEntries(rules.map((rule) => [rule.keyword, ruleJson(rule)]));
  const ruleJson = (rule: Rule): Json => {
    switch (rule.op) {
      case "value": {
        const isOrdered = rule.keyword === "dependentRequired" || rule.keyword === "uniqueBy";
        return isOrdered && isRecord(rule.value) ? Object.entries(rule.value) : rule.value;
      }
      case "pattern":
        return sourceOf(rule.pattern);
      case "format":
        formats.add(rule.format);
        return rule.format;
      case "call": {
        // Types of two sources can have one name.
        let name = nameOf(rule.guard);
        while ((refs.get(name) ?? rule.guard) !== rule.guard) name += "'";
        refs.set(name, rule.guard);
        return name;
      }
      case "schema":
        return jsonOf(rule.rules);
      case "list":
        return rule.list.map(jsonOf);
      case "by-key":
        return rule.entries.map(([key, each]) => [key, jsonOf(each)]);
      case "by-pattern":
        return rule.entries.map(([pattern, each]) => [sourceOf(pattern), jsonOf(each)]);
    }
  };
  return { text: jsonText(jsonOf(root)), refs, patterns, formats };
}

/** JSON text with short parts on one line, and no backtick or invisible character. */
export function jsonText(value: Json): string {
  if (isPrimitive(value)) return visible(JSON.stringify(value)).replaceAll("`", "\\u0060");
  if (!isList(value)) {
    const members = Object.entries(value).map(
      ([key, each]) => `${jsonText(key)}: ${jsonText(each)}`,
    );
    return bracketed("{", members, "}", { indent: "  ", lastComma: "" });
  }
  const [key, held] = value;
  const isPair = value.length === 2 && typeof key === "string" && isRecord(held);
  return isPair
    ? `[${value.map(jsonText).join(", ")}]`
    : bracketed("[", value.map(jsonText), "]", { indent: "  ", lastComma: "" });
}

import { type Config, emits } from "../../base/config/config.js";
import { isList } from "../../base/json.js";
import type { Rule, Rules } from "../../checks/lower-rules.js";
import type { Guard } from "../../checks/program.js";
import { exportNames } from "../../schema/naming/exports.js";
import { exportFeaturesOf, featuresOf } from "../runtime-features.js";
import { type Code, code } from "./code/code.js";
import { constDeclaration, typedEntry } from "./code/declarations.js";
import { jsonLiteral, stringLiteral } from "./code/escape.js";
import { list } from "./code/layout.js";
import { enumValues } from "./guards/scalars.js";
import type { ModuleContext } from "./module-context.js";
import { patternValue } from "./patterns.js";
import { exportOf, formatTest, runtime } from "./symbols.js";

/** The keywords that no function of an output reads, and that its descriptions leave out. */
export function unreadKeywords(config: Config): string[] {
  return [
    ...(emits(config, "standard-schema") ? [] : ["description", "default"]),
    ...(emits(config, "builders") ? [] : ["hash"]),
    ...(emits(config, "builders") || emits(config, "decoders") ? [] : ["selectors"]),
  ];
}

/** Whether an output's descriptions say how to seal self-digests. */
export function hasSelfDigests(config: Config): boolean {
  return emits(config, "digests") || emits(config, "builders") || emits(config, "samples");
}

/** Whether a chain of references may be so long that it would overflow the stack. */
export function mayChainFar(guards: readonly Guard[]): boolean {
  return guards.length > 64;
}

/** Writes the description that explains a guard's failures and guides its builder. */
export function writeDescription(
  { name, rules }: Guard,
  selfDigests: readonly Code[],
  { config, program: { guards }, writer }: ModuleContext,
): void {
  if (rules === undefined) return;
  const isExported = emits(config, "standard-schema");
  const unread = unreadKeywords(config);
  if (selfDigests.length > 0) writer.features.add("selfDigests");
  if (mayChainFar(guards)) writer.features.add("runs");

  const print = (each: Rules, further: readonly Code[] = []): Code => {
    for (const feature of isExported ? exportFeaturesOf(each, each === rules) : [])
      writer.features.add(feature);
    return typeof each === "boolean"
      ? String(each)
      : list(
          "{",
          [
            ...each
              .filter(({ keyword }) => !unread.includes(keyword))
              .map((rule) => code`${rule.keyword}: ${printRule(rule)}`),
            ...further,
          ],
          "}",
        );
  };

  const printRule = (rule: Rule): Code => {
    for (const feature of featuresOf(rule)) writer.features.add(feature);
    switch (rule.op) {
      case "value":
        return rule.keyword === "enum" && isList(rule.value)
          ? enumValues(rule.value, name, writer)
          : jsonLiteral(rule.value);
      case "pattern":
        return patternValue(rule.pattern, isExported, writer);
      case "format":
        return code`{ name: ${stringLiteral(rule.format)}, test: ${formatTest(writer, rule.format, config)} }`;
      case "call":
        return code`() => ${exportOf(writer, guards[rule.guard] as Guard, "description")}`;
      case "schema":
        return print(rule.rules);
      case "list":
        return list(
          "[",
          rule.list.map((each) => print(each)),
          "]",
        );
      case "by-key": {
        const members = rule.entries.map(([key, each]) =>
          typedEntry(key, print(each), () => runtime(writer, "Description")),
        );
        return list("{", members, "}");
      }
      case "by-pattern": {
        const pairs = rule.entries.map(([key, each]) =>
          list("[", [patternValue(key, isExported, writer), print(each)], "]"),
        );
        return list("[", pairs, "]");
      }
    }
  };

  const digests = selfDigests.length > 0 ? [code`selfDigests: ${list("[", selfDigests, "]")}`] : [];
  const isMarked = typeof rules === "boolean" || rules.some(({ keyword }) => keyword === "secret");
  const hidden = config.echoValues || isMarked ? [] : ["secret: true"];
  if (!config.echoValues) writer.features.add("secret");
  const head = { name: exportNames(name).description };
  writer.add(
    "descriptions",
    constDeclaration(head, runtime(writer, "Description"), print(rules, [...hidden, ...digests])),
  );
}

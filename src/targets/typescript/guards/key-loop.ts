import type { Check, Members } from "../../../checks/check.js";
import { type Code, code, join, render, variable } from "../code/code.js";
import { all, type Condition, call, compare, not, some } from "../code/condition.js";
import {
  demand,
  linesOf,
  load,
  loop,
  returning,
  type Statement,
  statement,
  when,
} from "../code/statement.js";
import { runtime } from "../symbols.js";
import type { Steps } from "./arrays.js";
import { isWithin } from "./scalars.js";
import { isWide, switchByLength, switchOn } from "./string-switch.js";
import { memberOf, type Printer, type Subject } from "./subject.js";

/** Checks an object in one pass over its keys. `flags` are variables to set when their keys are met. */
export function loopSteps(
  check: Members,
  subject: Subject,
  printer: Printer,
  flags: ReadonlyMap<string, string>,
): Steps {
  const { count, properties, groups, others, names } = check;
  if (properties.length + count.length + groups.length === 0 && names.op === "pass")
    return { statements: mapLoop(others, subject, printer), conditions: [] };

  const otherKeys = otherKeyStatements(check, subject, printer);
  // Keys that are checked alike share one case.
  const cases = new Map<string, { readonly values: string[]; readonly body: Code }>();
  for (const { key, check: value, presence } of properties) {
    const statements = [
      ...demand(printer.test(value, memberOf(subject, "item", key))),
      ...(presence === "required" ? [statement("required++;")] : []),
      ...(flags.has(key) ? [statement(`${flags.get(key)} = true;`)] : []),
    ];
    if (statements.length + otherKeys.length === 0) continue;
    const body = join(linesOf([...statements, statement("break;")]), "\n");
    const shared = cases.get(render(body)) ?? { values: [], body };
    cases.set(render(body), shared);
    shared.values.push(key);
  }

  const arms = [...cases.values()];
  const fallback = otherKeys.length > 0 ? join(linesOf(otherKeys), "\n") : undefined;
  const dispatch = isWide(arms)
    ? switchByLength("key", "key.length", arms, fallback)
    : switchOn("key", arms, fallback);
  const required = properties.filter(({ presence }) => presence === "required").length;
  const object = subject.code;
  const pass = loop(code`for (const key in ${object})`, [
    statement(code`const item = ${object}[key];`),
    // Spelt out, because V8 removes this very call from a for-in loop.
    statement(
      code`if (item === undefined || !Object.prototype.hasOwnProperty.call(${object}, key)) continue;`,
    ),
    ...(count.length > 0 ? [statement("size++;")] : []),
    ...(arms.length > 0 ? [statement(dispatch)] : otherKeys),
  ]);
  const counters = [
    ...(required > 0 ? ["let required = 0;"] : []),
    ...(count.length > 0 ? ["let size = 0;"] : []),
    ...[...flags.values()].map((flag) => `let ${flag} = false;`),
  ];
  return {
    statements: [...counters.map(statement), pass],
    conditions: [required === 0 || compare("required", "===", required), isWithin("size", count)],
  };
}

/** In a large map it is slow to ask whether a key is its own, so that waits until a value fails. */
function mapLoop(values: Check, subject: Subject, printer: Printer): Statement[] {
  const fails = not(printer.test(values, memberOf(subject, variable("item"), "value")));
  const isOwn = call(runtime(printer.writer, "hasKey"), subject.code, "key");
  const refusals = when(all([fails, isOwn]), returning(false));
  const body = [load("item", code`${subject.code}[key]`), ...refusals];
  return refusals.length === 0 ? [] : [loop(code`for (const key in ${subject.code})`, body)];
}

function otherKeyStatements(
  { groups, others, names }: Members,
  subject: Subject,
  printer: Printer,
): Statement[] {
  if (others.op === "fail") return [returning(false)];
  const item = memberOf(subject, "item", "value");
  const key: Subject = { ...memberOf(subject, "key", "key"), narrowed: "string" };
  const isLone = groups.length === 1 && groups[0]?.entries.length === 1 && others.op === "pass";
  // A test that is always made would narrow `item` for those after it, so it becomes a call.
  const passes = (check: Check, applies: Condition): Condition =>
    applies === true && !isLone
      ? printer.helper(check, item)
      : applies !== false && printer.test(check, item);
  const byGroup = groups.flatMap(({ entries, otherwise }) => {
    const tests = entries.map((entry) => ({
      applies: printer.test(entry.when, key),
      check: entry.check,
    }));
    const [first] = tests;
    if (first && isLone && otherwise.op === "fail")
      return demand(all([first.applies, passes(first.check, first.applies)]));
    const anyApplies = some(tests.map(({ applies }) => applies));
    return [
      ...tests.flatMap(({ applies, check }) =>
        demand(some([not(applies), passes(check, applies)])),
      ),
      ...demand(some([anyApplies, passes(otherwise, not(anyApplies))])),
    ];
  });
  // The test of the name comes last, since it can narrow `key`.
  return [...byGroup, ...demand(printer.test(others, item)), ...demand(printer.test(names, key))];
}

import {
  type Check,
  type Conditional,
  conjunctsOf,
  type Switch,
  type Union,
} from "../../../checks/check.js";
import { type Code, code, join, variable } from "../code/code.js";
import {
  all,
  type Condition,
  compare,
  not,
  printCondition,
  some,
  truthOf,
} from "../code/condition.js";
import { fits, indent } from "../code/layout.js";
import { linesOf, load, returning, type Statement, statement } from "../code/statement.js";
import { isShort, shortTest, valueAt } from "./objects.js";
import { isOneOf } from "./scalars.js";
import { isWide, switchByLength, switchOn } from "./string-switch.js";
import { type Printer, type Subject, withWord } from "./subject.js";

/**
 * Prints the checks that follow a function's main one. They share a subject, so they must compile
 * however the earlier ones have narrowed it: their operands are calls, or ask whether a key is present.
 */
export class Logic {
  private readonly loaded = new Map<string, string>();
  private readonly subject: Subject;
  private readonly printer: Printer;

  constructor(subject: Subject, printer: Printer) {
    this.subject = subject;
    this.printer = printer;
  }

  /** The constants that the conditions read. They go before any call that could narrow the subject. */
  loads(): Statement[] {
    return [...this.loaded].map(([key, name]) => load(name, valueAt(this.subject, key)));
  }

  /** `isAlone` says that the checks beside this one are all calls. */
  condition(check: Check, isAlone: boolean): Condition {
    switch (check.op) {
      case "not":
        return not(
          isAlone && check.check.op === "equals"
            ? isOneOf(check.check.values, this.subject, this.printer)
            : this.operand(check.check, "forbidden"),
        );
      case "any":
      case "one":
        return this.union(check);
      case "if":
        return this.conditional(check);
      default:
        return this.operand(check, check.op === "switch" ? "variant" : "part");
    }
  }

  /** A `switch` that returns in every arm. */
  dispatch({ key, arms, otherwise }: Switch): Statement {
    const verdict = (check: Check, word: string): Code => {
      const isUnion = check.op === "any" || check.op === "one";
      return returning(isUnion ? this.union(check) : this.operand(check, word)).code;
    };
    const cases = arms.map(({ values, check }) => ({
      values,
      body: verdict(check, String(values[0])),
    }));
    const [tag, fallback] = [this.load(key), verdict(otherwise, "other")];
    if (!isWide(cases)) return { kind: "exit", code: switchOn(tag, cases, fallback) };
    const name = this.printer.writer.variableName(`${key} length`, this.subject.variables);
    const steps = [
      load(name, code`typeof ${tag} === "string" ? ${tag}.length : 0`),
      statement(switchByLength(tag, variable(name), cases, fallback)),
    ];
    return { kind: "exit", code: join(linesOf(steps), "\n") };
  }

  private readonly load = (key: string): Code => {
    const name =
      this.loaded.get(key) ?? this.printer.writer.variableName(key, this.subject.variables);
    this.loaded.set(key, name);
    return variable(name);
  };

  private conditional(check: Conditional): Condition {
    const then = this.operand(check.then, `when ${check.label}`);
    const otherwise = this.operand(check.else, `unless ${check.label}`);
    // Comparing a loaded key narrows nothing as long as the code goes on both where it holds and not.
    const canLoad = then !== false && otherwise !== false && (then === true || otherwise === true);
    const test = this.operand(check.test, `if ${check.label}`, canLoad);
    if (typeof test === "boolean") return test ? then : otherwise;
    if (otherwise === true) return some([not(test), then]);
    if (then === true) return some([test, otherwise]);
    if (then === false) return all([not(test), otherwise]);
    if (otherwise === false) return all([test, then]);
    const [asked = "", yes = "", no = ""] = [test, then, otherwise].map(printCondition);
    const line = code`(${asked} ? ${yes} : ${no})`;
    return truthOf(fits(line) ? line : code`(${asked}\n${indent(code`? ${yes}\n: ${no}`)})`);
  }

  private union({ op, branches }: Union): Condition {
    const tests = branches.map(({ check, label, remembers }) =>
      remembers
        ? this.printer.remembered(check, withWord(this.subject, label))
        : this.operand(check, label),
    );
    if (op === "any") return some(tests);
    const terms = tests.map((test) => code`Number(${printCondition(test)})`);
    return compare(join(terms, fits(join(terms, " + ")) ? " + " : " +\n"), "===", 1);
  }

  private operand(check: Check, word: string, canLoad = false): Condition {
    const { subject, printer } = this;
    if (check.op === "fail") return false;
    const parts = conjunctsOf(check);
    const isSafe = (part: Check, index: number): boolean =>
      part.op === "call" || (part.op === "members" && index === 0 && isShort(part, canLoad));
    if (!parts.every(isSafe)) return printer.helper(check, withWord(subject, word));
    return all(
      parts.map((part) =>
        part.op === "members"
          ? shortTest(part, subject, printer, this.load)
          : printer.test(part, subject),
      ),
    );
  }
}

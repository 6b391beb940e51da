import { isPrimitive, type Json } from "../../base/json.js";
import type { JsonKind } from "../../base/kinds.js";
import { pascalCase } from "../../base/words.js";
import type { Bound, Callee, Condition, Subject, TypedCondition } from "../native/routine.js";
import { functionNames } from "./names.js";
import type { Runtime } from "./runtime.js";
import { dataLiteral, stringLiteral, tabbed } from "./syntax.js";

/** A boolean expression: operands that one operator joins, or a single one. */
export interface Expression {
  readonly operator?: "&&" | "||";
  readonly operands: readonly string[];
  /** For a call with many arguments: the same, with one a line. */
  readonly spread?: string;
}

const longestLine = 88;
export const mostComparisons = 4;
/** An `int` may have only 32 bits. */
const largestInt = 2 ** 31 - 1;

const opposites = { "<": ">=", "<=": ">", ">=": "<", ">": "<=", "==": "!=" } as const;
const kindTests = { boolean: "isBool", number: "isNumber", string: "isString" } as const;

/** The variable that holds a subject as the kind that it was proved to be. */
export function variableOf(subject: Subject, kind: JsonKind): string {
  if (subject === "key" || kind === "number") return subject === "key" ? "key" : "number";
  if (kind === "string") return "text";
  if (subject === "member") return "inner";
  return kind === "array" ? "items" : "object";
}

export function single(text: string): Expression {
  return { operands: [text] };
}

export function joined(operator: "&&" | "||", parts: readonly Expression[]): Expression {
  const operands = parts.flatMap((part) =>
    part.operator === undefined || part.operator === operator ? part.operands : `(${inline(part)})`,
  );
  // go vet refuses an operand that is repeated.
  const distinct = [...new Set(operands)];
  if (parts.length === 1 && parts[0]) return parts[0];
  return distinct.length > 1 ? { operator, operands: distinct } : { operands: distinct };
}

function inline({ operator, operands }: Expression): string {
  return operands.join(` ${operator} `);
}

/** For a whole condition or result, which may take several lines. */
export function laidOut(expression: Expression): string {
  const { operator, operands, spread } = expression;
  const line = inline(expression);
  return line.length <= longestLine ? line : (spread ?? operands.join(` ${operator}\n\t`));
}

/** The guard that is told how deep in the data it is. */
export function countedName(type: string): string {
  return `is${type}At`;
}

export function formatName(format: string): string {
  return `hasFormat${pascalCase(format)}`;
}

export function patternName(name: string, isOfFormat = false): string {
  return `${isOfFormat ? "grammarOf" : "patternOf"}${pascalCase(name)}`;
}

export class ConditionPrinter {
  private readonly runtime: Runtime;
  private readonly typeNames: readonly string[];

  constructor(runtime: Runtime, typeNames: readonly string[]) {
    this.runtime = runtime;
    this.typeNames = typeNames;
  }

  nameOf(callee: Callee): string {
    if ("helper" in callee) return `meets${pascalCase(callee.helper)}`;
    const type = this.typeNames[callee.guard] ?? "";
    return callee.isCounted ? countedName(type) : functionNames(type).is;
  }

  /** The expression that is true where the condition `holds`, or where it does not. */
  print(test: Condition, holds = true): Expression {
    if (typeof test === "boolean") return single(String(test === holds));
    switch (test.op) {
      case "not":
        return this.print(test.test, !holds);
      case "all":
      case "any": {
        const parts = test.tests.map((each) => this.print(each, holds));
        return joined((test.op === "all") === holds ? "&&" : "||", parts);
      }
      case "one": {
        const verdicts = test.tests.map((each) => inline(this.print(each)));
        const spread = `${holds ? "" : "!"}exactlyOne(\n${tabbed(verdicts.join(",\n"))},\n)`;
        return { ...this.helper(holds, "exactlyOne", ...verdicts), spread };
      }
      case "is": {
        const { subject, kind } = test;
        if (kind === "null") return single(`${subject} ${holds ? "==" : "!="} nil`);
        const name =
          kind === "array" ? "isArray" : kind === "object" ? "isObject" : kindTests[kind];
        return this.helper(holds, name, subject);
      }
      case "equals":
        return this.equals(test.subject, test.values, holds);
      case "call":
        return single((holds ? "" : "!") + this.call(test.callee, test.subject, test.remembers));
      default:
        return this.typed(test, holds);
    }
  }

  /** Bounds a number, or an `int` that counts something. */
  bounded(measure: string, limits: readonly Bound[], holds: boolean, isInt = true): Expression {
    const [low, high] = limits;
    const relations = limits
      .map(({ relation }) => relation)
      .sort()
      .join(" ");
    const isExact = relations === "<= >=" && low?.limit === high?.limit;
    const parts = (isExact ? limits.slice(1) : limits).map(({ relation, limit }) => {
      const fits = !isInt || (Number.isInteger(limit) && Math.abs(limit) <= largestInt);
      const left = fits ? measure : `float64(${measure})`;
      const operator = isExact ? "==" : relation;
      return single(`${left} ${holds ? operator : opposites[operator]} ${limit}`);
    });
    return joined(holds ? "&&" : "||", parts);
  }

  private helper(holds: boolean, name: string, ...operands: string[]): Expression {
    return single(`${holds ? "" : "!"}${this.runtime.use(name)}(${operands.join(", ")})`);
  }

  private equals(subject: Subject, values: readonly Json[], holds: boolean): Expression {
    if (values.length > mostComparisons || !values.every(isPrimitive))
      return this.helper(holds, "equalsAny", subject, ...values.map(dataLiteral));
    const parts = values.map((value) => {
      const left =
        typeof value === "number" ? `${this.runtime.use("scalarOf")}(${subject})` : subject;
      return single(`${left} ${holds ? "==" : "!="} ${dataLiteral(value)}`);
    });
    return joined(holds ? "||" : "&&", parts);
  }

  private call(callee: Callee, subject: Subject, remembers = false): string {
    const name = this.nameOf(callee);
    const place = callee.isCounted ? `${subject}, ${depthOf(subject)}` : subject;
    if (!remembers) return `${name}(${place}${callee.isCounted ? ", state" : ""})`;
    const method = this.runtime.use(callee.isCounted ? "checkOnce" : "checkFlatOnce");
    return `state.${method}("${name}", ${name}, ${place})`;
  }

  private typed(test: TypedCondition, holds: boolean): Expression {
    const as = (kind: JsonKind): string => variableOf(test.subject, kind);
    const sign = holds ? "" : "!";
    switch (test.op) {
      case "within": {
        const { measure, limits } = test;
        if (measure === "number") return this.bounded(as("number"), limits, holds, false);
        if (measure !== "length")
          return this.bounded(
            `len(${as(measure === "items" ? "array" : "object")})`,
            limits,
            holds,
          );
        const parts = limits.map((limit) => this.length(as("string"), limit, holds));
        return joined(holds ? "&&" : "||", parts);
      }
      case "pattern": {
        const name = patternName(test.pattern.name, test.subject === "text");
        const text = test.isDecoded ? `${this.runtime.use("unicodeHostname")}(text)` : as("string");
        return single(`${sign}${name}.matches(${text})`);
      }
      case "format":
        return single(`${sign}${formatName(test.format)}(${as("string")})`);
      case "leap-second":
        return this.helper(holds, "isLeapSecond", as("string"));
      case "integer":
        return this.helper(holds, "isWhole", as("number"));
      case "multiple":
        return this.helper(holds, "dividesEvenly", as("number"), String(test.step));
      case "unique": {
        const items = test.listKeys
          ? `${this.runtime.use("listKeysOf")}(${as("array")}, ${dataLiteral(test.listKeys)})`
          : as("array");
        if (!test.isDeep) return this.helper(holds, "areUnique", items);
        const method = this.runtime.use("hasUniqueItems");
        return single(`${sign}state.${method}(${items}, ${depthOf(test.subject)})`);
      }
      case "has-key":
        return this.helper(holds, "hasKey", as("object"), stringLiteral(test.key));
      case "only-keys": {
        const count = this.helper(true, "countKeys", as("object"), ...test.keys.map(stringLiteral));
        return single(`${inline(count)} ${holds ? "==" : "!="} len(${as("object")})`);
      }
    }
  }

  private length(text: string, bound: Bound, holds: boolean): Expression {
    const { relation, limit } = bound;
    if (relation === ">=" && limit === 1) return single(`${text} ${holds ? "!=" : "=="} ""`);
    if (!relation.endsWith("=") || !Number.isInteger(limit) || limit > largestInt)
      return this.bounded(`len([]rune(${text}))`, [bound], holds);
    return this.helper(
      holds,
      relation === ">=" ? "hasMinLength" : "hasMaxLength",
      text,
      `${limit}`,
    );
  }
}

function depthOf(subject: Subject): string {
  return subject === "value" ? "depth" : "depth+1";
}

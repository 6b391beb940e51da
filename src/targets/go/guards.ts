import type { FormatRoutines } from "../native/formats/routines.js";
import type { NativeModule, NativeType } from "../native/native-project.js";
import type { NamedPattern } from "../native/routine.js";
import { ConditionPrinter, countedName, formatName, laidOut, patternName } from "./conditions.js";
import { functionNames } from "./names.js";
import type { Runtime } from "./runtime.js";
import { StepPrinter } from "./steps.js";
import { block, rawLiteral } from "./syntax.js";

/** Prints the functions that say yes or no, with their patterns. */
export class GuardPrinter {
  private readonly runtime: Runtime;
  private readonly conditions: ConditionPrinter;
  private readonly steps: StepPrinter;

  constructor(runtime: Runtime, typeNames: readonly string[]) {
    this.runtime = runtime;
    this.conditions = new ConditionPrinter(runtime, typeNames);
    this.steps = new StepPrinter(this.conditions, runtime);
  }

  guard({ guard }: NativeType, name: string): string[] {
    if (!guard) return [];
    const { is } = functionNames(name);
    const doc = `// ${is} reports whether plain JSON data is a valid ${name}.\n`;
    const body = this.steps.body(guard);
    if (!guard.isCounted) return [doc + block(this.head(is, false), body)];
    const atDepth = countedName(name);
    const limit = block(`if state.${this.runtime.use("passesLimit")}(depth)`, ["return false"]);
    const whole = [
      "var state checkState",
      `return ${atDepth}(value, 0, &state) && !state.isAbandoned`,
    ];
    return [
      doc + block(this.head(is, false), whole),
      block(this.head(atDepth, true), [...(guard.isLimited ? [limit] : []), ...body]),
    ];
  }

  helpers({ scope }: NativeModule): string[] {
    const helpers = scope.helpers.map((routine) => {
      const { name: helper, isCounted } = routine;
      const name = this.conditions.nameOf({ helper, isCounted });
      return block(this.head(name, isCounted), this.steps.body(routine));
    });
    return [...helpers, ...[...scope.patterns.values()].map((each) => this.pattern(each, false))];
  }

  formats({ tests, patterns }: FormatRoutines): string[] {
    const functions = [...tests].map(([format, test]) =>
      block(`func ${formatName(format)}(text string) bool`, [
        `return ${laidOut(this.conditions.print(test))}`,
      ]),
    );
    return [...functions, ...[...patterns.values()].map((each) => this.pattern(each, true))];
  }

  private head(name: string, isCounted: boolean): string {
    const place = isCounted ? `, depth int, state *${this.runtime.use("checkState")}` : "";
    return `func ${name}(value any${place}) bool`;
  }

  private pattern({ name, text, isUtf16 }: NamedPattern, isOfFormat: boolean): string {
    this.runtime.use("matches");
    const fields = `source: ${rawLiteral(text)}${isUtf16 ? ", utf16: true" : ""}`;
    return `var ${patternName(name, isOfFormat)} = &${this.runtime.use("matcher")}{${fields}}`;
  }
}

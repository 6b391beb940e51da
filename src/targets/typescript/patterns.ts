import type { Program } from "../../../templates/runtime/matcher.js";
import { camelCase } from "../../base/words.js";
import type { Pattern } from "../../checks/check.js";
import { regexOf } from "../../checks/pattern.js";
import { onlyChar } from "../../schema/patterns/char-set.js";
import { fastPattern } from "../../schema/patterns/fast-pattern.js";
import { nativeLimit } from "../../schema/patterns/native-limit.js";
import { programOf } from "../../schema/patterns/program.js";
import { unicodeSource } from "../../schema/patterns/unicode-source.js";
import { charsIn, predictablePattern, type Run, runsOf } from "./char-runs.js";
import { type Code, code } from "./code/code.js";
import { all, type Condition, call } from "./code/condition.js";
import { commentText, regexLiteral, stringLiteral } from "./code/escape.js";
import { list } from "./code/layout.js";
import type { ModuleWriter } from "./code/module-writer.js";
import { runtime } from "./symbols.js";

/** Up to this length, a loop over the characters is faster than a regex. */
const longestForLoop = 12;
const longestUnrolled = 256;

/** A pattern as a value with `source`, `flags` and `test`, for a description. `isExported` says that JSON Schema is made of it. */
export function patternValue(pattern: Pattern, isExported: boolean, writer: ModuleWriter): Code {
  const regex = regexOf(pattern);
  const fast = fastPattern(regex);
  if (regex.unicode && nativeLimit(regex) === Infinity) return regexLiteral(regex);
  const isRespelt = isExported && !regex.unicode;
  if (isRespelt) writer.features.add("legacyPatterns");
  else if (fast.source === regex.source && !matcherProgram(regex)) return regexLiteral(fast);
  return list(
    "{",
    [
      `source: ${stringLiteral(pattern.source)}`,
      `flags: ${stringLiteral(pattern.flags)}`,
      ...(isRespelt ? [`unicodeSource: ${stringLiteral(unicodeSource(regex))}`] : []),
      code`test: (text) => ${testerOf(regex, "pattern", writer)}.test(text)`,
    ],
    "}",
  );
}

/** Whether a string matches, tested in the way that V8 runs fastest. `hint` names its constants. */
export function patternTest(
  pattern: Pattern,
  text: Code,
  hint: string,
  writer: ModuleWriter,
): Condition {
  const regex = regexOf(pattern);
  const name = camelCase(hint);
  const matches = (tester: Code): Condition => call(code`${tester}.test`, text);
  const asWritten = (): Condition => matches(testerOf(regex, `${name}Pattern`, writer));
  const runs = runsOf(regex) ?? [];
  const last = runs.at(-1);
  if (!last || last.max === Infinity) return asWritten();

  const head = runs.slice(0, -1);
  const start = head.reduce((sum, { min }) => sum + min, 0);
  const [min, max] = [start + last.min, start + last.max];
  const hasLength = (): Condition => call(runtime(writer, "hasLength"), text, `${min}`, `${max}`);
  if (max <= longestForLoop) {
    if (!head.every(isLiteral) || isLiteral(last)) return asWritten();
    const prefix = stringLiteral(head.map((run) => charsIn(run.set).repeat(run.min)).join(""));
    const table = writer.constant(
      `${name}Characters`,
      code`/* @__PURE__ */ ${runtime(writer, "charTable")}(${stringLiteral(charsIn(last.set))})`,
    );
    return all([hasLength(), call(runtime(writer, "isRunOf"), text, prefix, table)]);
  }
  if (min === max) {
    // V8 unrolls counts up to three itself.
    if (max > longestUnrolled || runs.every((run) => run.min <= 3)) return asWritten();
    const note = `// The same as ${commentText(regex.source)}`;
    const argument = `${note}\n${regexLiteral(predictablePattern(runs))}`;
    const value = list(code`/* @__PURE__ */ ${runtime(writer, "unrolled")}(`, [argument], ")");
    return matches(writer.constant(`${name}Pattern`, value));
  }
  // A loop with no bounds needs no counter.
  const bounds = `{${last.min},${last.max}}$`;
  if (!regex.source.endsWith(bounds)) return asWritten();
  const unbounded = new RegExp(`${regex.source.slice(0, -bounds.length)}*$`, regex.flags);
  return all([hasLength(), matches(testerOf(unbounded, `${name}Pattern`, writer))]);
}

function isLiteral({ set }: Run): boolean {
  return onlyChar(set) !== undefined;
}

/** A constant whose `test` gives the pattern's verdict safely on text of any length. */
function testerOf(regex: RegExp, name: string, writer: ModuleWriter): Code {
  const fast = fastPattern(regex);
  const program = matcherProgram(regex);
  if (!program) return writer.constant(name, regexLiteral(fast));
  const limit = nativeLimit(fast);
  const native = limit < 0 ? [] : [regexLiteral(fast), String(limit)];
  const callee = code`/* @__PURE__ */ ${runtime(writer, "linearPattern")}(`;
  return writer.constant(name, list(callee, [programLiteral(program), ...native], ")"));
}

/** The program for the matcher, unless the engine is always safe or alone can run the pattern. */
function matcherProgram(regex: RegExp): Program | undefined {
  return nativeLimit(fastPattern(regex)) === Infinity ? undefined : programOf(regex);
}

function programLiteral({ unicode, sets, passes }: Program): Code {
  const ranges = sets.map((set) => packedList(set.map(String), 10));
  const automata = passes.map(({ backward, code: instructions }) => {
    const printed = instructions.map((each) => JSON.stringify(each).replaceAll(",", ", "));
    return list("{", [`backward: ${backward}`, code`code: ${packedList(printed, 5)}`], "}");
  });
  return list(
    "{",
    [
      `unicode: ${unicode}`,
      code`sets: ${list("[", ranges, "]")}`,
      code`passes: ${list("[", automata, "]")}`,
    ],
    "}",
  );
}

/** An array literal with several short items on each line. */
function packedList(items: readonly string[], perLine: number): Code {
  const lines = Array.from({ length: Math.ceil(items.length / perLine) }, (_, line) =>
    items.slice(line * perLine, (line + 1) * perLine).join(", "),
  );
  return list("[", lines, "]");
}

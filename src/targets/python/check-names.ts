import { linearTimeLimit } from "../../schema/patterns/route-count.js";
import { childrenOf, type Term, widthOf } from "../../schema/patterns/term.js";
import { snakeIdentifier } from "../models/modules.js";
import { bracketed } from "../native/layout.js";
import { plainText, searchTerm } from "../native/plain-pattern.js";
import type { Callee, NamedPattern } from "../native/routine.js";
import { Names } from "../native/scope.js";
import { literal } from "./literals.js";

/** How one file names what lies outside it. */
export interface Surroundings {
  runtime(name: string): string;
  /** Notes a name of the standard library. */
  use(name: string): string;
  guard(index: number, isCounted: boolean): string;
}

/** The names that the checks of one file use, and the constants that they need. */
export class CheckNames {
  readonly runtime: (name: string) => string;
  /** They may name any function, so they go last. */
  readonly constants: string[] = [];
  /** Whether a constant or a description reads the runtime as the module is imported. */
  readsRuntimeOnImport = false;
  private readonly outside: Surroundings;
  private readonly names = new Names();
  private readonly byValue = new Map<string, string>();

  constructor(outside: Surroundings) {
    this.outside = outside;
    this.runtime = (name) => outside.runtime(name);
  }

  callee(callee: Callee): string {
    return "helper" in callee
      ? `_check_${callee.helper}`
      : this.outside.guard(callee.guard, callee.isCounted);
  }

  format(name: string): string {
    return this.runtime(formatFunction(name));
  }

  /** `suffix` keeps its name apart from those that other kinds of constant have. */
  constant(hint: string, suffix: string, value: string, type = ""): string {
    const name = this.byValue.get(value) ?? `_${this.names.claim(hint + suffix).toUpperCase()}`;
    if (!this.byValue.has(value)) this.constants.push(`${name}${type && `: ${type}`} = ${value}`);
    this.byValue.set(value, name);
    return name;
  }

  textSet(texts: readonly string[], hint: string): string {
    return this.constant(hint, "", bracketed("frozenset({", texts.map(literal), "})"));
  }

  /** Python's own engine gets a pattern only on text for which it is known to be linear. */
  pattern({ name, written, isUtf16 }: NamedPattern): string {
    const term = searchTerm(written);
    const source = `r"${plainText(written, "\\Z")}"`;
    const limit = isReadByRe(term) ? linearTimeLimit(term) : -1;
    const options = [
      ...(limit < 0 ? [] : [`safe_length=${limit === Infinity ? 'float("inf")' : limit}`]),
      ...(isUtf16 ? ["utf16=True"] : []),
    ];
    const isNative = limit === Infinity && !isUtf16;
    if (!isNative) this.readsRuntimeOnImport = true;
    const value = isNative
      ? bracketed(`${this.outside.use("re.")}compile(`, [source], ")", { lastComma: "" })
      : bracketed(`${this.runtime("Matcher")}(`, [source, ...options], ")");
    return this.constant(name, " pattern", value);
  }
}

export function formatFunction(name: string): string {
  return `is_${snakeIdentifier(name)}`;
}

/** `re` takes a lookbehind of one width only. */
function isReadByRe(term: Term): boolean {
  const { min, max } = widthOf(term.kind === "behind" ? term.body : term);
  return (term.kind !== "behind" || min === max) && childrenOf(term).every(isReadByRe);
}

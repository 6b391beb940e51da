import { childPointer } from "./pointer.js";

/** Something in a JSON text that readers refuse, or would not all read alike. */
export interface TextFault {
  readonly kind: "syntax" | "duplicate-key" | "inexact-integer" | "number-overflow";
  /** The JSON Pointer of the key or number. It is empty for a syntax error. */
  readonly pointer: string;
  /** In UTF-16 code units from the start of the text, a BOM included. */
  readonly offset: number;
  /** Says what is wrong, but not where. */
  readonly message: string;
}

/** An array or object that is still open, and the place in it that is being read. */
type Container =
  | { readonly closer: "]"; readonly pointer: string; key: number }
  | { readonly closer: "}"; readonly pointer: string; key: string; readonly seen: Set<string> };

const whiteSpace = /[ \t\n\r]*/y;
const keyword = /true|false|null/y;
const number = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const unescapedRun = /[ !#-[\]-\uffff]*/y;
const escapeBody = /["\\/bfnrt]|u[\da-fA-F]{4}/y;

/** Every fault of a JSON text, in order. A syntax error ends the list. Nesting has no limit. */
export function findTextFaults(text: string): TextFault[] {
  return new Scanner(text).scan();
}

/** Each `read` method returns false once it has recorded a syntax error. */
class Scanner {
  private readonly text: string;
  private readonly faults: TextFault[] = [];
  private readonly open: Container[] = [];
  private offset = 0;

  constructor(text: string) {
    this.text = text;
  }

  scan(): TextFault[] {
    this.take("\ufeff");
    while (this.readToLeaf() && this.readToNextValue());
    return this.faults;
  }

  /** Opens containers until it has read a scalar or stands at the end of an empty one. */
  private readToLeaf(): boolean {
    for (;;) {
      this.skip(whiteSpace);
      const opener = this.text[this.offset];
      if (opener !== "[" && opener !== "{") return this.readScalar();
      this.offset++;
      const pointer = this.pointer();
      const container: Container =
        opener === "["
          ? { closer: "]", pointer, key: -1 }
          : { closer: "}", pointer, key: "", seen: new Set() };
      this.open.push(container);
      this.skip(whiteSpace);
      if (this.text[this.offset] === container.closer) return true;
      if (!this.readKey(container)) return false;
    }
  }

  /** Closes containers until a comma announces another value. Also false at the end of the text. */
  private readToNextValue(): boolean {
    for (;;) {
      this.skip(whiteSpace);
      const container = this.open.at(-1);
      if (container === undefined) {
        return this.offset < this.text.length && this.expected("the end of the text");
      }
      if (this.take(",")) return this.readKey(container);
      if (!this.take(container.closer)) return this.expected(`"," or "${container.closer}"`);
      this.open.pop();
    }
  }

  private readKey(container: Container): boolean {
    if (container.closer === "]") {
      container.key++;
      return true;
    }
    this.skip(whiteSpace);
    const start = this.offset;
    if (!this.take('"')) return this.expected("a key in double quotes");
    if (!this.readRestOfString()) return false;
    container.key = JSON.parse(this.text.slice(start, this.offset));
    if (container.seen.has(container.key)) {
      this.report("duplicate-key", start, `duplicate key ${this.excerpt(start)}`);
    }
    container.seen.add(container.key);
    this.skip(whiteSpace);
    return this.take(":") || this.expected('":"');
  }

  private readScalar(): boolean {
    if (this.take('"')) return this.readRestOfString();
    const start = this.offset;
    if (!this.skip(number)) return this.skip(keyword) || this.expected("a value");
    const literal = this.text.slice(start, this.offset);
    const value = Number(literal);
    if (!Number.isFinite(value)) {
      this.report("number-overflow", start, `${this.excerpt(start)} is too large for a double`);
    } else if (isInexactInteger(literal, value)) {
      const message = `the integer ${this.excerpt(start)} would be rounded to ${value}`;
      this.report("inexact-integer", start, message);
    }
    return true;
  }

  private readRestOfString(): boolean {
    for (;;) {
      this.skip(unescapedRun);
      if (this.take('"')) return true;
      if (!this.take("\\")) return this.expected("a closing quote");
      if (!this.skip(escapeBody)) return this.expected("an escape such as \\n or \\u00e9");
    }
  }

  private take(character: string): boolean {
    if (this.text[this.offset] !== character) return false;
    this.offset++;
    return true;
  }

  private skip(token: RegExp): boolean {
    token.lastIndex = this.offset;
    if (!token.test(this.text)) return false;
    this.offset = token.lastIndex;
    return true;
  }

  private pointer(): string {
    const container = this.open.at(-1);
    return container === undefined ? "" : childPointer(container.pointer, container.key);
  }

  private excerpt(start: number): string {
    const token = this.text.slice(start, this.offset);
    return token.length > 40 ? `${token.slice(0, 40).replace(/[\ud800-\udbff]$/, "")}…` : token;
  }

  private report(kind: TextFault["kind"], offset: number, message: string): void {
    this.faults.push({ kind, pointer: kind === "syntax" ? "" : this.pointer(), offset, message });
  }

  private expected(what: string): false {
    const found = describeCharacter(this.text.codePointAt(this.offset));
    this.report("syntax", this.offset, `expected ${what}, found ${found}`);
    return false;
  }
}

/** An integer literal must be exactly a double, or the way that RFC 8785 spells one. */
function isInexactInteger(literal: string, value: number): boolean {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER || /[.eE]/.test(literal)) return false;
  return literal !== String(value) && BigInt(literal) !== BigInt(value);
}

function describeCharacter(codePoint: number | undefined): string {
  if (codePoint === undefined) return "the end of the text";
  const character = String.fromCodePoint(codePoint);
  if (character === "\n" || character === "\r") return "a line break";
  if (/[ -~]/.test(character)) return JSON.stringify(character);
  return `U+${codePoint.toString(16).toUpperCase().padStart(4, "0")}`;
}

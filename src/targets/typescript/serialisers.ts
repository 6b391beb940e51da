import { hasLoneSurrogate } from "../../../templates/runtime/json-fault.js";
import { needsNoEscaping } from "../../analysis/patterns/pattern-facts.js";
import { isClosed } from "../../analysis/simplify/emptiness.js";
import type { ArrayRules, ObjectRules, Shape } from "../../analysis/simplify/shape.js";
import { localShape, shapeOf } from "../../analysis/simplify/simplify.js";
import { compareText } from "../../base/json.js";
import { Kind } from "../../base/kinds.js";
import { within } from "../../base/words.js";
import type { Definition, Schema } from "../../schema/model/schema.js";
import { type Code, code, join, render, typeOnly } from "./code/code.js";
import { compare, not, truthOf } from "./code/condition.js";
import { functionDeclaration } from "./code/declarations.js";
import { templateText, typeKey } from "./code/escape.js";
import { fits, list } from "./code/layout.js";
import { linesOf, statement, when } from "./code/statement.js";
import type { ModuleContext } from "./module-context.js";

/**
 * The most keys and items that one module's serialisers spell out. Every level takes at least one,
 * so this also keeps their nesting below the runtime's `maxSerialiserDepth`.
 */
const mostMembers = 100;

/** Formats whose values are printable ASCII with no quote or backslash. */
const verbatimFormats = new Set(["date", "date-time", "duration", "ipv4", "ipv6", "time", "uuid"]);

interface Serialisers extends ModuleContext {
  readonly names: Map<Shape, Code>;
  /** Shapes that differ only in what they allow are written alike, and share a function. */
  readonly namesByBody: Map<string, Code>;
  membersLeft: number;
}

/** A value in a template literal, with the fixed text on each side of it. */
interface Piece {
  readonly before: string;
  readonly value: Code;
  readonly after: string;
}

/** One key of an object. `piece` writes it and its value. */
interface Member {
  readonly variable: string;
  readonly binding: string;
  readonly isRequired: boolean;
  readonly piece: Piece;
}

/**
 * Gives a function that writes a definition's serialiser and names it, if one pays. A serialiser
 * gives the canonical text of a value that has passed its guard. It relies only on the rules that
 * always hold, so a shape's choices and `not`s play no part.
 */
export function serialiserEmitter(
  context: ModuleContext,
): (definition: Definition) => Code | undefined {
  const serialisers: Serialisers = {
    ...context,
    names: new Map(),
    namesByBody: new Map(),
    membersLeft: mostMembers,
  };
  return ({ schema, name }) => {
    const shape = shapeOf(schema);
    return shape.kinds & Kind.null ? undefined : serialiserOf(shape, name, serialisers);
  };
}

/** The serialiser for a shape's values other than `null`. */
function serialiserOf(shape: Shape, hint: string, serialisers: Serialisers): Code | undefined {
  const { names, namesByBody, writer } = serialisers;
  const { membersLeft } = serialisers;
  if (names.has(shape) || shape.values) return names.get(shape);
  const kinds = shape.kinds & ~Kind.null;
  const body =
    (kinds === Kind.object && objectBody(shape.object, hint, serialisers)) ||
    (kinds === Kind.array && arrayBody(shape.array, hint, serialisers));
  let name = body ? namesByBody.get(render(join(body, "\n"))) : undefined;
  if (body && name === undefined) {
    const signature = { parameters: [{ name: "value", type: "unknown" }], returns: "string" };
    name = writer.local(`write${hint}`, (name) =>
      functionDeclaration({ name, isPrivate: true }, signature, body),
    );
    namesByBody.set(render(join(body, "\n")), name);
  } else serialisers.membersLeft = membersLeft;
  if (name) names.set(shape, name);
  return name;
}

function innerSerialiser(schema: Schema, hint: string, serialisers: Serialisers): Code | undefined {
  const { refs } = localShape(schema);
  if (refs.some(({ recursive }) => recursive)) return undefined;
  return serialiserOf(shapeOf(schema), refs[0]?.name ?? hint, serialisers);
}

function spend(members: number, serialisers: Serialisers): boolean {
  if (members === 0 || members > serialisers.membersLeft) return false;
  serialisers.membersLeft -= members;
  return true;
}

function isNever(schema: Schema): boolean {
  return shapeOf(schema).kinds === 0;
}

function arrayBody(rules: ArrayRules, hint: string, serialisers: Serialisers): Code[] | undefined {
  const { prefix, rest, min, max } = rules;
  const itemHint = within(hint, "item");
  if (prefix.length === 0) {
    if (shapeOf(rest).kinds & Kind.null || !spend(1, serialisers)) return undefined;
    const item = innerSerialiser(rest, itemHint, serialisers);
    return item ? [code`return ${serialisers.runtime("listText")}(value, ${item});`] : undefined;
  }
  const isFixed = min === prefix.length && (max === min || isNever(rest));
  if (!isFixed || !spend(min, serialisers)) return undefined;
  const items = prefix.map((schema, index) =>
    between(
      index === 0 ? "" : ",",
      valuePiece(schema, `item[${index}]`, itemHint, serialisers),
      "",
    ),
  );
  const load = code`const item = value${typeOnly(" as readonly unknown[]")};`;
  return [load, code`return ${literals("[", items, "]")};`];
}

function objectBody(
  rules: ObjectRules,
  hint: string,
  serialisers: Serialisers,
): Code[] | undefined {
  const { writer, runtime } = serialisers;
  // Every object seems to have a key such as `toString`, and one with a lone surrogate has no text.
  const isAwkward = (key: string): boolean => key in Object.prototype || hasLoneSurrogate(key);
  if (!isClosed(rules) || [...rules.properties.keys()].some(isAwkward)) return undefined;
  const allowed = [...rules.properties].filter(([, schema]) => !isNever(schema));
  if (!spend(allowed.length, serialisers)) return undefined;

  const variables = new Set<string>();
  const members = allowed
    .sort(([left], [right]) => compareText(left, right))
    .map(([key, schema]): Member => {
      const variable = writer.variableName(key, variables);
      const value = valuePiece(schema, variable, within(hint, key), serialisers);
      return {
        variable,
        binding: variable === key ? key : `${typeKey(key)}: ${variable}`,
        isRequired: rules.required.has(key),
        piece: between(`${fixedText(JSON.stringify(key))}:`, value, ""),
      };
    });
  const bindings = members.map(({ binding }) => binding);
  const optional = members.filter(({ isRequired }) => !isRequired).map(({ variable }) => variable);
  const counted = ["value", String(members.length - optional.length), ...optional];
  const isRegular = truthOf(list(code`${runtime("showsAll")}(`, counted, ")"));
  return [
    code`const ${list("{", bindings, "}")} = value${typeOnly(code` as ${runtime("JsonObject")}`)};`,
    ...linesOf(when(not(isRegular), statement(code`return ${runtime("giveUp")}();`))),
    ...writeMembers(members),
  ];
}

/** Commas follow the members before the first required one, and lead those after it. */
function writeMembers(members: readonly Member[]): Code[] {
  const first = members.findIndex(({ isRequired }) => isRequired);
  const opening = first < 0 ? "" : "{";
  const lines: Code[] = [];
  let run: Piece[] = [];
  members.forEach(({ variable, isRequired, piece: own }, index) => {
    const piece = between(index > first ? "," : "", own, index < first ? "," : "");
    if (isRequired) {
      run.push(piece);
      return;
    }
    if (lines.length === 0) lines.push(code`let text = ${literals(opening, run, "")};`);
    else if (run.length > 0) lines.push(code`text += ${literals("", run, "")};`);
    run = [];
    const append = statement(code`text += ${literals("", [piece], "")};`);
    lines.push(...linesOf(when(compare(variable, "!==", "undefined"), append)));
  });
  if (lines.length === 0) return [code`return ${literals("{", run, "}")};`];
  const written = { before: "", value: first < 0 ? "text.slice(1)" : "text", after: "" };
  return [...lines, code`return ${literals(first < 0 ? "{" : "", [written, ...run], "}")};`];
}

function between(before: string, piece: Piece, after: string): Piece {
  return { before: before + piece.before, value: piece.value, after: piece.after + after };
}

/** Template literals for these pieces. A line ends only at a value, since each join takes time. */
function literals(start: string, pieces: readonly Piece[], end: string): Code {
  const lines: Code[] = [];
  let [line, pending]: [Code, string] = ["", start];
  for (const { before, value, after } of pieces) {
    const next = code`${pending}${before}\${${value}}`;
    if (line !== "" && !fits(code`${line}${next}${after}`)) {
      lines.push(line);
      line = next;
    } else line = code`${line}${next}`;
    pending = after;
  }
  const quoted = [...lines, code`${line}${pending}${end}`].map((each) => code`\`${each}\``);
  return quoted.length > 1 ? code`(\n  ${join(quoted, " +\n  ")}\n)` : join(quoted);
}

/** Writes the value that `source` holds. */
function valuePiece(schema: Schema, source: string, hint: string, serialisers: Serialisers): Piece {
  const shape = shapeOf(schema);
  const bare = (value: Code): Piece => ({ before: "", value, after: "" });
  if (shape.kinds === Kind.string) {
    const text = isVerbatim(shape) ? source : code`${serialisers.runtime("escaped")}(${source})`;
    return between('"', bare(text), '"');
  }
  // JavaScript prints these as RFC 8785 does, -0 as 0 included.
  if ((shape.kinds & ~(Kind.null | Kind.boolean | Kind.number)) === 0) return bare(source);
  const name = innerSerialiser(schema, hint, serialisers);
  if (!name) serialisers.writer.features.add("freeFormDigests");
  if (!name) return bare(code`${serialisers.runtime("jsonText")}(${source})`);
  return bare(
    code`${shape.kinds & Kind.null ? `${source} === null ? "null" : ` : ""}${name}(${source})`,
  );
}

function isVerbatim({ values, string }: Shape): boolean {
  if (values) return values.every((value) => JSON.stringify(value) === `"${value}"`);
  return (
    string.formats.some(({ name }) => verbatimFormats.has(name)) ||
    string.patterns.some((pattern) => needsNoEscaping(pattern))
  );
}

/** A template literal has no need of a backslash before a quote. */
function fixedText(text: string): string {
  return templateText(text).replace(/\\./g, (pair) => (pair === '\\"' ? '"' : pair));
}

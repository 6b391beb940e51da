/** Something that a generated or runtime module exports. */
export interface ExportedSymbol {
  /** The module's path below `out`, without an extension. */
  readonly module: string;
  readonly name: string;
  readonly isType?: boolean;
  /** Set where `module` is the very text to import from, as for the user's own code. */
  readonly isVerbatim?: boolean;
}

/** A top-level declaration, as a `.ts` or `.js` file has it and as a `.d.ts` file does. */
export interface Declaration {
  readonly code: Code;
  readonly declared: Code;
  /** Whether it is evaluated on loading, so that what it names must come before it. */
  readonly isEager?: boolean;
  readonly exported?: readonly { readonly name: string; readonly isType: boolean }[];
}

/** A piece of a module. What matters for more than its text is a fragment, so text is never searched. */
export type Code = string | Fragment;

export type Fragment =
  | { readonly kind: "sequence"; readonly parts: readonly Code[] }
  /** Each line after the first is indented by one more level. */
  | { readonly kind: "hanging"; readonly body: Code }
  /** Syntax that JavaScript output leaves out. */
  | { readonly kind: "type-only"; readonly body: Code }
  | Name;

export type Name =
  /** It is imported if it is written. */
  | { readonly kind: "import"; readonly name: string; readonly symbol: ExportedSymbol }
  /** A private declaration, which is written if its name is. */
  | { readonly kind: "local"; readonly name: string; readonly declaration: Declaration }
  /** A function's own variable or parameter, which is declared only if it is read. */
  | { readonly kind: "variable"; readonly name: string };

/** The tag for a template literal with code in it. */
export function code(texts: TemplateStringsArray, ...values: readonly (Code | number)[]): Code {
  const parts: Code[] = [texts[0] ?? ""];
  for (const [index, value] of values.entries())
    parts.push(typeof value === "number" ? String(value) : value, texts[index + 1] ?? "");
  return join(parts);
}

export function join(items: readonly Code[], separator = ""): Code {
  const parts: Code[] = [];
  let text = "";
  for (const [index, item] of items.entries()) {
    if (index > 0) text += separator;
    if (typeof item === "string") text += item;
    else {
      parts.push(text, item);
      text = "";
    }
  }
  return parts.length === 0 ? text : { kind: "sequence", parts: [...parts, text] };
}

export function typeOnly(body: Code): Code {
  return { kind: "type-only", body };
}

export function variable(name: string): Name {
  return { kind: "variable", name };
}

export function hanging(body: Code): Code {
  return typeof body === "string" ? indented(body, "  ") : { kind: "hanging", body };
}

function indented(text: string, margin: string): string {
  return margin === "" || !text.includes("\n") ? text : text.replace(/\n(?!\n)/g, `\n${margin}`);
}

export interface Rendering {
  readonly withoutTypes?: boolean;
  /** Told of each name that is written. */
  readonly onName?: (name: Name) => void;
}

export function render(piece: Code, rendering: Rendering = {}, margin = ""): string {
  if (typeof piece === "string") return indented(piece, margin);
  switch (piece.kind) {
    case "sequence":
      return piece.parts.reduce<string>((text, part) => text + render(part, rendering, margin), "");
    case "hanging":
      return render(piece.body, rendering, `${margin}  `);
    case "type-only":
      return rendering.withoutTypes ? "" : render(piece.body, rendering, margin);
    default:
      rendering.onName?.(piece);
      return piece.name;
  }
}

/** The same top-level code with only its imports and type syntax left as fragments, which takes far less memory. */
export function flattened(whole: Code, outerMargin = ""): Code {
  const parts: Code[] = [];
  const texts: string[] = [];
  const add = (piece: Code, margin: string): void => {
    if (typeof piece === "string") texts.push(indented(piece, margin));
    else if (piece.kind === "sequence") for (const part of piece.parts) add(part, margin);
    else if (piece.kind === "hanging") add(piece.body, `${margin}  `);
    else if (piece.kind === "local" || piece.kind === "variable") texts.push(piece.name);
    else {
      const kept = piece.kind === "import" ? piece : typeOnly(flattened(piece.body, margin));
      parts.push(texts.splice(0).join(""), kept);
    }
  };
  add(whole, outerMargin);
  const rest = texts.join("");
  return parts.length === 0 ? rest : { kind: "sequence", parts: [...parts, rest] };
}

/** The names in some code, in order and with repeats. */
export function namesIn(piece: Code, found: Name[] = []): Name[] {
  if (typeof piece === "string") return found;
  if (piece.kind === "sequence") for (const part of piece.parts) namesIn(part, found);
  else if ("body" in piece) namesIn(piece.body, found);
  else found.push(piece);
  return found;
}

/** The variables that some code reads. */
export function variablesIn(pieces: readonly Code[]): Set<string> {
  const names = pieces.flatMap((piece) => namesIn(piece));
  return new Set(names.flatMap(({ kind, name }) => (kind === "variable" ? [name] : [])));
}

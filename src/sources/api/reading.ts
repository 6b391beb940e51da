import { childPointer } from "../../../templates/runtime/pointer.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { pointerOf } from "../../base/json.js";
import { typeName } from "../../base/words.js";
import { type DerivedRecord, Part } from "./api.js";
import type { Navigator, Node, Opened } from "./node.js";

/** Ends the reading of one operation or message. The others are still read. */
export class Unreadable extends Error {
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics[0]?.message);
    this.diagnostics = diagnostics;
  }
}

export function diagnosticOn(
  { document, pointer }: Node,
  finding: Omit<Diagnostic, "file" | "line" | "column" | "excerpt">,
): Diagnostic {
  return { ...finding, ...document.locate(pointer) };
}

export function malformed(node: Node, message: string, help: string): Unreadable {
  const finding = { severity: "error", code: "malformed-api", message, help } as const;
  return new Unreadable([diagnosticOn(node, finding)]);
}

/** What `read` gives. If that cannot be read, the cause is added to `diagnostics`. */
export async function ifReadable<Result>(
  diagnostics: Diagnostic[],
  read: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    diagnostics.push(...error.diagnostics);
    return undefined;
  }
}

/** Opens the object at these keys, through any references on the way. */
export async function openAt(navigator: Navigator, from: Node, ...keys: string[]): Promise<Opened> {
  let opened = await navigator.open(from);
  for (const key of keys) opened = await navigator.open(opened.get(key));
  return opened;
}

/** A schema that is another one, with the annotations of the object that holds it. */
export function annotated(schema: DerivedRecord[string], holder: Opened): DerivedRecord {
  const description = holder.text("description") ?? holder.text("summary");
  return {
    allOf: [schema],
    ...(description !== undefined && { description }),
    ...(holder.isTrue("deprecated") && { deprecated: true }),
  };
}

/** Entries for the named schemas that the main file lists only by referring to another file. */
export async function listedElsewhere(
  navigator: Navigator,
  root: Node,
  keys: readonly string[],
): Promise<Part[]> {
  const pointer = pointerOf(keys);
  return [...(await openAt(navigator, root, ...keys))]
    .filter(([key, node]) => node.place !== `${root.place}${childPointer(pointer, key)}`)
    .map(([key, node]) => new Part(typeName(key), childPointer(pointer, key), { allOf: [node] }));
}

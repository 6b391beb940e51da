import { compareText, type Json } from "../json.js";

/** A place in a user's file. Lines and columns count from 1. */
export interface Position {
  /** Relative to the project root, with `/`. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The text of that line. */
  readonly excerpt: string;
}

/** A parsed file that diagnostics can point into. */
export interface Locatable {
  /** Absolute. */
  readonly path: string;
  readonly value: Json;
  /** Where the value at a JSON Pointer, or its key, stands; else where its nearest ancestor does. */
  locate(pointer: string, part?: "key" | "value"): Position;
}

/** In the order in which they are printed. */
const severities = ["note", "warning", "error"] as const;

export interface Diagnostic extends Partial<Position> {
  /** A note is advice: `strict` leaves it alone, and it never fails a run. */
  readonly severity: (typeof severities)[number];
  /** The kind of fault, in kebab case. Repeated notes and warnings are grouped by it. */
  readonly code: string;
  readonly message: string;
  /** What to do about it. */
  readonly help?: string;
}

export type Report = (diagnostic: Diagnostic) => void;

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === "error");
}

export function errorsIn(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.filter((diagnostic) => diagnostic.severity === "error");
}

/** Drops repeats and orders by place, errors last, where a terminal leaves them in view. */
export function finishDiagnostics(found: readonly Diagnostic[], isStrict: boolean): Diagnostic[] {
  const distinct = new Map(
    found.map((each) => [JSON.stringify([each.file, each.line, each.column, each.message]), each]),
  );
  return [...distinct.values()]
    .map(
      (each): Diagnostic =>
        isStrict && each.severity === "warning" ? { ...each, severity: "error" } : each,
    )
    .sort(
      (left, right) =>
        severities.indexOf(left.severity) - severities.indexOf(right.severity) ||
        compareText(left.file ?? "", right.file ?? "") ||
        (left.line ?? 0) - (right.line ?? 0) ||
        (left.column ?? 0) - (right.column ?? 0),
    );
}

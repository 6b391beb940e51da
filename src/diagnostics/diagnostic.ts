/** A place in a user's file. Lines and columns count from 1. */
export interface Position {
  /** Relative to the project root, with `/`. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The text of that line. */
  readonly excerpt: string;
}

export interface Diagnostic extends Partial<Position> {
  readonly severity: "error" | "warning";
  /** The kind of fault, in kebab case. Repeated warnings are grouped by it. */
  readonly code: string;
  readonly message: string;
  /** What to do about it. */
  readonly help?: string;
}

export type Report = (diagnostic: Diagnostic) => void;

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === "error");
}

import { firstReached } from "../../base/components.js";
import { type Diagnostic, hasErrors, type Report } from "../../base/diagnostics/diagnostic.js";
import type { DefinitionGraph } from "../model/definitions.js";
import type { Definition } from "../model/schema.js";

// Earlier versions did not read operations, so a fault in one must not fail a project that passed.

export const unsoundCode = "unreadable-part";

/** A diagnostic as a note. One that was an error adds that what it affects is left out. */
export function leniently(diagnostic: Diagnostic): Diagnostic {
  if (diagnostic.severity !== "error") return { ...diagnostic, severity: "note" };
  const message = `${diagnostic.message} What needs it is left out.`;
  return { ...diagnostic, severity: "note", code: unsoundCode, message };
}

/** Reports the faults of lenient definitions as notes, and gives the definitions that can stay. */
export function withoutUnsound<Each extends Definition>(
  definitions: readonly Each[],
  faults: ReadonlyMap<Definition, readonly Diagnostic[]>,
  graph: DefinitionGraph,
  report: Report,
): Each[] {
  for (const own of faults.values()) own.map(leniently).forEach(report);
  const unsound = firstReached<Definition, true>(
    faults.keys(),
    (each) => graph.usedBy(each).filter(({ isLenient }) => isLenient),
    (each) => hasErrors(faults.get(each) ?? []) || undefined,
  );
  return definitions.filter((definition) => !unsound.has(definition));
}

import type { Report } from "../../base/diagnostics/diagnostic.js";
import { diagnosticAt } from "../../schema/resolve/location.js";
import type { ModelSet } from "../models/model-set.js";
import type { NativeProject } from "./native-project.js";

/** One note for the entries that load as a model or plain data. It points at the first cause. */
export function noteLooseEntries({ types }: NativeProject, set: ModelSet, report: Report): void {
  const [first, ...others] = types.filter(
    ({ definition, functions }) => functions.validate && set.isLoose(definition),
  );
  const cause = first && set.untypedIn(first.definition);
  if (!cause) return;
  const more = others.length > 0 ? ` Such schemas do the same to ${others.length} more.` : "";
  report(
    diagnosticAt("note", cause, "", {
      code: "loose-entry",
      message: `This schema has no "type", so in other languages ${first.definition.name} loads as its model or else as plain data.${more}`,
      help: 'Add "type": "object" or "type": "array" to get the model alone.',
    }),
  );
}

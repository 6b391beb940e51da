import type { Description } from "../../../templates/runtime/description.js";
import { explain } from "../../../templates/runtime/explain.js";
import { withoutText } from "../../../templates/runtime/secrets.js";
import { memo } from "../../base/memo.js";
import { accepts, describeDefinition, isSecret } from "../../schema/model/describe.js";
import { reachedFrom } from "../../schema/model/recursion.js";
import { type Definition, descendantsOf } from "../../schema/model/schema.js";
import type { DataRecord, PlacedIssue } from "./record.js";
import { TypePicker } from "./type-picker.js";

export interface Findings {
  /** Its faults as text or, if it has none, the issues that `validateX` would give. */
  readonly issues: readonly PlacedIssue[];
  readonly roundings: readonly PlacedIssue[];
}

export interface Verdict extends Findings {
  /** Undefined if the record does not say which type it is. */
  readonly definition: Definition | undefined;
  readonly isAmbiguous: boolean;
}

/** Checks a record as a type, or as the one that a picker chooses. `path` is that of its file. */
export function checkAs(
  type: Definition | TypePicker,
  record: DataRecord,
  path: string,
  echoValues: boolean,
): Verdict {
  const checked = (definition: Definition): Verdict => ({
    ...checkRecord(definition, record, echoValues),
    definition,
    isAmbiguous: false,
  });
  if (!(type instanceof TypePicker)) return checked(type);
  const picked = record.value === undefined ? undefined : type.pick(record.value, path);
  if (picked && "definition" in picked) return checked(picked.definition);
  // With no type to say where the secrets are, any that could have been chosen hides the whole text.
  const isHidden = !echoValues || type.types.some(holdsSecret);
  const hidden = (issue: PlacedIssue): PlacedIssue =>
    isHidden ? withoutYaml(withoutText(issue, { secret: true })) : issue;
  return {
    issues: picked ? record.place([picked.issue]) : record.faults.map(hidden),
    roundings: record.roundings.map(hidden),
    definition: undefined,
    isAmbiguous: picked?.isAmbiguous ?? false,
  };
}

export function checkRecord(
  definition: Definition,
  record: DataRecord,
  echoValues: boolean,
): Findings {
  const { value } = record;
  const own = describeDefinition(definition);
  const description: Description = echoValues ? own : { secret: true, ref: () => own };
  const hidden = (issue: PlacedIssue): PlacedIssue =>
    echoValues && !holdsSecret(definition) ? issue : withoutYaml(withoutText(issue, description));
  const isChecked = value === undefined || accepts(definition.schema, value);
  return {
    issues: isChecked ? record.faults.map(hidden) : record.place(explain(description, value)),
    roundings: record.roundings.map(hidden),
  };
}

const holdsSecret = memo((entry: Definition): boolean =>
  [...reachedFrom([entry])].some(({ schema }) => descendantsOf(schema).some(isSecret)),
);

/** YAML takes a password without quotes that starts with `*`, `!` or `|` for syntax, and quotes it. */
function withoutYaml(issue: PlacedIssue): PlacedIssue {
  const message = "invalid YAML; the reason is left out, since it may quote a secret";
  return /^(?:invalid YAML|the alias |the tag )/.test(issue.message)
    ? { ...issue, message }
    : issue;
}

import type { Description } from "./description.js";
import { leadingFaults } from "./fault.js";
import { findFaults } from "./interpreter.js";
import { depthIssue } from "./json-fault.js";
import { messageOf } from "./messages.js";
import type { Issue } from "./schema-error.js";

/** The issues of a value, at most one for each path. None if it is valid. */
export function issuesOf(description: Description, value: unknown): Issue[] {
  try {
    return leadingFaults(findFaults(description, value)).map((fault) => ({
      path: fault.path,
      keyword: fault.keyword,
      message: messageOf(fault),
    }));
  } catch (error) {
    if (error instanceof RangeError) return [depthIssue("")];
    throw error;
  }
}

/** The issues of a value that its guard has refused. */
export function explain(description: Description, value: unknown): Issue[] {
  const issues = issuesOf(description, value);
  // The guard may have met the depth limit in a branch that the interpreter did not need.
  return issues.length > 0 ? issues : [depthIssue("")];
}

import type { Description, Rules } from "./description.js";
import { allowedBy, type Fault, leadingFaults } from "./fault.js";
import { findFaults } from "./interpreter.js";
import { depthIssue, maxDepth } from "./json.js";
import { messageOf } from "./messages.js";
import type { Issue } from "./schema-error.js";
import { isSecretAt, withoutValue } from "./secrets.js";
import { worded } from "./wording.js";

/** The issues of a value that its guard has refused, at most one for each path. */
export function explain(description: Description, value: unknown): Issue[] {
  // when: limits
  if (typeof description === "object") {
    const issues = issuesOf(description, value);
    // The guard may have met a limit in a branch that the interpreter did not need.
    return issues.length > 0 ? issues : [limitIssue(value)];
  }
  const faults = findFaults(description, value);
  // when: overlaps
  if (faults.length > 1) return leadingFaults(faults).map(issueOf);
  if (faults.length > 0) return faults.map(issueOf);
  return [{ path: "", keyword: "json", message: "expected JSON data, found a hidden key" }];
}

/** The issues of any value. None if it is valid. */
export function issuesOf(description: Description, value: unknown): Issue[] {
  try {
    return leadingFaults(findFaults(description, value)).map((fault) => {
      const issue = { ...issueOf(fault) };
      // when: secret
      if (isSecretAt(description, issue.path, fault.value))
        issue.message = withoutValue(issue.message, fault.value);
      // when: errorMessage
      issue.message = fault.message ?? issue.message;
      // when: wording
      issue.message = worded(issue);
      return issue;
    });
  } catch (error) {
    if (error instanceof RangeError) return [limitIssue(value)];
    throw error;
  }
}

function issueOf(fault: Fault): Issue {
  const params = paramsOf(fault);
  const { path, keyword } = fault;
  return { path, keyword, message: messageOf(fault), ...(params && { params }) };
}

function paramsOf(fault: Fault): Issue["params"] {
  const [allowed, limit] = [[...allowedBy(fault)], fault.rules[fault.keyword as keyof Rules]];
  if (fault.keyword === "type") return { expected: allowed.length > 1 ? allowed : allowed[0] };
  if (fault.keyword === "const" || fault.keyword === "enum") return { allowed };
  // when: pattern
  if (fault.keyword === "pattern") return { pattern: fault.rules.pattern?.source };
  // when: format
  if (fault.keyword === "format") return { format: fault.rules.format?.name };
  // when: contains
  if (fault.keyword === "contains") return { limit: fault.rules.minContains ?? 1 };
  return typeof limit === "number" ? { limit } : undefined;
}

/** Why a check was abandoned. The engine throws a `RangeError` too, so the value itself is measured. */
export function limitIssue(value: unknown): Issue {
  let level = new Set([value]);
  for (let depth = 0; depth <= maxDepth && level.size > 0; depth++)
    level = new Set(
      [...level].flatMap((each) => (typeof each === "object" ? Object.values(each ?? {}) : [])),
    );
  if (level.size > 0) return depthIssue("");
  return { path: "", keyword: "limit", message: "too large to check: the engine ran out of stack" };
}

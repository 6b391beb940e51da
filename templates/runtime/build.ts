import { canonicalJson } from "./canonical-json.js";
import type { Description } from "./description.js";
import { explain } from "./explain.js";
import { fill } from "./fill.js";
import { depthIssue } from "./json-fault.js";
import { type Issue, SchemaError } from "./schema-error.js";

interface Attempt {
  readonly value: unknown;
  readonly issues: readonly Issue[];
}

const maxBranchTrials = 10_000;

/** Fills a copy of `init`, checks it and returns it, or throws a `SchemaError`. */
export function build<T>(
  description: Description,
  init: unknown,
  guard: (value: unknown) => value is T,
): T {
  const attempt = (allowsDefault: (path: string) => boolean): Attempt => {
    try {
      const value = fill([description], init, "", 0, {
        allowsDefault,
        budget: { trials: maxBranchTrials },
        within: [],
      });
      return { value, issues: guard(value) ? [] : explain(description, value) };
    } catch (error) {
      throw error instanceof RangeError ? new SchemaError([depthIssue("")]) : error;
    }
  };

  const defaults = new Set<string>();
  let result = attempt((path) => Boolean(defaults.add(path)));
  if (result.issues.length > 0 && defaults.size > 0)
    result = withHarmlessDefaults([...defaults], attempt);
  if (result.issues.length > 0) throw new SchemaError(result.issues);
  // Throws for what a free-form field let through but JSON cannot hold, such as a Date.
  canonicalJson(result.value);
  return result.value as T;
}

/** Starts from no defaults and adds all that cause no new issue, halving to find the ones that do. */
function withHarmlessDefaults(
  paths: readonly string[],
  attempt: (allowsDefault: (path: string) => boolean) => Attempt,
): Attempt {
  const identity = (issue: Issue): string => `${issue.keyword} ${issue.path}`;
  let kept = new Set<string>();
  let best = attempt(() => false);
  const add = (group: readonly string[]): void => {
    const allowed = new Set([...kept, ...group]);
    const next = attempt((path) => allowed.has(path));
    const before = new Set(best.issues.map(identity));
    if (next.issues.every((issue) => before.has(identity(issue)))) [kept, best] = [allowed, next];
    else if (group.length > 1) {
      add(group.slice(0, group.length >> 1));
      add(group.slice(group.length >> 1));
    }
  };
  add(paths);
  return best;
}

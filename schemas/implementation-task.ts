/** The review that a task came from. */
export type TaskPhase = "ceo-review" | "design-review" | "eng-review" | "devex-review";

/** How urgent a task is. P1 comes first. */
export type TaskPriority = "P1" | "P2" | "P3";

/**
 * A piece of work that a review asks for, stored as one line of a JSONL file.
 * Two tasks are the same if their component, title and sorted files are.
 */
export interface ImplementationTask {
  /** The review that raised it. */
  phase: TaskPhase;
  /** Identifies one run of that review. */
  run_id: string;
  /** The Git branch under review. */
  branch: string;
  /** The commit under review. */
  commit: string;
  /** Tells it from the run's other tasks, such as `T1`. */
  id: string;
  priority: TaskPriority;
  /** The part of the product concerned, such as `billing/invoices`. */
  component: string;
  /** The paths to change, in no particular order. */
  files: string[];
  /** How long people would need, such as `3h`. */
  effort_human: string;
  /** How long a coding agent would need, such as `10min`. */
  effort_cc: string;
  /** What to do, as a command. */
  title: string;
  /** The finding that led to it. */
  source_finding: string;
}

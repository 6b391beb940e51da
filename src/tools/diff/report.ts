import type { Recipe } from "../../../templates/runtime/recipe.js";
import type { Position } from "../../base/diagnostics/diagnostic.js";
import type { Json } from "../../base/json.js";

/** `backward` asks whether NEW accepts all that OLD does, and `forward` the reverse. */
export type Direction = "backward" | "forward";
export const directions: readonly Direction[] = ["backward", "forward"];

/**
 * Whom a break harms. For an operation's parts that is `clients`, written against OLD and calling
 * NEW, or the reverse, `servers`. For other types it is named by its direction.
 */
export type Audience = Direction | "clients" | "servers";
export const audiences: readonly Audience[] = ["clients", "backward", "servers", "forward"];

/** A place in the side that refuses: NEW for a backward break, OLD for a forward one. */
export interface SchemaPlace extends Position {
  readonly pointer: string;
}

/** One reason for a break. */
export interface Finding {
  /** A whole document of the row's type that one side accepts and the other refuses. */
  readonly witness: Json;
  /** The JSON Pointer into the witness of what is refused. */
  readonly path: string;
  readonly keyword: string;
  readonly message: string;
  readonly position: SchemaPlace;
  /** The reference that brings the keyword in, where that is what changed. */
  readonly via?: SchemaPlace;
  /** All the members of an `enum` that are refused, if there are several. */
  readonly values?: readonly Json[];
  /** Set where the accepting side has no rule at all for this path, as for an undeclared key. */
  readonly wasFree?: true;
  /** The type in which the change was made. */
  readonly changedIn: string;
  /** The same number in every row that has a finding with this cause. */
  readonly cause: number;
}

export type Verdict =
  | { readonly verdict: "compatible" }
  | ({
      readonly verdict: "breaking";
      readonly findings: readonly Finding[];
      /** Set where the budget ran out before all the causes were looked for. */
      readonly isPartial?: true;
    } & Finding)
  | { readonly verdict: "unknown"; readonly reason: string };

export interface TypePlace {
  readonly type: string;
  readonly source: string;
  readonly pointer: string;
  readonly entry: boolean;
  /** Set on a part of an operation. */
  readonly operation?: string;
}

/** How an operation uses one of its parts. */
export interface Use {
  readonly operation: string;
  readonly client: "sends" | "receives";
}

export interface Change
  extends TypePlace,
    Partial<Pick<Use, "client">>,
    Readonly<Record<Direction, Verdict>> {
  /** The operations' parts that use it, and for a type that is no entry, the other entries too. */
  readonly reaches: readonly string[];
}

export interface Renaming extends TypePlace {
  readonly from: { readonly type: string; readonly source: string; readonly module: string };
  readonly module: string;
}

export interface RecipeChange {
  readonly type: string;
  readonly recipe: string;
  readonly change: "added" | "changed" | "removed";
  readonly old?: Recipe;
  readonly new?: Recipe;
}

/** A break of clients that lies in no schema. */
export interface OperationChange {
  readonly operation: string;
  readonly change:
    | "removed"
    | "body-required"
    | "body-optional"
    | "body-removed"
    | "response-removed";
  /** The request or the response that worked before. */
  readonly witness: Readonly<Record<string, string>>;
}

/** What `diff --json` prints. */
export interface DiffReport {
  /** One row for each changed type, entries first. */
  readonly changes: readonly Change[];
  readonly added: readonly TypePlace[];
  /** Types that are gone, and entries that are entries no longer. */
  readonly removed: readonly TypePlace[];
  /** Types whose name or module changed. */
  readonly renamed: readonly Renaming[];
  readonly recipes: readonly RecipeChange[];
  /** Present only if there are some. */
  readonly operations?: readonly OperationChange[];
}

export interface Gate {
  readonly direction: Direction | "both" | "none";
  readonly failOnUnknown: boolean;
  readonly failOnRename: boolean;
}

/** A row's verdict for an audience. Undefined if it is another audience's row. */
export function verdictFor(row: Change, audience: Audience): Verdict | undefined {
  if (audience === "backward" || audience === "forward")
    return row.client ? undefined : row[audience];
  if (!row.client) return undefined;
  return (row.client === "sends") === (audience === "clients") ? row.backward : row.forward;
}

/** Whether a row can fail the gate. A type that entries or parts use counts only through their rows. */
function isDecisive({ reaches }: Change): boolean {
  return reaches.length === 0;
}

const failureNames: Readonly<Record<Audience, string>> = {
  backward: "a backward break",
  forward: "a forward break",
  clients: "a break of clients",
  servers: "a break of old servers",
};

/** What in a report fails the gate. */
export function failuresOf(report: DiffReport, gate: Gate): string[] {
  const asked = audiences.filter((each) => {
    const direction = each === "clients" ? "backward" : each === "servers" ? "forward" : each;
    return gate.direction === direction || gate.direction === "both";
  });
  const has = (audience: Audience, verdict: Verdict["verdict"]): boolean =>
    report.changes.some((row) => isDecisive(row) && verdictFor(row, audience)?.verdict === verdict);
  const breaks = (audience: Audience): boolean =>
    has(audience, "breaking") || (audience === "clients" && report.operations !== undefined);
  const checks: [string, boolean][] = [
    ...asked.map((each): [string, boolean] => [failureNames[each], breaks(each)]),
    ["an unknown verdict", gate.failOnUnknown && asked.some((each) => has(each, "unknown"))],
    ["a removed entry", report.removed.some(({ entry, operation }) => entry && !operation)],
    ["a renamed export", gate.failOnRename && report.renamed.length > 0],
    ["a changed recipe", report.recipes.some(({ change }) => change !== "added")],
  ];
  return checks.filter(([, fails]) => fails).map(([name]) => name);
}

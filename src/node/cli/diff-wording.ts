import { counted, firstFew } from "../../base/phrases.js";
import { upperFirst } from "../../base/words.js";
import { type Cause, causesOf, rowsFor } from "../../tools/diff/causes.js";
import {
  type Audience,
  audiences,
  type Change,
  type DiffReport,
  directions,
  type OperationChange,
  type SchemaPlace,
  verdictFor,
} from "../../tools/diff/report.js";

/** Marks text that comes from the user's schemas, so that each output can escape it in its own way. */
export type Quote = (text: string) => string;

const victims: Readonly<Record<Audience, string>> = {
  backward: "stored data",
  forward: "old readers",
  clients: "clients",
  servers: "old servers",
};

export const explanations: Readonly<Record<Audience, string>> = {
  backward: "The new schema refuses documents that the old one accepts.",
  forward: "Code made from the old schema refuses documents that the new one accepts.",
  clients: "A client of the old document may send what is now refused, or receive what it refuses.",
  servers: "A client of the new document may fail against a server that still follows the old one.",
};

export function breaksTitle(audience: Audience): string {
  const isDirection = audience === "backward" || audience === "forward";
  return `Breaks ${victims[audience]}${isDirection ? ` (${audience})` : ""}`;
}

const operationWords: Readonly<Record<OperationChange["change"], string>> = {
  removed: "is gone",
  "body-required": "now needs a body",
  "body-optional": "may now come without a body",
  "body-removed": "no longer has a JSON or form body",
  "response-removed": "no longer gives this response, or its JSON",
};

const mostNames = 8;

export function isCompatible(row: Change): boolean {
  return directions.every((direction) => row[direction].verdict === "compatible");
}

export function placeText({ file, line, column }: SchemaPlace): string {
  return `${file}:${line}:${column}`;
}

function listed(items: readonly string[], showsAll: boolean): string {
  if (showsAll || items.length <= mostNames + 1) return items.join(", ");
  return firstFew(items, mostNames);
}

/** The labelled lines that follow a cause's place and witness. */
export function detailsOf(cause: Cause, quote: Quote, showsAll: boolean): [string, string][] {
  const { finding, alike, entries, isHarmless } = cause;
  const values = (finding.values ?? []).map((value) => quote(JSON.stringify(value)));
  const lines: [string, string][] = [
    ["Because", finding.wasFree ? "the other schema allows any value there" : ""],
    ["Also at", alike.map(quote).join(", ")],
    ["Refused", listed(values, showsAll)],
    ["Through", finding.via ? quote(placeText(finding.via)) : ""],
    [
      "Reaches",
      isHarmless
        ? "no entry: those that use it are compatible"
        : listed(entries.map(quote), showsAll),
    ],
  ];
  return lines.filter(([, text]) => text !== "");
}

/** The titled lists of all that is not a break. Empty lists are left out. */
export function listsOf(report: DiffReport, quote: Quote, showsAll: boolean): [string, string[]][] {
  const { changes, removed, renamed, added, recipes } = report;
  const names = (types: readonly { type: string }[]): string[] =>
    types.length > 0
      ? [
          listed(
            types.map(({ type }) => quote(type)),
            showsAll,
          ),
        ]
      : [];
  const doubts = changes.flatMap((row) =>
    audiences.flatMap((audience) => {
      const verdict = verdictFor(row, audience);
      return verdict?.verdict === "unknown"
        ? `${quote(row.type)}, for ${victims[audience]}: ${verdict.reason}`
        : [];
    }),
  );
  const operationLines = (report.operations ?? []).map(
    ({ operation, change, witness }) =>
      `${quote(operation)} ${operationWords[change]}: ${quote(JSON.stringify(witness))}`,
  );
  const recipeLines = recipes.map(({ type, recipe, change, old, new: next }) => {
    const versions = [old, next].flatMap((each) => (each ? quote(JSON.stringify(each)) : []));
    return {
      change,
      text: `${quote(`${type}.${recipe}`)} ${change}: ${versions.join(" is now ")}`,
    };
  });
  const where = ({ type, source }: { type: string; source: string }): string =>
    `${quote(type)} in ${quote(source)}`;
  const lists: [string, string[]][] = [
    ["Changed operations: these break clients", operationLines],
    ["Unknown: neither proved nor refuted", doubts],
    [
      "Too large to search in full: these may break in further ways",
      names(changes.filter(isListedInPart)),
    ],
    [
      "Removed entries: code that imports them no longer compiles",
      removed.filter((it) => it.entry).map(where),
    ],
    [
      "Removed definitions: their types and guards are no longer exported",
      removed.filter((it) => !it.entry).map(where),
    ],
    [
      "Renamed or moved: imports must follow",
      renamed.map((each) => `${where(each.from)} is now ${where(each)}`),
    ],
    [
      "Changed recipes: stored digests no longer match",
      recipeLines.filter((it) => it.change !== "added").map((it) => it.text),
    ],
    ["Added recipes", recipeLines.filter((it) => it.change === "added").map((it) => it.text)],
    ["Added", names(added)],
    ["Changed, but compatible both ways", names(changes.filter(isCompatible))],
  ];
  return lists.filter(([, lines]) => lines.length > 0);
}

function isListedInPart(row: DiffReport["changes"][number]): boolean {
  return [row.backward, row.forward].some((each) => each.verdict === "breaking" && each.isPartial);
}

/** One or two sentences: who breaks, and what made the command fail. */
export function conclusionOf(
  report: DiffReport,
  failures: readonly string[],
  lead = "Failed on",
): string {
  if (Object.values(report).every((list) => list.length === 0)) return "No changes.";
  const hasOperations = report.operations !== undefined || report.changes.some((it) => it.client);
  const hasOthers = !hasOperations || rowsFor(report, "backward").length > 0;
  const concerned = [
    ...(hasOperations ? (["clients", "servers"] as const) : []),
    ...(hasOthers ? directions : []),
  ];
  const states = concerned.map((audience) => {
    const ofOperations = audience === "clients" ? (report.operations?.length ?? 0) : 0;
    const count = causesOf(report, audience)
      .filter(({ isHarmless }) => !isHarmless)
      .reduce((sum, { alike }) => sum + 1 + alike.length, ofOperations);
    const isOpen = report.changes.some((row) => verdictFor(row, audience)?.verdict === "unknown");
    const state = count > 0 ? counted(count, "breaking change") : isOpen ? "unknown" : "safe";
    return upperFirst(`${victims[audience]}: ${state}.`);
  });
  return [...states, ...(failures.length > 0 ? [`${lead} ${failures.join(" and ")}.`] : [])].join(
    " ",
  );
}

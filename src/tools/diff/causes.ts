import { groupBy } from "../../base/group-by.js";
import { type Audience, type Change, type DiffReport, type Finding, verdictFor } from "./report.js";

/** One edit that breaks something, however many types it shows in. */
export interface Cause {
  /** The type that `finding.witness` is a document of: the edited one, where it has a row. */
  readonly type: string;
  readonly finding: Finding;
  /** The paths of further findings in that type that would read the same. */
  readonly alike: readonly string[];
  /** The other entries that it is shown to break. */
  readonly entries: readonly string[];
  /** Whether it breaks only a definition, and every entry that uses that one is proved compatible. */
  readonly isHarmless: boolean;
}

/** A report's findings for one audience, each told once. */
export function causesOf(report: DiffReport, audience: Audience): Cause[] {
  const changes = rowsFor(report, audience);
  const found = changes.flatMap((row) => {
    const verdict = verdictFor(row, audience);
    return verdict?.verdict === "breaking"
      ? verdict.findings.map((finding) => ({ row, finding }))
      : [];
  });
  const byCause = groupBy(found, ({ finding }) => finding.cause);
  const inDoubt = new Set(
    changes
      .filter((row) => verdictFor(row, audience)?.verdict !== "compatible")
      .map(({ type }) => type),
  );
  const causes = [...byCause.values()].flatMap((sightings): Cause[] => {
    const own =
      sightings.find(({ row, finding }) => row.type === finding.changedIn) ?? sightings[0];
    if (!own) return [];
    const { row, finding } = own;
    const entries = sightings.filter((each) => each !== own && each.row.entry);
    const isHarmless = row.reaches.length > 0 && !row.reaches.some((name) => inDoubt.has(name));
    const names = entries.map((each) => each.row.type);
    return [{ type: row.type, finding, alike: [], entries: names, isHarmless }];
  });
  return foldAlike(causes);
}

/**
 * The rows that concern an audience. A type that only operations use is left out, since their parts'
 * rows report its breaks, and know whether a client sends or receives it.
 */
export function rowsFor({ changes, added }: DiffReport, audience: Audience): Change[] {
  const parts = new Set([...changes, ...added].flatMap((it) => (it.operation ? it.type : [])));
  const isOfOperations = ({ entry, reaches }: Change): boolean =>
    reaches.length > 0 && (entry || reaches.every((name) => parts.has(name)));
  return changes.filter((row) => verdictFor(row, audience) && !isOfOperations(row));
}

/** Three keys added to one `required`, or newly declared in one type, read best as one item. */
function foldAlike(causes: readonly Cause[]): Cause[] {
  const folded = new Map<string, Cause>();
  for (const cause of causes) {
    const { position, via, message, wasFree, path } = cause.finding;
    const kind = wasFree ? [position.file] : [position, via, message];
    const key = JSON.stringify([cause.type, kind]);
    const first = folded.get(key);
    const entries = [...new Set([...(first?.entries ?? []), ...cause.entries])];
    folded.set(key, first ? { ...first, alike: [...first.alike, path], entries } : cause);
  }
  return [...folded.values()];
}

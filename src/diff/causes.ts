import type { Change, DiffReport, Direction, Finding } from "./report.js";

/** One edit that breaks something, however many types it shows in. */
export interface Cause {
  /** The type that `finding.witness` is a document of: the edited one, where it has a row. */
  readonly type: string;
  readonly finding: Finding;
  /** The other entries that it is shown to break. */
  readonly entries: readonly string[];
  /** Whether it breaks only a definition, and every entry that uses that one is proved compatible. */
  readonly isHarmless: boolean;
}

/** A report's findings in one direction, each told once. */
export function causesOf({ changes }: DiffReport, direction: Direction): Cause[] {
  const byCause = new Map<number, { row: Change; finding: Finding }[]>();
  for (const row of changes) {
    const verdict = row[direction];
    for (const finding of verdict.verdict === "breaking" ? verdict.findings : [])
      byCause.set(finding.cause, [...(byCause.get(finding.cause) ?? []), { row, finding }]);
  }
  const inDoubt = new Set(
    changes.filter((row) => row[direction].verdict !== "compatible").map(({ type }) => type),
  );
  return [...byCause.values()].flatMap((sightings): Cause[] => {
    const own =
      sightings.find(({ row, finding }) => row.type === finding.changedIn) ?? sightings[0];
    if (!own) return [];
    const { row, finding } = own;
    const entries = sightings.filter((each) => each !== own && each.row.entry);
    const isHarmless = row.reaches.length > 0 && !row.reaches.some((name) => inDoubt.has(name));
    return [{ type: row.type, finding, entries: entries.map((each) => each.row.type), isHarmless }];
  });
}

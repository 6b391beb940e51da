// Stores an agent role and a chain of its entries, and reads them back with their digests.
import { randomUUID } from "node:crypto";
import { createReadStream, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type AgentRole,
  buildAgentRole,
  buildEntry,
  canonicalAgentRole,
  digestAgentRole,
  digestEntry,
  type Entry,
  parseAgentRole,
  readJsonLines,
  toJsonLine,
  validateEntry,
} from "../generated/index.js";

export interface WorkLog {
  readonly role: AgentRole;
  readonly entries: readonly Entry[];
}

/** The digest that the next entry must carry. It stands for the role and every entry so far. */
export function headOf({ role, entries }: WorkLog): string {
  const last = entries.at(-1);
  return last ? digestEntry(last) : digestAgentRole(role);
}

export function append(log: WorkLog, type: Entry["type"], content: string): WorkLog {
  const previous = log.entries.at(-1);
  const entry = buildEntry({
    id: randomUUID(),
    type,
    content,
    author: log.role.metadata.name,
    created_at: new Date().toISOString(),
    links: previous && [{ to: previous.id, relation: "references" }],
    metadata: { follows: headOf(log) },
  });
  return { ...log, entries: [...log.entries, entry] };
}

/** Refuses to replace a log that is there. */
export function store({ role, entries }: WorkLog, folder: string): void {
  const lines = entries.map((entry) => toJsonLine(entry, validateEntry));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "role.json"), canonicalAgentRole(role), { flag: "wx" });
  writeFileSync(join(folder, "entries.jsonl"), lines.join(""), { flag: "wx" });
}

/** Throws unless the files hold a whole chain that ends in `head`. */
export async function load(folder: string, head: string): Promise<WorkLog> {
  const role = parseAgentRole(readFileSync(join(folder, "role.json"), "utf8"));
  const entries: Entry[] = [];
  const rows = readJsonLines(createReadStream(join(folder, "entries.jsonl")), validateEntry);
  for await (const row of rows) {
    const where = `entries.jsonl:${row.line}`;
    if (!row.ok) throw new Error(`${where}: ${row.issues.map((each) => each.message).join("; ")}`);
    if (row.value.metadata?.["follows"] !== headOf({ role, entries }))
      throw new Error(`${where}: what came before this entry has changed`);
    entries.push(row.value);
  }
  if (headOf({ role, entries }) !== head) throw new Error("The end of the log has changed");
  return { role, entries };
}

export function sampleLog(): WorkLog {
  // The builder adds `apiVersion` and `kind`.
  const role = buildAgentRole({ metadata: { name: "builder-1" }, spec: { role: "builder" } });
  const asked = append({ role, entries: [] }, "question", "Which store do the receipts go in?");
  const decided = append(asked, "decision", "JSON Lines,\none file a day.");
  return append(decided, "implementation", 'Added the "receipts" writer.');
}

if (process.argv[1] === import.meta.filename) {
  const [folder] = process.argv.slice(2);
  if (folder === undefined) {
    console.error("Usage: work-log.ts NEW-FOLDER");
    process.exit(2);
  }
  const written = sampleLog();
  store(written, folder);
  const { role, entries } = await load(folder, headOf(written));
  console.log(digestAgentRole(role), role.kind);
  for (const entry of entries) console.log(digestEntry(entry), entry.type);
}

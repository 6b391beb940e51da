// Measures the peak memory of `validate` on a large JSON Lines file, which it removes afterwards.
// Usage: npm run build && node bench/large-file.js [GIGABYTES]
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const limitMegabytes = 200;
const records = readFileSync(join(root, "test/records/entry.jsonl"));
const copies = Math.ceil((Number(process.argv[2] ?? 1) * 1e9) / records.length);
const expected = copies * records.toString().trim().split("\n").length;
const printPeak = 'process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

function validate(path) {
  const command = ["dist/cli.cjs", "validate", "schemas/entry.schema.json", path, "--json"];
  const started = performance.now();
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", `data:text/javascript,${encodeURIComponent(printPeak)}`, ...command],
    { cwd: root, encoding: "utf8" },
  );
  const result = JSON.parse(stdout);
  if (!result.ok || result.records !== expected) throw new Error(`Wrong result: ${stdout}`);
  return { seconds: (performance.now() - started) / 1000, peak: (Number(stderr) * 1024) / 1e6 };
}

const folder = mkdtempSync(join(tmpdir(), "schemawright-bench-"));
try {
  const path = join(folder, "entries.jsonl");
  for (let copy = 0; copy < copies; copy++) appendFileSync(path, records);
  const { seconds, peak } = validate(path);
  const size = ((copies * records.length) / 1e9).toFixed(2);
  console.log(`${size} GB, ${expected} records: ${seconds.toFixed(1)} s`);
  console.log(`Peak resident memory: ${peak.toFixed(0)} MB (limit: ${limitMegabytes} MB)`);
  if (!(peak < limitMegabytes)) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { canonicalJson } from "../../templates/runtime/canonical-json.js";
import { recipeKey } from "../../templates/runtime/recipe.js";
import { readRecords } from "../support/contracts-corpus.js";
import { generateOk } from "../support/project.js";
import { repoRoot } from "../support/shared.js";

const program = `
import base64, hashlib, json, sys
for line in sys.stdin.buffer:
    value, row = json.loads(line), {}
    for name, escapes in (("plain", False), ("ascii", True)):
        text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=escapes)
        digest = hashlib.sha256(text.encode())
        short = base64.urlsafe_b64encode(digest.digest()).rstrip(b"=").decode()
        row[name] = {"text": text, "hex": digest.hexdigest(), "digest": "sha256:" + short}
    print(json.dumps(row))
`;

/** What Python makes of each JSON text, with and without `ensure_ascii`. */
function inPython(texts) {
  const options = { input: texts.join("\n"), encoding: "utf8", maxBuffer: 1 << 28 };
  const rows = execFileSync("python3", ["-c", program], options).trim().split("\n");
  expect(rows).toHaveLength(texts.length);
  return rows.map((row) => JSON.parse(row));
}

const awkward = ' "é" \\ \t\x01\x7f\u2028 日本語 😀';
const stored = (name) => readRecords(join(repoRoot, "test/records", `${name}.jsonl`));
const text = fc.string({ unit: "binary" });
const textKeys = "run_id branch commit id component effort_human effort_cc title source_finding";
const task = fc.record({
  phase: fc.constantFrom("ceo-review", "eng-review"),
  priority: fc.constantFrom("P1", "P3"),
  files: fc.array(text),
  ...Object.fromEntries(textKeys.split(" ").map((key) => [key, text])),
});
const withAwkward = (records, change) => [...records, { ...records[0], ...change }];
const contracts = {
  AgentRole: withAwkward(stored("agent-role"), { status: { [awkward]: awkward } }),
  ChatTemplateProof: stored("chat-template-proof"),
  Entry: withAwkward(stored("entry"), { content: awkward }),
  ImplementationTask: withAwkward(fc.sample(task, { seed: 1, numRuns: 200 }), { title: awkward }),
  RoleTaskBindingInput: withAwkward(stored("role-task-binding-input"), { task_title: awkward }),
};
const python = { ascii: true, encoding: "hex" };
const recipes = Object.fromEntries(Object.keys(contracts).map((name) => [name, { python }]));
const api = (await generateOk({ root: repoRoot, emit: ["digests"], recipes })).load("index");

test.each(Object.entries(contracts))("Python gets our digests of %s", (name, records) => {
  const asciiDigest = api[`${name[0].toLowerCase()}${name.slice(1)}PythonDigest`];
  const ours = records.map((record) => ({
    plain: { hex: api[`sha256${name}`](record), digest: api[`digest${name}`](record) },
    ascii: { hex: asciiDigest(record) },
  }));
  expect(inPython(records.map((record) => JSON.stringify(record)))).toMatchObject(ours);
});

test("the differences in the docs are what both sides print", () => {
  const page = readFileSync(join(repoRoot, "docs/digests.md"), "utf8");
  const rows = [...page.matchAll(/^\|[^|]+\| `(.+)` +\| `(.+)` +\| `(.+)` +\|$/gm)];
  expect(rows.length).toBeGreaterThan(5);
  const theirs = inPython(rows.map(([, input]) => input));
  expect(
    rows.map(([, input], index) => [theirs[index].plain.text, canonicalJson(JSON.parse(input))]),
  ).toEqual(rows.map(([, , inPythonText, inRfc8785]) => [inPythonText, inRfc8785]));
});

test("a float differs only if it is whole and below 1e21, or from 1e-9 up to 1e-4", () => {
  const near = fc.tuple(
    fc.integer({ min: -99_999, max: 99_999 }),
    fc.integer({ min: -16, max: 24 }),
  );
  const floats = [
    ...[0, 1e-9, 1e-4, 1e16, 1e21],
    ...fc.sample(fc.double({ noNaN: true, noDefaultInfinity: true }), { seed: 1, numRuns: 5000 }),
    ...fc.sample(near, { seed: 1, numRuns: 5000 }).map((parts) => Number(parts.join("e"))),
  ];
  const theirs = inPython(floats.map((float) => float.toExponential()));
  const differs = (size) => (Number.isInteger(size) ? size < 1e21 : size >= 1e-9 && size < 1e-4);
  expect(
    floats.filter((float, index) => theirs[index].plain.text !== canonicalJson(float)),
  ).toEqual(floats.filter((float) => differs(Math.abs(float))));
});

test("every character of a string is written alike", () => {
  const codePoints = Array.from({ length: 0x110000 }, (_, code) => code);
  const all = codePoints
    .filter((code) => code < 0xd800 || code > 0xdfff)
    .map((code) => String.fromCodePoint(code))
    .join("");
  const [{ plain, ascii }] = inPython([JSON.stringify(all)]);
  const same = [plain.text === canonicalJson(all), ascii.text === recipeKey({ ascii: true }, all)];
  expect(same).toEqual([true, true]);
});

import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { cliPath } from "../../support/cli.js";
import { scratch } from "../../support/project.js";

const terminal = `
Object.assign(process.stderr, { isTTY: true, columns: 80, hasColors: () => true });
`;
/**
 * Blocks the main thread while a schema is read, as a large project does. If standard error is a
 * file, this ends as soon as the file has text.
 */
const slowRead = (mostMilliseconds) => `
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
const { readFileSync } = fs;
fs.readFileSync = (path, ...rest) => {
  const end = Date.now() + ${mostMilliseconds};
  while (String(path).endsWith("slow.json") && fs.fstatSync(2).size === 0 && Date.now() < end)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  return readFileSync(path, ...rest);
};
syncBuiltinESMExports();
`;

function stderrOf(schema, preload, env = {}, stderr = "pipe") {
  const cwd = scratch({ "schemas/slow.json": schema, "preload.mjs": preload });
  const args = ["--import", pathToFileURL(join(cwd, "preload.mjs")).href, cliPath, "gen"];
  const options = {
    cwd,
    encoding: "utf8",
    env: { TERM: "xterm", ...env },
    stdio: ["pipe", "pipe", stderr],
  };
  return spawnSync(process.execPath, args, options).stderr;
}

test("a terminal shows a long run's progress while the compiler is busy, then clears it", {
  tags: "long",
}, () => {
  // The thread that draws may take any time to start, so the read waits for its first frame.
  const screen = join(scratch(), "screen");
  const descriptor = openSync(screen, "w");
  stderrOf({ type: "string" }, terminal + slowRead(60_000), {}, descriptor);
  closeSync(descriptor);
  const frames = readFileSync(screen, "utf8").split("\r");
  expect(frames[1]).toMatch(/^\[\d+\.\ds\] \w/);
  expect(frames.at(-1)).toBe("\x1b[K");
});

test("a pipe gets no progress", { tags: "long" }, () => {
  expect(stderrOf({ type: "string" }, slowRead(1500))).toBe("");
});

test("errors are coloured on a terminal, but not in a pipe or under NO_COLOR", {
  tags: "long",
}, () => {
  const red = "\x1b[31m";
  expect(stderrOf("{", terminal)).toContain(red);
  expect(stderrOf("{", terminal, { NO_COLOR: "1" })).not.toContain(red);
  expect(stderrOf("{", "")).not.toContain(red);
});

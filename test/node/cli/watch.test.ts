import { spawn } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { cliPath, runCli } from "../../support/cli.js";
import { scratch, writeFiles } from "../../support/project.js";

test("gen --watch starts on a broken schema, shows the error and carries on", async () => {
  const cwd = scratch({ "schemas/a.json": "{" });
  const child = spawn(process.execPath, [cliPath, "gen", "--watch", "--json"], { cwd });
  onTestFinished(() => child.kill());
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) child[name].on("data", (text) => (output[name] += text));
  const results = () =>
    output.stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));

  await vi.waitFor(() => expect(output.stderr).toContain("Watching"), 30_000);
  expect(output.stderr).toContain("schemas/a.json:1:2");
  // A write in place empties the file first, and a watcher that looked just then would run twice.
  writeFiles(cwd, { "saved.tmp": { type: "string" } });
  renameSync(join(cwd, "saved.tmp"), join(cwd, "schemas/a.json"));
  await vi.waitFor(() => expect(results().map(({ ok }) => ok)).toEqual([false, true]), 30_000);
  expect(results()[1].written).toContain("a.ts");
});

test("--watch with --check is a usage error", () => {
  expect(runCli(scratch(), ["gen", "--watch", "--check"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cannot be used with"),
  });
});

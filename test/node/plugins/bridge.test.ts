import { expect, test } from "vitest";
import { settledRun } from "../../../src/node/plugins/bridge.js";
import { failedOutcome } from "../../../src/node/run-gen.js";
import { Regenerator } from "../../../src/node/watch/regenerator.js";
import { scratch, writeFiles } from "../../support/project.js";

test.each([
  [0, 1],
  [2, 3],
  [Infinity, 10],
])("with a save during each of %d runs, a build waits for %d", async (saves, expected) => {
  const cwd = scratch({ "schemas/a.json": { const: "" } });
  let runs = 0;
  const write = async () => {
    if (runs++ < saves) writeFiles(cwd, { "schemas/a.json": { const: "a".repeat(runs) } });
    return failedOutcome([]);
  };
  await settledRun(new Regenerator({ cwd, configPath: undefined, overrides: {} }, write));
  expect(runs).toBe(expected);
});

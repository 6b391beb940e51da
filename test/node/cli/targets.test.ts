import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { generate } from "../../../src/index.js";
import { runCli } from "../../support/cli.js";
import { scratch } from "../../support/project.js";

it("writes every target from the built command as the library does", { tags: "long" }, async () => {
  const targets = ["docs", "json-schema", "declarations", "python", "rust", "go"];
  const root = scratch({
    "schemawright.config.json": { targets },
    "schemas/task.json": { type: "object", properties: { state: { enum: ["open", "done"] } } },
  });
  expect(runCli(root, ["gen"])).toMatchObject({ status: 0, stderr: "" });
  const { files } = await generate({ root, targets });
  expect([...files.keys()]).toEqual(
    expect.arrayContaining(["python/task.py", "rust/task.rs", "go/task.go"]),
  );
  for (const [path, text] of files)
    expect(readFileSync(join(root, "generated", path), "utf8"), path).toBe(text);
});

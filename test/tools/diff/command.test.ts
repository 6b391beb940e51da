import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { diffAgainst, diffPaths } from "../../../src/node/diff/run-diff.js";
import { failuresOf } from "../../../src/tools/diff/report.js";
import { runCli } from "../../support/cli.js";
import { gitIn } from "../../support/git.js";
import { scratch, writeFiles } from "../../support/project.js";

const text = (maxLength) => ({ type: "string", maxLength });
const holding = (name, more) => ({ type: "object", properties: { name }, ...more });
const gate = { direction: "backward", failOnUnknown: false, failOnRename: false };

async function compareFolders(files) {
  const { report, diagnostics } = await diffPaths("old", "new", { cwd: scratch(files) });
  expect(diagnostics).toEqual([]);
  return { ...report, failures: failuresOf(report, gate) };
}

describe("the command", () => {
  const shared = (folder, length) => ({
    [`${folder}/user.json`]: holding({ $ref: "team.json#/$defs/name" }),
    [`${folder}/team.json`]: holding({ $ref: "#/$defs/name" }, { $defs: { name: text(length) } }),
  });
  const cwd = scratch({ ...shared("old", 3), ...shared("new", 2), "broken.json": "{" });

  it("tells a change to a shared definition once, with the entries that it reaches", () => {
    const { status, stdout } = runCli(cwd, ["diff", "old", "new"]);
    expect(status).toBe(1);
    expect(stdout).toBe(`Breaks stored data (backward)
The new schema refuses documents that the old one accepts.

  Name: expected at most 2 characters, found 3
    Keyword  new/team.json:11:7  "maxLength": 2
    Witness  "aaa"
    Reaches  Team, User

Stored data: 1 breaking change. Old readers: safe. Failed on a backward break.
`);
  });

  it("gives each type its own witness in JSON, and fails only in the chosen direction", () => {
    const { status, stdout } = runCli(cwd, ["diff", "old", "new", "--json", "--direction=forward"]);
    expect(status).toBe(0);
    expect(JSON.parse(stdout).changes.map((row) => [row.type, row.backward.witness])).toEqual([
      ["Team", { name: "aaa" }],
      ["User", { name: "aaa" }],
      ["Name", "aaa"],
    ]);
  });

  it("keeps a schema's text inside code spans in Markdown", () => {
    const folder = scratch({ "a.yaml": 'enum: ["`@x` <b>", y]', "b.json": { enum: ["y"] } });
    const { stdout } = runCli(folder, ["diff", "a.yaml", "b.json", "--markdown"]);
    expect(stdout).toContain("| `B` | **breaking** | compatible |");
    expect(stdout).toContain('- Witness: `` "`@x` <b>" ``');
  });

  it.each([
    [["old"], "give two files or two folders"],
    [["old", "nowhere"], 'There is no file or folder "nowhere"'],
    [["old", "broken.json"], '"old" is a folder, but "broken.json" is a file'],
    [["old/user.json", "broken.json"], "broken.json:1:2: error"],
  ])("refuses %j with exit code 2", (args, message) => {
    const { status, stderr } = runCli(cwd, ["diff", ...args]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

describe("pairing", () => {
  it("pairs by $id before path, and reports the new name without failing", async () => {
    const [a, b] = [
      { $id: "urn:a", ...text(1) },
      { $id: "urn:b", ...text(2) },
    ];
    const report = await compareFolders({
      "old/a.json": a,
      "old/b.json": b,
      "new/b.json": a,
      "new/c.json": b,
    });
    expect(report).toMatchObject({ changes: [], removed: [], failures: [] });
    expect(report.renamed.map(({ from, type }) => from.type + type)).toEqual(["AB", "BC"]);
    expect(failuresOf(report, { ...gate, failOnRename: true })).toEqual(["a renamed export"]);
  });

  it("fails on a removed entry, but not on an inlined definition", async () => {
    const report = await compareFolders({
      "old/a.json": holding({ $ref: "#/$defs/name" }, { $defs: { name: text(1) } }),
      "old/b.json": text(2),
      "new/a.json": holding(text(1)),
    });
    expect(report.removed.map(({ type, entry }) => [type, entry])).toEqual([
      ["Name", false],
      ["B", true],
    ]);
    expect(failuresOf({ ...report, removed: report.removed.slice(0, 1) }, gate)).toEqual([]);
    expect(report.failures).toEqual(["a removed entry"]);
  });

  it("does not fail on a narrowed definition that leaves its entries as they were", async () => {
    const using = (length) =>
      holding({ $ref: "#/$defs/name", maxLength: 1 }, { $defs: { name: text(length) } });
    const { changes, failures } = await compareFolders({
      "old/a.json": using(3),
      "new/a.json": using(2),
    });
    expect(changes.map(({ backward }) => backward.verdict)).toEqual(["compatible", "breaking"]);
    expect(failures).toEqual([]);
  });

  it("takes a folder without schemas as a version in which all are gone", async () => {
    const { failures } = await compareFolders({ "old/a.json": text(1), "new/README.md": "Gone." });
    expect(failures).toEqual(["a removed entry"]);
  });

  it("compares TypeScript sources type by type", { tags: "long" }, async () => {
    const { changes } = await compareFolders({
      "old/task.ts": 'export interface Task { state: "open" | "done" }',
      "new/task.ts": 'export interface Task {\n  state: "open";\n}',
    });
    expect(changes).toMatchObject([
      {
        type: "Task",
        backward: { witness: { state: "done" }, position: { file: "new/task.ts", line: 2 } },
      },
    ]);
  });
});

describe("against a commit", () => {
  const git = (cwd, ...args) => gitIn(cwd)(...args);
  function repository(files, folder = "") {
    const root = join(scratch(files), folder);
    for (const args of [
      ["init", "-q"],
      ["add", "-A"],
      ["commit", "-qm", "First"],
    ])
      git(root, ...args);
    return root;
  }
  const recipes = (dedup) => ({ recipes: { User: { dedup } } });

  const breaks = async (cwd) => {
    const { report, diagnostics } = await diffAgainst("HEAD", [], { cwd });
    expect(diagnostics).toEqual([]);
    expect([report.renamed, report.removed]).toEqual([[], []]);
    return report.changes.filter((row) => row.entry).map((row) => [row.type, row.backward.witness]);
  };

  it("reads a submodule at the commit that was recorded for it", async () => {
    const root = scratch({
      "schemas/user.json": holding({ $ref: "../vendor/name.json" }),
      "vendor/name.json": text(3),
    });
    for (const folder of [join(root, "vendor"), root]) {
      git(folder, "init", "-q");
      git(folder, "add", "--no-warn-embedded-repo", "-A");
      git(folder, "commit", "-qm", "First");
    }
    writeFiles(root, { "vendor/name.json": text(2) });
    git(join(root, "vendor"), "commit", "-qam", "Second");
    expect(await breaks(root)).toEqual([["User", { name: "aaa" }]]);
  });

  it("takes a workspace's package from the commit, and installed or built files from today", {
    tags: "long",
  }, async () => {
    const store = "node_modules/.pnpm/ids@1/node_modules/ids";
    const root = repository({
      ".gitignore": "node_modules\ndist\n",
      "schemas/user.json": holding({ $ref: "../node_modules/@app/common/name.json" }),
      "schemas/task.ts": `import type { Level } from "@app/common";
        import type { Owner } from "@app/built";
        import type { Id } from "ids";
        import type { Tag } from "tags";
        export interface Task { level: Level; owner?: Owner; id?: Id; tag?: Tag }`,
      "packages/common/name.json": text(3),
      "packages/common/package.json": { types: "index.ts" },
      "packages/common/index.ts": 'export type Level = "low" | "high";',
      "packages/built/package.json": { types: "dist/index.d.ts" },
      "packages/built/dist/index.d.ts": "export interface Owner { name: string }",
      [`${store}/index.d.ts`]: "export interface Id { value: string }",
      "node_modules/tags/index.d.ts": "export interface Tag { text: string }",
    });
    mkdirSync(join(root, "node_modules/@app"));
    const links = { "@app/common": "packages/common", "@app/built": "packages/built", ids: store };
    for (const [name, target] of Object.entries(links))
      symlinkSync(join(root, target), join(root, "node_modules", name), "junction");
    expect(await breaks(root)).toEqual([]);

    writeFiles(root, {
      "packages/common/name.json": text(2),
      "packages/common/index.ts": 'export type Level = "low" | "top";',
    });
    expect(await breaks(root)).toEqual([
      ["Task", { level: "high" }],
      ["User", { name: "aaa" }],
    ]);
    expect(readFileSync(join(root, store, "index.d.ts"), "utf8")).toContain("Id");
  });

  it("reads that commit's config and referenced files, from a subfolder, and touches nothing", async () => {
    const root = repository({
      "app/schemawright.config.json": recipes({ pick: ["name"] }),
      "app/schemas/user.json": holding({ $ref: "../../common/name.json" }),
      "common/name.json": text(3),
    });
    writeFiles(root, {
      "app/schemawright.config.json": recipes({ pick: ["name"], nfc: true }),
      "common/name.json": text(4),
    });
    const state = () => [
      readFileSync(join(root, ".git/index")),
      git(root, "--no-optional-locks", "status", "--short"),
    ];
    const before = state();
    const { report } = await diffAgainst("HEAD", [], { cwd: join(root, "app") });
    expect(state()).toEqual(before);
    expect(report.changes[0].forward.position.file).toBe("HEAD:../common/name.json");
    expect(report.recipes).toMatchObject([{ type: "User", recipe: "dedup", change: "changed" }]);
    expect(failuresOf(report, gate)).toEqual(["a changed recipe"]);
  });

  it("sees no change in a recipe that is spelled anew, or in inputs that moved", async () => {
    const user = holding({ $ref: "../../outside.json" });
    const config = recipes({ pick: ["name"] });
    const files = {
      "repo/schemas/user.json": user,
      "repo/schemawright.config.json": config,
      "outside.json": text(1),
    };
    const cwd = repository(files, "repo");
    rmSync(join(cwd, "schemas"), { recursive: true });
    writeFiles(cwd, {
      "contracts/user.json": user,
      "schemawright.config.json": {
        inputs: ["contracts"],
        ...recipes({ pick: ["/name"], prefix: "sha256:" }),
      },
    });
    const { report } = await diffAgainst("HEAD", [], { cwd });
    expect(Object.values(report).flat()).toEqual([]);
  });

  it("takes a commit without schemas as all additions", async () => {
    const root = repository({ "README.md": "Soon." });
    writeFiles(root, { "app/schemas/user.json": text(1) });
    const { report } = await diffAgainst("HEAD", [], { cwd: join(root, "app") });
    expect(report).toMatchObject({ changes: [], removed: [], added: [{ type: "User" }] });
  });

  it("names a bad ref and a missing repository", async () => {
    const files = { "schemas/user.json": text(1) };
    const messageIn = async (cwd) =>
      (await diffAgainst("nope", [], { cwd })).diagnostics[0].message;
    expect(await messageIn(repository(files))).toContain('"nope" is not a commit');
    expect(await messageIn(scratch(files))).toContain("not a git repository");
  });
});

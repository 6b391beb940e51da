import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { diffAgainst } from "../../../src/node/diff/run-diff.js";
import { runCli } from "../../support/cli.js";
import { gitIn } from "../../support/git.js";
import { scratch, writeFiles } from "../../support/project.js";

const text = (maxLength) => ({ type: "string", maxLength });
const holding = ($ref) => ({ type: "object", properties: { name: { $ref } } });
const git = (cwd, ...args) => gitIn(cwd)(...args);

function commit(folder) {
  git(folder, "init", "-q");
  git(folder, "add", "-A");
  git(folder, "commit", "-qm", "A version");
  return folder;
}
const repository = (files) => commit(scratch(files));
const remove = (root, path) => rmSync(join(root, path), { recursive: true });
const diff = (cwd, ...args) => runCli(cwd, ["diff", "--against", "HEAD", ...args]);

async function reportOf(cwd) {
  const { report, diagnostics } = await diffAgainst("HEAD", [], { cwd });
  expect(diagnostics).toEqual([]);
  return report;
}
const verdicts = async (cwd) =>
  (await reportOf(cwd)).changes.map((row) => `${row.type} ${row.backward.verdict}`);
const errors = async (cwd) =>
  (await diffAgainst("HEAD", [], { cwd })).diagnostics.map(({ message }) => message);

describe("reading a commit", () => {
  it("takes a few processes and no temporary file for 800 schemas", { tags: "long" }, () => {
    const files = Array.from({ length: 400 }, (_, index) => [
      [`schemas/${index}/a${index}.json`, holding(`../../common/b${index}.json`)],
      [`common/b${index}.json`, text(3)],
    ]);
    const cwd = repository(Object.fromEntries(files.flat()));
    remove(cwd, "common");
    for (const [[path]] of files.slice(1)) remove(cwd, path);
    writeFiles(cwd, { "schemas/0/a0.json": text(1) });
    const [trace, temporary] = [join(scratch(), "trace"), join(scratch(), "absent")];
    const env = {
      ...process.env,
      GIT_TRACE: trace,
      TMPDIR: temporary,
      NODE_DISABLE_COMPILE_CACHE: "1",
    };
    const { stdout } = runCli(cwd, ["diff", "--against", "HEAD", "--json"], { env });
    expect(JSON.parse(stdout).removed.filter(({ entry }) => entry)).toHaveLength(399);
    expect(readFileSync(trace, "utf8").match(/built-in: git/g).length).toBeLessThan(10);
    expect(readdirSync(join(temporary, ".."))).toEqual([]);
  });

  it("follows the commit's links, to files and folders, and survives a loop", async () => {
    const root = scratch({ "v1/a.json": text(3), "v2/a.json": text(2), "real/b.json": text(3) });
    mkdirSync(join(root, "schemas"));
    const links = { current: "../v1", "b.json": "../real/b.json", loop: "loop", "c.json": "gone" };
    for (const [name, to] of Object.entries(links)) symlinkSync(to, join(root, "schemas", name));
    expect(await verdicts(commit(root))).toEqual([]);
    rmSync(join(root, "schemas/current"));
    symlinkSync("../v2", join(root, "schemas/current"));
    writeFiles(root, { "real/b.json": text(2) });
    expect(await verdicts(root)).toEqual(["B breaking", "A breaking"]);
  });

  it("reads names with spaces, quotes and accents", async () => {
    const path = "schemas/é x/ it's.json";
    const root = repository({ [path]: text(3) });
    writeFiles(root, { [path]: text(2) });
    expect(await verdicts(root)).toEqual([expect.stringContaining("breaking")]);
  });

  it("ignores the case of names where the repository does", async () => {
    const root = repository({ "Schemas/a.json": text(3) });
    git(root, "config", "core.ignoreCase", "true");
    remove(root, "Schemas");
    writeFiles(root, { "schemas/a.json": text(2) });
    expect(await verdicts(root)).toEqual(["A breaking"]);
  });

  it("sees no change in the line ends that a checkout converts", { tags: "long" }, async () => {
    const root = repository({
      ".gitattributes": "* text eol=crlf\n",
      "schemas/a.yaml": "type: string\ndescription: |\n  One\n  Two\n",
      "schemas/b.ts": "/**\n * One\n * Two\n */\nexport type B = `x\ny`;\n",
    });
    remove(root, "schemas");
    git(root, "checkout", "schemas");
    expect(readFileSync(join(root, "schemas/b.ts"), "utf8")).toContain("\r\n");
    expect(await verdicts(root)).toEqual([]);
  });

  it("reads through a checkout filter, and stops if that fails", async () => {
    const root = scratch({
      ".gitattributes": "*.json filter=short\n",
      "schemas/a.json": text(3),
      "schemas/b.json": text(3),
    });
    git(root, "init", "-q");
    git(root, "config", "filter.short.clean", "sed s/maxLength/ML/");
    git(root, "config", "filter.short.smudge", "sed s/ML/maxLength/");
    git(root, "config", "filter.short.required", "true");
    commit(root);
    expect(git(root, "show", "HEAD:schemas/a.json")).toContain('"ML"');
    writeFiles(root, { "schemas/b.json": text(2) });
    expect(await verdicts(root)).toEqual(["B breaking"]);
    git(root, "config", "filter.short.smudge", "false");
    expect(await errors(root)).toEqual([expect.stringContaining("git cannot read the commit")]);
  });

  it.each([
    ["has a config of its own", { "schemawright.config.json": { select: ["A", "B"] } }],
    ["selects less", { "schemawright.config.json": { select: ["A"] } }],
    ["has no config", {}],
  ])("reports a selected type as added to a commit that %s", async (_, config) => {
    const root = repository({ "schemas/a.json": text(1), ...config });
    writeFiles(root, {
      "schemas/b.json": text(2),
      "schemawright.config.json": { select: ["A", "B"] },
    });
    expect(await reportOf(root)).toMatchObject({
      added: [{ type: "B" }],
      removed: [],
      changes: [],
    });
  });
});

describe("deleted schemas", () => {
  it.each([
    ["every file", {}, "schemas/a.json"],
    ["the folder", {}, "schemas"],
    ["all that is selected", { select: ["A"] }, "schemas"],
    ["one input of two", { inputs: ["schemas", "more"] }, "schemas"],
  ])("fail with exit code 1: %s", (_, config, path) => {
    const root = repository({
      "schemawright.config.json": config,
      "schemas/a.json": text(1),
      "more/b.json": text(2),
    });
    remove(root, path);
    const { status, stdout } = diff(root, "--json");
    expect([status, JSON.parse(stdout).removed]).toMatchObject([1, [{ type: "A", entry: true }]]);
  });

  it.each([[["shemas"]], [["schemas", "shemas"]]])(
    "are not a misspelt input, as in %j",
    (inputs) => {
      const { status, stderr } = diff(repository({ "schemas/a.json": text(1) }), ...inputs);
      expect([status, stderr]).toEqual([2, expect.stringContaining('"shemas" matches no')]);
    },
  );
});

describe("a submodule that cannot be read", () => {
  function withSubmodule(folder, files) {
    const root = scratch({ [`${folder}/name.json`]: text(3), ...files });
    commit(join(root, folder));
    return commit(root);
  }

  it.each([
    ["is the input", "schemas", {}],
    ["is among the inputs", "schemas/vendor", { "schemas/a.json": text(1) }],
    ["is referred to", "vendor", { "schemas/a.json": holding("../vendor/name.json") }],
  ])("is an error if it %s", { tags: "long" }, async (_, folder, files) => {
    const root = withSubmodule(folder, files);
    remove(root, `${folder}/.git`);
    expect(await errors(root)).toEqual([expect.stringContaining(`"${folder}" is not checked out`)]);
    // Like a shallow clone, this has a newer commit alone.
    writeFiles(root, { [`${folder}/name.json`]: text(2) });
    commit(join(root, folder));
    const { status, stderr } = diff(root);
    expect([status, stderr]).toEqual([2, expect.stringContaining(`"${folder}" lacks the commit`)]);
  });

  it.each([
    ["elsewhere", "vendor", ["schemas"]],
    ["excluded", "schemas/vendor", ["schemas", "!schemas/vendor/**"]],
  ])("does not matter if it is %s", async (_, folder, inputs) => {
    const root = withSubmodule(folder, {
      "schemas/a.json": text(1),
      "schemawright.config.json": { inputs },
    });
    remove(root, folder);
    expect(await verdicts(root)).toEqual([]);
  });
});

describe("files that no commit holds", () => {
  function generated(files, config = {}) {
    const root = scratch({
      ".gitignore": "node_modules\nignored\n",
      "schemawright.config.json": { emit: ["types"], ...config },
      ...files,
    });
    expect(runCli(root, ["gen"]).status).toBe(0);
    return commit(root);
  }
  const name = "node_modules/names/name.json";

  it.each([[{}], [{ select: ["User", "Other"] }]])(
    "make unknown what reaches a package that differs from the manifest, with %j",
    { tags: "long" },
    async (config) => {
      const root = generated(
        {
          "schemas/user.json": holding(`../${name}`),
          "schemas/other.json": text(1),
          [name]: text(3),
        },
        config,
      );
      expect(await verdicts(root)).toEqual([]);
      writeFiles(root, { [name]: text(2) });
      expect(await verdicts(root)).toEqual(["User unknown", "Name unknown"]);
      const { status, stdout } = diff(root, "--fail-on-unknown");
      expect(status).toBe(1);
      expect(stdout).toContain(`${name} is not what the commit's manifest records`);
      expect(stdout).toContain("Stored data: unknown. Old readers: unknown.");
    },
  );

  it("make unknown a TypeScript source whose imported types differ", { tags: "long" }, async () => {
    const root = generated({
      "schemas/task.ts": 'import type { Box } from "boxes"; export type Task = Box<string>;',
      "node_modules/boxes/index.d.ts": "export interface Box<T> { value?: T }",
    });
    expect(await verdicts(root)).toEqual([]);
    writeFiles(root, { "node_modules/boxes/index.d.ts": "export interface Box<T> { value: T }" });
    expect(await verdicts(root)).toEqual(["Task unknown"]);
  });

  it("are an error if a package has lost an input", { tags: "long" }, async () => {
    const root = generated(
      { [name]: text(3), "node_modules/names/b.json": text(1) },
      { inputs: ["node_modules/names"] },
    );
    expect(await verdicts(root)).toEqual([]);
    remove(root, name);
    expect(await errors(root)).toEqual([expect.stringContaining(`manifest lists ${name}`)]);
  });

  it("are an error if git ignores the inputs", { tags: "long" }, async () => {
    const root = generated({ "ignored/a.json": text(3) }, { inputs: ["ignored"] });
    expect(await errors(root)).toEqual([expect.stringContaining("manifest lists ignored/a.json")]);
  });
});

describe("with `select` in the config", () => {
  const selecting = (select) =>
    repository({
      "schemawright.config.json": { select },
      "schemas/a.json": text(3),
      "schemas/b.json": text(3),
    });

  it("compares one named file, and reports a deleted type as removed", {
    tags: "long",
  }, async () => {
    const cwd = selecting(["A", "B"]);
    expect(diff(cwd, "schemas/a.json").status).toBe(0);
    expect(runCli(cwd, ["gen", "schemas/a.json"]).status).toBe(0);
    remove(cwd, "schemas/b.json");
    expect((await reportOf(cwd)).removed).toHaveLength(1);
  });

  it("refuses a selection that finds nothing on either side", async () => {
    expect(await errors(selecting(["C"]))).toEqual(['The selection "C" matches nothing.']);
  });
});

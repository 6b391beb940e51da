import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { diffPaths } from "../../../src/node/diff/run-diff.js";
import { failuresOf } from "../../../src/tools/diff/report.js";
import { runCli } from "../../support/cli.js";
import {
  exchanging,
  integer,
  json,
  object,
  openApi,
  query,
  ref,
  text,
} from "../../support/openapi.js";
import { scratch } from "../../support/project.js";
import { repoRoot } from "../../support/shared.js";

const short = { ...text, maxLength: 2 };
const post = (operation, schemas) =>
  openApi({ "/boats": { post: { operationId: "add", ...operation } } }, schemas);
const sending = (schema, more) => post({ requestBody: { ...json(schema), ...more } });
const giving = (responses) => post({ responses });
const taking = (...parameters) => post({ parameters });
const hook = (operation) => openApi({}, {}, { webhooks: { sunk: { post: operation } } });
const header = (name) => ({ name, in: "header", required: true, schema: text });
const byPath = (name) =>
  openApi({ [`/boats/{${name}}`]: { get: { parameters: [{ name, in: "path", schema: text }] } } });
const required = { required: true };

async function compare(old, next) {
  const cwd = scratch({ "old.json": old, "new.json": next });
  const { report, diagnostics } = await diffPaths("old.json", "new.json", { cwd });
  expect(diagnostics).toEqual([]);
  const failures = (direction) =>
    failuresOf(report, { direction, failOnUnknown: true, failOnRename: false });
  return { ...report, backward: failures("backward"), forward: failures("forward") };
}

describe("clients", () => {
  it.each([
    ["a narrower body", sending(text), sending(short), "aaa"],
    ["a wider response", giving({ 200: json(short) }), giving({ 200: json(text) }), "aaa"],
    ["a first parameter that is required", taking(), taking(query("n", text, required)), {}],
    [
      "a parameter that becomes required",
      taking(query("n", text)),
      taking(query("n", text, required)),
      {},
    ],
    ["a narrower parameter", taking(query("n", text)), taking(query("n", short)), { n: "aaa" }],
    [
      "a status that leaves the default",
      giving({ default: json(short) }),
      giving({ 404: json(text), default: json(short) }),
      "aaa",
    ],
    [
      "a status that joins a wider range",
      giving({ 200: json(short) }),
      giving({ "2XX": json(text) }),
      "aaa",
    ],
    [
      "a wider webhook",
      hook({ requestBody: json(short) }),
      hook({ requestBody: json(text) }),
      "aaa",
    ],
    [
      "a narrower answer to a webhook",
      hook({ responses: { 200: json(text) } }),
      hook({ responses: { 200: json(short) } }),
      "aaa",
    ],
  ])("are broken by %s", async (_, old, next, witness) => {
    const { changes, backward } = await compare(old, next);
    expect(backward).toEqual(["a break of clients"]);
    expect(
      changes.map((row) => row[row.client === "sends" ? "backward" : "forward"].witness),
    ).toEqual([witness]);
  });

  it.each([
    ["removed", sending(text), openApi({})],
    ["removed", hook({}), openApi({})],
    ["body-required", sending(text), sending(text, required)],
    ["body-required", post({}), sending(text, required)],
    ["body-removed", sending(text), post({ requestBody: { content: { "text/xml": {} } } })],
    [
      "body-optional",
      hook({ requestBody: { ...json(text), ...required } }),
      hook({ requestBody: json(text) }),
    ],
    ["response-removed", giving({ 200: {} }), giving({ 201: {} })],
    ["response-removed", giving({ 200: json(text) }), giving({ 200: {} })],
  ])("are broken by a change that lies in no schema: %s (%#)", async (change, old, next) => {
    const { operations, backward } = await compare(old, next);
    expect(backward).toEqual(["a break of clients"]);
    expect(operations).toMatchObject([{ change, witness: { method: "post" } }]);
  });

  it.each([
    ["a wider body", sending(short), sending(text), true],
    ["a narrower response", giving({ 200: json(text) }), giving({ 200: json(short) }), true],
    [
      "a narrower webhook",
      hook({ requestBody: json(text) }),
      hook({ requestBody: json(short) }),
      true,
    ],
    ["a required parameter that goes", taking(query("n", text, required)), taking(), true],
    ["a first optional parameter", taking(), taking(query("n", text)), false],
    [
      "a further optional parameter",
      taking(query("m", text)),
      taking(query("m", text), query("n", text)),
      false,
    ],
    ["an optional parameter that goes", taking(query("n", text)), taking(), false],
    ["a new optional body", post({}), sending(text), false],
    ["an error that goes", giving({ 200: {}, 404: json(text) }), giving({ 200: {} }), false],
    ["a renamed path parameter", byPath("id"), byPath("boat"), false],
    ["a header in another case", taking(header("X-A")), taking(header("x-a")), false],
    ["a new id", sending(text), post({ operationId: "create", requestBody: json(text) }), false],
    [
      "a schema that becomes a component",
      sending(short),
      post({ requestBody: json(ref("Name")) }, { Name: short }),
      false,
    ],
  ])("are safe from %s", async (_, old, next, breaksOldServers) => {
    const { backward, forward } = await compare(old, next);
    expect([backward, forward]).toEqual([[], breaksOldServers ? ["a break of old servers"] : []]);
  });
});

describe("a component", () => {
  const received = (Name) => post({ responses: { 200: json({ items: ref("Name") }) } }, { Name });

  it("counts only in the direction in which operations use it", async () => {
    expect((await compare(received(text), received(short))).backward).toEqual([]);
    expect((await compare(received(short), received(text))).backward).toEqual([
      "a break of clients",
    ]);
  });

  it("is judged as stored data if no operation used it", async () => {
    const unused = (Name) => openApi({}, { Name });
    expect((await compare(unused(text), unused(short))).backward).toEqual(["a backward break"]);
    expect((await compare(unused(text), received(short))).backward).toEqual(["a backward break"]);
  });

  it("may gain a required readOnly property", async () => {
    const boat = (more) =>
      openApi(exchanging(ref("Boat")), { Boat: object({ name: text, ...more }) });
    expect((await compare(boat(), boat({ id: { readOnly: true } }))).backward).toEqual([]);
  });
});

describe("the command", () => {
  const run = (name, ...flags) =>
    runCli(join(repoRoot, "test/tools/diff/cases", name), [
      "diff",
      "old.json",
      "new.json",
      ...flags,
    ]);

  it("tells of an inline body that turns from an array into an object", { tags: "long" }, () => {
    const { status, stdout } = run("inline-path-schema");
    expect(status).toBe(1);
    expect(stdout).toMatchInlineSnapshot(`
      "Breaks clients
      A client of the old document may send what is now refused, or receive what it refuses.

        PostBoatsBody: expected object, found an array
          Keyword  new.json:14:17  "type": "object",
          Witness  []

      Breaks old servers
      A client of the new document may fail against a server that still follows the old one.

        PostBoatsBody: expected array, found an object
          Keyword  old.json:14:17  "type": "array",
          Witness  {"names":[]}

      Clients: 1 breaking change. Old servers: 1 breaking change. Failed on a break of clients.
      "
    `);
  });

  it("sees a changed mapping only under intent", { tags: "long" }, () => {
    expect(run("discriminator-mapping").status).toBe(0);
    const { status, stdout } = run("discriminator-mapping", "--openapi=intent", "--json");
    expect([status, JSON.parse(stdout).changes[0].backward.witness.kind]).toEqual([1, "kiln"]);
  });

  const old = openApi({
    ...sending(text).paths,
    "/oars": { get: { responses: { 200: json(integer) } } },
  });
  const cwd = scratch({ "old.json": old, "new.json": sending(short) });
  const diff = (...flags) => runCli(cwd, ["diff", "old.json", "new.json", ...flags]);

  it("gives each part's operation and direction in JSON", { tags: "long" }, () => {
    expect(JSON.parse(diff("--json").stdout)).toMatchObject({
      changes: [{ type: "AddBody", operation: "add", client: "sends" }],
      operations: [{ operation: "get /oars", change: "removed", witness: { path: "/oars" } }],
    });
  });

  it("has a table of parts in Markdown", { tags: "long" }, () => {
    const { stdout } = diff("--markdown");
    expect(stdout).toContain("| `AddBody` | **breaking** | compatible |");
    expect(stdout).toContain("`get /oars` is gone");
  });

  it("compares only the selected operations", { tags: "long" }, () => {
    const report = JSON.parse(diff("--json", "--select=operation:add").stdout);
    expect(report.changes).toMatchObject([{ type: "AddBody" }]);
    expect(report).not.toHaveProperty("operations");
  });
});

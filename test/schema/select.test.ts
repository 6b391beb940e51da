import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { generate } from "../../src/index.js";
import { runCli } from "../support/cli.js";
import { ref } from "../support/openapi.js";
import { scratch } from "../support/project.js";
import { loadGenerated } from "../support/run-generated.js";
import { typeErrors } from "../support/typecheck.js";

const object = (properties) => ({ type: "object", properties });
const api = (changes = {}) => ({
  openapi: "3.0.3",
  components: {
    schemas: {
      label: object({ name: { type: "string" }, colour: ref("colour") }),
      colour: { type: "string", pattern: "^[0-9a-f]{6}$" },
      "webhook-push": object({ labels: { type: "array", items: ref("label") } }),
      "webhook-star": object({ at: { type: "string", format: "date-time" } }),
      Label: { type: "integer" },
      user: object({ address: object({ city: { type: "string" } }) }),
      ...changes,
    },
  },
});
const files = (changes, more = {}) =>
  Object.fromEntries(
    Object.entries({
      "schemas/api.json": api(changes),
      "schemas/order.json": object({
        label: { $ref: "api.json#/components/schemas/webhook-star" },
      }),
      ...more,
    }).map(([path, value]) => [path, typeof value === "string" ? value : JSON.stringify(value)]),
  );
const run = (select, sources = files(), options = {}) => generate({ sources, select, ...options });
const typesOf = ({ manifest }) =>
  manifest.schemas.flatMap(({ types }) =>
    types.map(({ name, entry }) => (entry ? `${name}!` : name)),
  );
const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "error");

describe("select", () => {
  it.each([
    [["WebhookStar"], ["WebhookStar!"]],
    [["Order"], ["WebhookStar", "Order!"]],
    [
      ["Webhook*r", "Colour"],
      ["Colour!", "WebhookStar!"],
    ],
    [["schemas/order.json"], ["WebhookStar", "Order!"]],
    [["./schemas/api.json#/components/schemas/colour"], ["Colour!"]],
    [["*.json#/components/schemas/*-star"], ["WebhookStar!"]],
    [
      ["schemas/api.json#/components/schemas/user/properties/address"],
      ["ComponentsSchemasUserAddress!"],
    ],
  ])("%j makes entries of what matches, and types of what that reaches", async (select, types) => {
    expect(typesOf(await run(select))).toEqual(types);
  });

  it("gives the names and paths of a full run, though the rival for a name is left out", async () => {
    const [all, some] = [await run(undefined), await run(["WebhookPush"])];
    const places = ({ manifest }) =>
      manifest.schemas.flatMap(({ module, types }) =>
        types.map(({ name, pointer }) => [module, name, pointer]),
      );
    expect(typesOf(some)).toEqual(["ComponentsSchemasLabel", "Colour", "WebhookPush!"]);
    expect(places(all)).toEqual(expect.arrayContaining(places(some)));
  });

  it("writes only a type and a guard for what is reached, and all of it works", {
    tags: "long",
  }, async () => {
    const result = await run(["WebhookPush"], files(), {
      targets: ["docs", "json-schema", "declarations", "python", "rust", "go"],
    });
    const exported = loadGenerated(result.files)("api");
    expect(Object.keys(exported).filter((name) => /^[a-z].*Colour$/.test(name))).toEqual([
      "isColour",
    ]);
    expect(exported.validateWebhookPush({ labels: [{ colour: "red" }] }).issues[0].path).toBe(
      "/labels/0/colour",
    );
    expect(
      [...result.files].filter(
        ([path, text]) => /\/order|^order|star/.test(path) || /WebhookStar|city/.test(text),
      ),
    ).toEqual([]);
    expect(typeErrors(result.files)).toEqual([]);
  });

  const faults = {
    dangling: { $ref: "nowhere.json" },
    malformed: { minimum: "1" },
    misspelt: { requried: ["a"] },
    loop: ref("loop"),
    pattern: { pattern: "(" },
  };
  const neighbours = { "schemas/broken.json": "{ nope", "schemas/data.json": { colour: "red" } };

  it("is not troubled by a fault in anything else", async () => {
    const sources = files(faults, neighbours);
    expect(errorsOf(await run(undefined, sources)).length).toBeGreaterThanOrEqual(5);
    expect((await run(["WebhookStar"], sources, { strict: true })).diagnostics).toEqual([]);
  });

  it.each([
    ["Dangling", "unresolved-ref"],
    ["Malformed", "malformed-keyword"],
    ["Misspelt", "misspelt-keyword"],
    ["Loop", "reference-loop"],
    ["Pattern", "invalid-pattern"],
    ["NeedsBroken", "syntax"],
    ["NeedsTwin", "duplicate-id"],
  ])("reports the fault of %s when that is reached", async (name, code) => {
    const more = {
      ...neighbours,
      "schemas/needs-broken.json": { $ref: "broken.json" },
      "schemas/needs-twin.json": { $ref: "urn:twin" },
      "schemas/one.json": { $id: "urn:twin", type: "string" },
      "schemas/two.json": { $id: "urn:twin", type: "null" },
    };
    const { diagnostics } = await run([name], files(faults, more));
    const findings = diagnostics.filter(({ severity }) => severity !== "note");
    expect(findings.map((each) => each.code)).toEqual([code]);
  });

  it("keeps every byte, the manifest's hashes too, when something else is edited", async () => {
    const select = ["WebhookStar"];
    const before = await run(select);
    expect((await run(select, files({ user: { type: "null" }, added: {} }))).files).toEqual(
      before.files,
    );
    const edited = await run(
      select,
      files({ "webhook-star": { ...api().components.schemas["webhook-star"], "x-a": 1 } }),
    );
    expect(edited.manifest.schemas[0].sha256).not.toBe(before.manifest.schemas[0].sha256);

    const holder = (unused) => ({
      "schemas/a.json": JSON.stringify({ type: "string", $defs: { unused } }),
    });
    expect((await run(["A"], holder({ type: "null" }))).files).toEqual(
      (await run(["A"], holder(true))).files,
    );
  });

  it.each([
    ["WebhookPsh", 'Did you mean "WebhookPush"?'],
    ["webhook-push", 'Did you mean "WebhookPush"?'],
    ["webhook-*", 'Did you mean "WebhookPush"?'],
    ["schemas/apj.json", 'Did you mean "schemas/api.json"?'],
    ["schemas/api.json#/components/schemas/lable", 'Did you mean "#/components/schemas/label"?'],
    ["operation:issues/create", "with operations"],
    ["Zzz*", "such as"],
  ])("refuses %s, which matches nothing, with a suggestion", async (item, help) => {
    const result = await run(["Order", item]);
    expect(errorsOf(result)).toMatchObject([
      { message: expect.stringContaining(item), help: expect.stringContaining(help) },
    ]);
    expect(result.files.size).toBe(0);
  });

  it("names a file that could not be read when the type may be in it", async () => {
    const { diagnostics } = await run(["Broken"], files({}, neighbours));
    expect(diagnostics.map(({ code }) => code).sort()).toEqual(["syntax", "unmatched-selection"]);
  });

  it("lets the config speak of types that are left out, but not of ones that do not exist", async () => {
    const names = { "schemas/order.json": "Purchase" };
    expect(
      (await run(["Colour"], files(), { names, recipes: { Purchase: { all: {} } } })).diagnostics,
    ).toEqual([]);
    expect(
      errorsOf(await run(["Colour"], files(), { recipes: { Purchase: { all: {} } } })),
    ).toHaveLength(1);
  });

  it("is a repeatable flag, which replaces the config's key", { tags: "long" }, () => {
    const cwd = scratch({ ...files(), "schemawright.config.json": { select: ["Order"] } });
    expect(runCli(cwd, ["gen", "--select", "Colour", "--select", "User"]).status).toBe(0);
    const manifest = JSON.parse(readFileSync(join(cwd, "generated/manifest.json"), "utf8"));
    expect(typesOf({ manifest })).toEqual(["Colour!", "User!"]);
  });
});

describe("a file that cannot be read", () => {
  const sources = { "schemas/a.json": '{ "type": ', "schemas/b.json": '{ "type": "string" }' };
  const filesBlamed = async (select, more) =>
    (await run(select, { ...sources, ...more })).diagnostics.map(({ file }) => file);

  it.each(["schemas/*.json", "*", "B*"])("is an error if %s might match in it", async (item) => {
    expect(await filesBlamed([item])).toEqual(["schemas/a.json"]);
  });

  it("is none if no item can", async () => {
    expect(await filesBlamed(["B", "schemas/b*"])).toEqual([]);
  });

  it("is named when a reference leads nowhere", async () => {
    const more = { "schemas/b.json": '{ "$ref": "urn:example:a" }' };
    expect(await filesBlamed(["B"], more)).toContain("schemas/a.json");
  });
});

it("the manifest's hash of a selection covers the dialect", async () => {
  const definitions = { A: { $ref: "#/definitions/B", minLength: 3 }, B: { type: "string" } };
  const hashIn = async ($schema) =>
    (await run(["A"], { "schemas/a.json": JSON.stringify({ $schema, definitions }) })).manifest
      .schemas[0].sha256;
  expect(await hashIn("http://json-schema.org/draft-07/schema#")).not.toBe(
    await hashIn("https://json-schema.org/draft/2020-12/schema"),
  );
});

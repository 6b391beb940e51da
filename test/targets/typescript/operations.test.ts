import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { disagreements, writtenCases } from "../../support/fixture-checks.js";
import {
  exchanging,
  generateApi,
  integer,
  json,
  object,
  openApi,
  query,
  ref,
  text,
} from "../../support/openapi.js";
import { scratch } from "../../support/project.js";
import { below, typeErrors } from "../../support/typecheck.js";

const parameters = [{ name: "id", in: "path", schema: integer }];
const document = openApi(
  {
    "/boats/{id}": {
      parameters,
      get: {
        operationId: "boats/get",
        summary: "One | boat */",
        parameters: [query("full", { type: "boolean" })],
        responses: { 200: json(ref("Boat")), 404: json({ $ref: "fault.json" }) },
      },
      put: {
        operationId: "putBoat",
        deprecated: true,
        requestBody: { required: true, ...json(ref("PutBoatBody")) },
        responses: { 204: {}, default: { content: { "text/html": {} } } },
      },
    },
  },
  {
    Boat: object({ name: text, oars: { ...integer, default: 2 } }),
    PutBoatBody: object({ name: text }),
  },
  { webhooks: { sunk: { post: { operationId: "sunk", requestBody: json(ref("Boat")) } } } },
);
const files = { "schemas/fault.json": object({ why: text }) };
const emit = ["builders", "digests", "fixtures"];

const wrapper = `
import { type BoatsGetResponse200Init, buildBoatsGetResponse200, isBoatsGetResponse404, type Operations } from "./index.js";
import { sampleSunkBody } from "./fixtures/api.js";

type Request<Id extends keyof Operations> = Omit<Operations[Id], "method" | "path" | "responses">;
declare function call<Id extends keyof Operations>(id: Id, request: Request<Id>): Operations[Id]["responses"];

const init: BoatsGetResponse200Init = { name: sampleSunkBody().name };
export const oars: number = buildBoatsGetResponse200(init).oars;
export const why = (data: unknown): string => (isBoatsGetResponse404(data) ? data.why : "");
export const name: string = call("boats/get", { params: { id: 1 } })[200].name;
export const nothing: undefined = call("putBoat", { params: { id: 1 }, body: { name } })[204];
export const route: [Operations["putBoat"]["method"], Operations["sunk"]["webhook"]] = ["put", "sunk"];
// @ts-expect-error
call("putBoat", { params: { id: 1 } });
// @ts-expect-error
call("boats/get", { params: { id: 1 }, query: { full: 1 } });
`;

describe("a part that is another entry", () => {
  it("has that entry's functions and fixtures, in its module or another", async () => {
    const result = await generateApi(document, { files, emit });
    const { api, load, findings } = result;
    expect(findings).toEqual([]);
    for (const verb of [
      "is",
      "validate",
      "assert",
      "parse",
      "build",
      "canonical",
      "sha256",
      "digest",
    ]) {
      expect(api[`${verb}BoatsGetResponse200`], verb).toBeTypeOf("function");
      expect(api[`${verb}BoatsGetResponse200`]).toBe(api[`${verb}Boat`]);
      expect(api[`${verb}BoatsGetResponse404`]).toBe(load("fault")[`${verb}Fault`]);
    }
    expect(api.isPutBoatParams).toBeTypeOf("function");
    expect(api.isPutBoatParams).toBe(api.isBoatsGetParams);
    expect(api.SunkBodyStandardSchema["~standard"].validate({}).issues).toHaveLength(2);
    expect(api.isBoat(load("fixtures/api").sampleSunkBody())).toBe(true);
    const entries = writtenCases(result);
    expect(entries.map(({ name }) => name)).toContain("SunkBody");
    expect(entries.flatMap((entry) => disagreements(result, entry))).toEqual([]);
  });

  it("is that entry if it wanted the same name", async () => {
    const { names, operations } = await generateApi(document, { files });
    expect(operations[1].body).toBe("PutBoatBody");
    expect(names.filter((name) => name.startsWith("PutBoatBody"))).toEqual(["PutBoatBody"]);
  });

  it("runs in plain Node from JavaScript output", async () => {
    const output = await generateApi(document, { files, emit, language: "js" });
    const script = `import { buildSunkBody, isBoatsGetResponse404 } from "./index.js";
      console.log(buildSunkBody({ name: "a" }).oars, isBoatsGetResponse404({}));`;
    const cwd = scratch(
      new Map([...output.files, ["package.json", { type: "module" }], ["run.js", script]]),
    );
    expect(spawnSync(process.execPath, ["run.js"], { cwd, encoding: "utf8" }).stdout).toBe(
      "2 false\n",
    );
  });
});

describe("the Operations type", () => {
  it("types a fetch wrapper, and compiles with the aliases in both languages and with fewer outputs", async () => {
    const variants = [
      [{ emit }, { "use.ts": wrapper }],
      [{ emit, language: "js" }, { "use.ts": wrapper }],
      [{ emit: ["types"] }],
      [{ emit: ["is"] }],
      [{ emit: ["samples"], select: ["operation:sunk"] }],
    ];
    const all = [];
    for (const [index, [options, extra]] of variants.entries()) {
      const output = await generateApi(document, { files, ...options });
      all.push(...below(`variant-${index}`, output.files, extra));
    }
    expect(typeErrors(new Map(all))).toEqual([]);
  });

  it("gives way to a component of its name, and stays out of the index if two documents have one", async () => {
    const named = await generateApi(openApi(exchanging(integer), { Operations: text }), {
      strict: true,
    });
    expect(named.files.get("api.ts")).toContain("export type Operations = string;");
    const other = { "schemas/other.json": openApi({ "/oars": { get: {} } }) };
    const two = await generateApi(openApi(exchanging(integer)), { files: other, strict: true });
    expect(two.files.get("other.ts")).toContain("export interface Operations ");
    expect(two.files.get("index.ts")).not.toContain("Operations");
  });
});

it("the docs list each operation, with links to the sections of its parts", async () => {
  const output = await generateApi(document, { files, targets: ["docs"] });
  const rows = output.files.get("docs/api.md").split("## Operations\n\n")[1].split("\n\n")[0];
  expect(rows.split("\n").slice(2)).toMatchInlineSnapshot(`
    [
      "| \`boats/get\` | \`GET /boats/{id}\` | params: [BoatsGetParams](#boatsgetparams), query: [BoatsGetQuery](#boatsgetquery) | 200: [BoatsGetResponse200](#boat), 404: [BoatsGetResponse404](fault.md#fault-1) | One \\| boat \\*/ |",
      "| \`putBoat\` | \`PUT /boats/{id}\` | params: [PutBoatParams](#boatsgetparams), body: [PutBoatBody](#putboatbody) | 204, default | **Deprecated.**  |",
      "| \`sunk\` | Webhook \`sunk\` | body: [SunkBody](#boat) |  |  |",
    ]
  `);
});

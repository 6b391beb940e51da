import { describe, expect, it } from "vitest";
import {
  exchanging,
  generateApi,
  integer,
  json,
  misjudged,
  object,
  openApi,
  query,
  ref,
  swagger,
  text,
} from "../../support/openapi.js";
import { typeErrors } from "../../support/typecheck.js";

const posting = (operation, schemas, more) =>
  openApi({ "/boats": { post: { operationId: "add", ...operation } } }, schemas, more);

describe("an operation", () => {
  it("has an entry for each part with a schema, which the manifest lists", async () => {
    const { api, operations, findings } = await generateApi(
      openApi({
        "/docks/{dock}/boats": {
          parameters: [{ name: "dock", in: "path", schema: integer }],
          post: {
            operationId: "boats/create",
            parameters: [
              query("dry", { type: "boolean" }),
              { name: "X-Trace", in: "header", required: true, schema: text },
              { name: "Accept", in: "header", required: true, schema: text },
              { name: "visit", in: "cookie", schema: text },
            ],
            requestBody: json(object({ name: text })),
            responses: {
              201: json(integer),
              204: {},
              "4XX": json(text),
              default: json({}),
              "x-a": 1,
            },
          },
        },
      }),
    );
    expect(findings).toEqual([]);
    expect(operations).toEqual([
      {
        id: "boats/create",
        method: "post",
        path: "/docks/{dock}/boats",
        params: "BoatsCreateParams",
        query: "BoatsCreateQuery",
        headers: "BoatsCreateHeaders",
        cookies: "BoatsCreateCookies",
        body: "BoatsCreateBody",
        responses: {
          201: "BoatsCreateResponse201",
          "4XX": "BoatsCreateResponse4XX",
          default: "BoatsCreateResponseDefault",
        },
      },
    ]);
    expect(misjudged(api.isBoatsCreateParams, [{ dock: 1 }], [{}, { dock: "1" }])).toEqual([]);
    expect(misjudged(api.isBoatsCreateQuery, [{}, { other: 1 }], [{ dry: 1 }])).toEqual([]);
    expect(misjudged(api.isBoatsCreateHeaders, [{ "X-Trace": "a" }], [{}])).toEqual([]);
    expect(misjudged(api.isBoatsCreateBody, [{ name: "a" }], [{}])).toEqual([]);
    expect(misjudged(api.isBoatsCreateResponse201, [1], ["1"])).toEqual([]);
  });

  it("is named after its method and path if it has no id of its own", async () => {
    const responses = { 200: json(text) };
    const { operations, findings } = await generateApi(
      openApi({
        "/boats/{id}": { get: { responses }, put: { operationId: "2nd", responses } },
        "/oars": { get: { operationId: "2nd", responses } },
      }),
    );
    expect(operations.map(({ id, responses }) => [id, responses[200]])).toEqual([
      ["get /boats/{id}", "GetBoatsIdResponse200"],
      ["2nd", "Def2ndResponse200"],
      ["get /oars", "GetOarsResponse200"],
    ]);
    expect(findings).toEqual(["note duplicate-id"]);
  });

  it("may be a webhook, a query or of any other method, and keeps an id to itself", async () => {
    const post = { requestBody: json(text) };
    const { operations, files } = await generateApi(
      openApi(
        { "/boats": { query: post, additionalOperations: { COPY: post } }, "x-a": { post } },
        {},
        { openapi: "3.2.0", webhooks: { sunk: { post } }, "x-webhooks": { sunk: { post } } },
      ),
    );
    expect(operations.map(({ id, method, path, webhook }) => [id, method, path, webhook])).toEqual([
      ["query /boats", "query", "/boats", undefined],
      ["copy /boats", "copy", "/boats", undefined],
      ["post sunk", "post", undefined, "sunk"],
      ["post sunk 2", "post", undefined, "sunk"],
    ]);
    expect(typeErrors(files)).toEqual([]);
  });

  it("gives way to a component that has the name of one of its parts", async () => {
    const { api, operations, findings } = await generateApi(
      posting({ requestBody: json(integer) }, { AddBody: text }),
    );
    expect([api.isAddBody("a"), api[`is${operations[0].body}`](1)]).toEqual([true, true]);
    expect(findings).toEqual(["note name-clash"]);
  });

  it("is listed even if it is empty or oddly written", async () => {
    const odd = { operationId: 7, tags: "a", parameters: null, responses: { 200: null } };
    const { operations } = await generateApi(openApi({ "/a": null, "/b": { get: {}, put: odd } }));
    expect(operations.map(({ id }) => id)).toEqual(["get /b", "put /b"]);
  });
});

describe("parameters", () => {
  it("of an operation override its path's, and a header's case does not count", async () => {
    const header = (name, schema) => ({ name, in: "header", required: true, schema });
    const get = { operationId: "list", parameters: [query("n", integer), header("x-a", integer)] };
    const parameters = [query("n", text, { required: true }), header("X-A", text)];
    const { api } = await generateApi(openApi({ "/boats": { parameters, get } }));
    expect(misjudged(api.isListQuery, [{}, { n: 1 }], [{ n: "1" }])).toEqual([]);
    expect(misjudged(api.isListHeaders, [{ "x-a": 1 }], [{ "X-A": "a" }])).toEqual([]);
  });

  it("may have content in place of a schema, neither, or a name that objects inherit", async () => {
    const parameters = [
      { name: "filter", in: "query", ...json(object({ a: integer })) },
      { name: "free", in: "query", examples: { one: { value: 1 } } },
      query("__proto__", integer),
      query("$ref", integer),
      query("none", false),
    ];
    const { api } = await generateApi(posting({ parameters }), { openapi: "intent" });
    const invalid = [{ filter: {} }, JSON.parse('{"__proto__":"a"}'), { $ref: "a" }, { none: 1 }];
    expect(misjudged(api.isAddQuery, [{ filter: { a: 1 }, free: [] }], invalid)).toEqual([]);
  });

  it("may be one schema for the whole query string", async () => {
    const content = { "application/x-www-form-urlencoded": { schema: object({ a: text }) } };
    const { api } = await generateApi(
      posting({ parameters: [{ name: "all", in: "querystring", content }] }),
    );
    expect(misjudged(api.isAddQuery, [{ a: "a" }], [{ all: { a: "a" } }])).toEqual([]);
  });
});

describe("media types", () => {
  it.each([
    ["application/json; charset=utf-8", "application/vnd.boat+json"],
    ["application/problem+json", "multipart/form-data"],
    ["*/*", "text/plain"],
    ["application/x-www-form-urlencoded", "application/xml"],
  ])("%s is read before %s, which gets a note", async (first, second) => {
    const content = { [second]: { schema: text }, [first]: { schema: integer } };
    const { api, findings } = await generateApi(posting({ requestBody: { content } }));
    expect(misjudged(api.isAddBody, [1], ["a"])).toEqual([]);
    expect(findings).toEqual(["note part-left-out"]);
  });

  it("that are left out get a type from the entry that the note suggests", async () => {
    const document = posting({ responses: { 200: { content: { "text/csv": { schema: text } } } } });
    const { diagnostics, operations } = await generateApi(document);
    expect(operations[0].responses).toEqual({});
    const [, place] = /as in "(.*)"/.exec(diagnostics[0].help);
    const { api } = await generateApi(document, { entries: [place], names: { [place]: "Csv" } });
    expect(misjudged(api.isCsv, ["a"], [1])).toEqual([]);
  });
});

describe("a reusable response", () => {
  const shared = (name) => ({ $ref: `#/components/responses/${name}` });

  it("is one type, named after the place where it is written", async () => {
    const responses = { NotFound: json(object({ why: text })), Gone: shared("NotFound") };
    const { api } = await generateApi(
      posting(
        { responses: { 404: shared("NotFound"), 410: shared("Gone") } },
        {},
        { components: { responses } },
      ),
    );
    expect(misjudged(api.isNotFoundResponse, [{ why: "a" }], [{}])).toEqual([]);
    expect(api.isAddResponse404).toBe(api.isNotFoundResponse);
    expect(api.isAddResponse410).toBe(api.isNotFoundResponse);
  });

  it("does not lend its direction to a body with the same content", async () => {
    const responses = { Boat: json(object({ id: { ...integer, readOnly: true } })) };
    const operation = { requestBody: shared("Boat"), responses: { 200: shared("Boat") } };
    const { api } = await generateApi(posting(operation, {}, { components: { responses } }));
    expect([api.isAddBody({}), api.isAddResponse200({})]).toEqual([true, false]);
  });
});

describe("Swagger 2", () => {
  it("has keywords among a parameter's fields, and its body among the parameters", async () => {
    const n = { name: "n", in: "query", type: "number", minimum: 0, exclusiveMinimum: true };
    const ids = {
      name: "ids",
      in: "query",
      type: "array",
      items: integer,
      collectionFormat: "csv",
    };
    const boat = { $ref: "#/definitions/Boat" };
    const parameters = [{ $ref: "#/parameters/n" }, ids, { name: "b", in: "body", schema: boat }];
    const responses = { 200: { schema: boat }, 404: { $ref: "#/responses/Gone" } };
    const { api, findings } = await generateApi(
      swagger(
        { "/boats": { post: { operationId: "add", parameters, responses } } },
        {
          parameters: { n: { ...n, required: true } },
          responses: { Gone: { schema: text } },
          definitions: { Boat: object({ name: text }) },
        },
      ),
    );
    expect(findings).toEqual([]);
    const invalid = [{}, { n: 0 }, { n: 1, ids: ["a"] }];
    expect(misjudged(api.isAddQuery, [{ n: 1, ids: [1] }], invalid)).toEqual([]);
    expect([api.isBoat({ name: "a" }), api.isGoneResponse("a")]).toEqual([true, true]);
    expect([api.isAddBody, api.isAddResponse200]).toEqual([api.isBoat, api.isBoat]);
    expect(api.isAddResponse404).toBe(api.isGoneResponse);
  });

  it("makes a body of form fields, and no type of a file or of what is not JSON", async () => {
    const parameters = [
      { name: "photo", in: "formData", type: "file", required: true },
      { name: "size", in: "formData", type: "integer", "x-nullable": true },
    ];
    const post = {
      operationId: "add",
      parameters,
      responses: { 200: { schema: { type: "file" } } },
    };
    const get = { produces: ["text/html"], responses: { 200: { schema: text } } };
    const { api, operations } = await generateApi(swagger({ "/boats": { post, get } }), {
      openapi: "intent",
    });
    const invalid = [{}, { photo: "", size: "1" }];
    expect(misjudged(api.isAddBody, [{ photo: "", size: null }], invalid)).toEqual([]);
    expect(operations.map(({ responses }) => responses)).toEqual([{}, {}]);
  });
});

describe("the dialect", () => {
  const short = { ...ref("Name"), maxLength: 1 };

  it("is the document's, whatever the config's draft", async () => {
    const { api } = await generateApi(openApi(exchanging(short), { Name: text }), { draft: "7" });
    expect(misjudged(api.isPutBody, ["a"], ["ab"])).toEqual([]);
  });

  it.each([
    ["http://json-schema.org/draft-07/schema#", true],
    ["https://spec.openapis.org/oas/3.1/dialect/base", false],
  ])("is %s if jsonSchemaDialect says so", async (jsonSchemaDialect, ignoresSiblings) => {
    const more = { openapi: "3.1.0", jsonSchemaDialect };
    const { api } = await generateApi(openApi(exchanging(short), { Name: text }, more));
    expect([api.isPutBody("ab"), api.isPutBody(1)]).toEqual([ignoresSiblings, false]);
  });

  it("passes to a file that names none", async () => {
    const pair = { prefixItems: [integer] };
    const files = {
      "schemas/plain.json": pair,
      "schemas/old.json": { $schema: "http://json-schema.org/draft-07/schema#", ...pair },
    };
    const body = object({ plain: { $ref: "plain.json" }, old: { $ref: "old.json" } }, []);
    const { api } = await generateApi(openApi(exchanging(body)), { files, draft: "4" });
    expect(misjudged(api.isPutBody, [{ old: ["a"] }], [{ plain: ["a"] }])).toEqual([]);
  });
});

it("makes no guard of a document itself, even if the config names it", async () => {
  const { names, findings } = await generateApi(openApi({}), {
    names: { "schemas/api.json": "Api" },
  });
  expect([names, findings]).toEqual([[], ["note config"]]);
});

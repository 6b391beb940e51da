/** @module-tag long */
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runCli } from "../../support/cli.js";
import { typeErrors } from "../../support/typecheck.js";
import { workspace } from "../../support/workspace.js";

const user = {
  $id: "https://acme.test/people/user",
  type: "object",
  required: ["id", "email", "digest"],
  additionalProperties: false,
  properties: {
    id: { $ref: "#/$defs/id" },
    email: { type: "string", format: "email" },
    role: { enum: ["admin", "guest"], default: "guest" },
    age: { type: "integer", minimum: 0, maximum: 150 },
    tags: { type: "array", uniqueItems: true, items: { type: "string" } },
    contact: { oneOf: [{ type: "string", minLength: 3 }, { type: "integer" }] },
    boss: { $ref: "#" },
    digest: { type: "string" },
  },
  $defs: { id: { type: "string", pattern: "^u[0-9]+$" }, spare: { type: "object" } },
};
const toUser = "../../core/schemas/user.json";
const order = (ref = toUser) => ({
  type: "object",
  required: ["buyer"],
  properties: { buyer: { $ref: ref } },
});
const recipes = { Member: { self: { field: "digest" } } };
const names = { "schemas/user.json": "Member" };
const buyer = { id: "u1", email: "a@b.test" };

function packages({ core = {}, app = {}, files = {} } = {}) {
  return workspace({
    "core/schemas/user.json": user,
    "core/schemawright.config.json": { names, recipes, emit: ["builders", "digests"], ...core },
    "app/schemas/order.json": order(),
    "app/schemawright.config.json": {
      imports: { "../core/schemas": "../core/generated" },
      emit: ["builders", "digests"],
      ...app,
    },
    ...files,
  });
}
const both = { app: "app/generated/index.ts", core: "core/generated/index.ts" };
const read = ({ root }, path) => readFileSync(join(root, path), "utf8");
const filesOf = ({ root }, folder) =>
  readdirSync(join(root, folder), { recursive: true }).filter((path) => /\.\w+$/.test(path));
const codeOf = (space, prefix, ...folders) =>
  folders.flatMap((folder) =>
    filesOf(space, folder).map((path) => [
      `${prefix}/${folder}/${path}`,
      read(space, `${folder}/${path}`),
    ]),
  );

describe("a package that imports another's types", () => {
  it("has no copy of them, and seals the owner's self-digest under the owner's name", async () => {
    const space = packages();
    await space.gen("core", "app");
    expect(filesOf(space, "app/generated").filter((path) => /user/.test(path))).toEqual([]);
    expect(read(space, "app/generated/order.ts")).toContain('"../../core/generated/user.js"');
    const { app, core } = space.load(both);
    const built = app.buildOrder({ buyer });
    expect(built.buyer).toEqual(core.buildMember(buyer));
    expect(core.verifyMemberSelfDigest(built.buyer)).toBe(true);
    expect(app.isMember).toBeUndefined();
    expect(JSON.parse(read(space, "app/generated/manifest.json")).imports).toMatchObject([
      { source: "../core/schemas/user.json", from: "../core/generated" },
    ]);
  });

  it("explains, as the owner does, keywords that its own schemas do not use", async () => {
    const space = packages({ core: { echoValues: false } });
    await space.gen("core", "app");
    const { app, core } = space.load(both);
    const boss = { id: "x", email: "no", age: -1, tags: ["a", "a"], contact: "a", other: 1 };
    const bad = { ...buyer, digest: "", boss };
    const { issues } = core.validateMember(bad);
    expect(issues).toHaveLength(7);
    expect(app.validateOrder({ buyer: bad }).issues).toEqual(
      issues.map((issue) => ({ ...issue, path: `/buyer${issue.path}` })),
    );
    const cycle = { ...buyer, digest: "" };
    expect(app.isOrder({ buyer: Object.assign(cycle, { boss: cycle }) })).toBe(false);
  });

  it("draws samples from the owner's plans, or from its own if the owner has none", async () => {
    for (const emit of [
      ["fixtures", "digests"],
      ["digests", "builders"],
    ]) {
      const space = packages({ core: { emit }, app: { emit: ["fixtures"] } });
      await space.gen("core", "app");
      const hasCopy = existsSync(join(space.root, "app/generated/fixtures/external"));
      expect(hasCopy).toBe(!emit.includes("fixtures"));
      const { core, test } = space.load({ ...both, test: "app/generated/fixtures/order.ts" });
      const drawn = [1, 2, 3, 4, 5].map((seed) => test.sampleOrder({}, { seed }).buyer);
      expect(new Set(drawn.map(({ id }) => id)).size).toBeGreaterThan(1);
      const stored = JSON.parse(read(space, "app/generated/fixtures/order/order.full.json"));
      expect([...drawn, stored.buyer].every(core.verifyMemberSelfDigest)).toBe(true);
    }
  });

  it("compiles with brands, decoders, merged types and places that the owner has not named", async () => {
    const emit = ["fixtures", "digests", "decoders", "enums", "registry"];
    const wide = {
      type: "object",
      properties: {
        id: { $ref: `${toUser}#/$defs/id` },
        short: { $ref: `${toUser}#/$defs/id`, maxLength: 4 },
        tags: { $ref: `${toUser}#/properties/tags` },
        adult: { allOf: [{ $ref: toUser }, { properties: { age: { minimum: 18 } } }] },
        Member: { $ref: "#/$defs/Member" },
        all: { type: "array", items: { $ref: toUser } },
      },
      $defs: { Member: { const: 1 } },
    };
    const use = `import { buildWide } from "./index.js";
      import { sampleWide } from "./fixtures/wide.js";
      import type { Id, Member } from "../../core/generated/index.js";
      export const all: Member[] | undefined = buildWide({ id: "u1", all: [{ id: "u2", email: "" }] }).all;
      export const id: Id | undefined = sampleWide({ id: "u3" }).id;`;
    const outputs = [];
    for (const [index, options] of [
      {
        core: { emit, brands: ["Id"] },
        app: { emit },
        files: { "app/schemas/wide.json": wide, "app/generated/use.ts": use },
      },
      { core: { emit, openObjects: "plain" }, app: { emit: ["validate"] } },
      { core: { emit, language: "js" }, app: { emit, language: "js" } },
    ].entries()) {
      const space = packages(options);
      await space.gen("core", "app");
      outputs.push(...codeOf(space, index, "core/generated", "app/generated"));
    }
    expect(typeErrors(new Map(outputs))).toEqual([]);
  });

  it("finds a schema by its $id, and reads it with the owner's draft, refs and overlays", async () => {
    const overlay = {
      overlay: "1.0.0",
      extends: "schemas/user.json",
      actions: [{ target: "$.properties.size", update: { maximum: 9 } }],
    };
    const properties = {
      size: { minimum: 1, exclusiveMinimum: true },
      unit: { $ref: "https://units.test/unit.json" },
    };
    const space = packages({
      core: {
        draft: "4",
        refs: { "https://units.test/": "vendor" },
        overlays: ["fix.json"],
        recipes: {},
      },
      files: {
        "core/schemas/user.json": { id: user.$id, type: "object", properties },
        "core/vendor/unit.json": { enum: ["m"] },
        "core/fix.json": overlay,
        "app/schemas/order.json": order(user.$id),
      },
    });
    await space.gen("core", "app");
    expect(existsSync(join(space.root, "app/generated/external"))).toBe(false);
    const { app } = space.load(both);
    const verdicts = [{ size: 2, unit: "m" }, { size: 1 }, { size: 10 }, { unit: "x" }].map(
      (each) => app.isOrder({ buyer: each }),
    );
    expect(verdicts).toEqual([true, false, false, false]);
  });

  it("keeps a request's variant of an imported type for itself", async () => {
    const pet = {
      type: "object",
      required: ["id", "name"],
      properties: { id: { type: "integer", readOnly: true }, name: { type: "string" } },
    };
    const api = (paths, schemas) => ({
      openapi: "3.1.0",
      info: { title: "", version: "1" },
      paths,
      components: { schemas },
    });
    const content = {
      "application/json": {
        schema: { $ref: "../../core/schemas/api.json#/components/schemas/Pet" },
      },
    };
    const post = {
      operationId: "add",
      requestBody: { content },
      responses: { 200: { description: "", content } },
    };
    const space = packages({
      files: {
        "core/schemas/api.json": api({}, { Pet: pet }),
        "app/schemas/shop.json": api({ "/pets": { post } }, {}),
      },
    });
    await space.gen("core", "app");
    const { app } = space.load(both);
    expect([app.isAddBody({ name: "a" }), app.isAddResponse200({ name: "a" })]).toEqual([
      true,
      false,
    ]);
    expect(read(space, "app/generated/shop.ts")).toContain('"../../core/generated/api.js"');
  });

  it("writes the extra targets whole, with the owner's names", async () => {
    const targets = ["docs", "json-schema", "declarations", "python", "rust", "go"];
    const space = packages({ app: { targets } });
    await space.gen("core", "app");
    const texts = (target) =>
      codeOf(space, "", `app/generated/${target}`)
        .map(([, text]) => text)
        .join("");
    for (const target of targets) expect(texts(target), target).toContain("email");
    expect(texts("python")).toContain("class Member");
  });

  it("leaves the owner's warnings to the owner", async () => {
    const sloppy = {
      ...user,
      properties: { ...user.properties, age: { type: "integer", default: "" } },
    };
    const space = packages({ app: { strict: true }, files: { "core/schemas/user.json": sloppy } });
    expect(await space.attempt("core")).toContain("breaks its own schema");
    expect(await space.attempt("app")).toBe("");
  });

  it("can check data before the owner has generated anything", () => {
    const space = packages({ files: { "app/one.json": { buyer: { ...buyer, digest: "" } } } });
    const run = (...words) => runCli(join(space.root, "app"), [...words, "one.json"]).status;
    expect([run("validate", "Order"), run("validate", "../core/schemas/user.json")]).toEqual([
      0, 1,
    ]);
  });
});

describe("an output that is named as a package", () => {
  const named = (exports, files = {}) => {
    const space = packages({
      app: { imports: { "../core/schemas": "@acme/core/generated" } },
      files: { "core/package.json": { name: "@acme/core", exports }, ...files },
    });
    space.link("core", "@acme/core");
    return space;
  };

  it.each([
    [undefined, "user.js"],
    [{ "./generated/*": "./generated/*" }, "user.js"],
    [{ "./generated/*": "./generated/*.ts" }, "user"],
    [{ "./generated/*": { types: "./dist/*.d.ts", import: "./dist/*.js" } }, "user"],
  ])("with the exports %j is imported as %s", async (exports, module) => {
    const space = named(exports);
    await space.gen("core", "app");
    expect(read(space, "app/generated/order.ts")).toContain(`"@acme/core/generated/${module}"`);
  });

  it("needs no config file of the owner's", async () => {
    const space = named(undefined, {
      "app/schemas/order.json": order("../../node_modules/@acme/core/schemas/user.json"),
    });
    await space.gen("core");
    rmSync(join(space.root, "core/schemawright.config.json"));
    await space.gen("app");
    const { app, core } = space.load(both);
    expect(core.verifyMemberSelfDigest(app.buildOrder({ buyer }).buyer)).toBe(true);
  });

  const inSource = {
    "core/schemawright.config.json": { out: "src/generated", emit: ["builders", "digests"] },
  };
  const compiled = { types: "./types/generated/index.d.ts", import: "./dist/generated/index.js" };

  it.each([
    [{ "./generated": "./generated/index.ts" }, {}, "./generated/*.ts"],
    [{ ".": "./dist/index.js" }, inSource, "./src/generated/*.ts"],
    [{ "./generated": "./dist/generated/index.js" }, inSource, "./dist/generated/*.js"],
    [
      { "./generated": compiled },
      inSource,
      { types: "./types/generated/*.d.ts", import: "./dist/generated/*.js" },
    ],
  ])("with the exports %j gets a line that lets its modules through", async (given, files, to) => {
    const space = named(given, files);
    await space.gen("core");
    const [, line] = /Add (.*) to "exports"/.exec(await space.attempt("app"));
    const added = JSON.parse(`{${line}}`);
    expect(added).toEqual({ "./generated/*.js": to });
    space.write({ "core/package.json": { name: "@acme/core", exports: { ...given, ...added } } });
    await space.gen("app");
    expect(read(space, "app/generated/order.ts")).toContain('"@acme/core/generated/user.js"');
  });

  it.each([
    ["src/generated", { ".": "./dist/index.js", "./*": "./dist/*.js" }, "generated/user"],
    ["src/generated", { ".": "./src/index.ts", "./*": "./*" }, "src/generated/user.js"],
    ["generated", { ".": "./generated/index.ts", "./*": "./*" }, "generated/user.js"],
    ["generated", { ".": "./generated/index.ts", "./*": "./generated/*.ts" }, "user"],
    ["src", { ".": "./dist/index.js", "./*": "./dist/*.js" }, "user"],
    ["generated", { ".": "./generated/index.ts", "./*": "./src/*.ts" }, undefined],
  ])(
    "by its bare name, with the output %s and the exports %j, gives %s",
    async (out, exports, module) => {
      const space = named(exports, {
        "core/schemawright.config.json": { out, emit: ["is"] },
        "app/schemawright.config.json": {
          imports: { "../core/schemas": "@acme/core" },
          emit: ["is"],
        },
      });
      await space.gen("core");
      expect(await space.attempt("app")).toMatch(
        module ? /^$/ : /Add "\.\/\*\.js": "\.\/generated/,
      );
      if (module) expect(read(space, "app/generated/order.ts")).toContain(`"@acme/core/${module}"`);
    },
  );

  it("by a subpath of its own does not take a wider pattern's folder for the output", async () => {
    const exports = { "./contracts": "./dist/generated/index.js", "./*": "./dist/*.js" };
    const imports = { "../core/schemas": "@acme/core/contracts" };
    const space = named(exports, {
      ...inSource,
      "app/schemawright.config.json": { imports, emit: ["is"] },
    });
    await space.gen("core", "app");
    expect(read(space, "app/generated/order.ts")).toContain('"@acme/core/generated/user"');
  });

  it("with no exports is named by its folder, or by the compiled copy of that", async () => {
    const space = named(undefined, {
      ...inSource,
      "core/package.json": { name: "@acme/core", main: "dist/index.js" },
    });
    await space.gen("core");
    const attempt = (name) => {
      const config = { imports: { "../core/schemas": name }, emit: ["builders"] };
      space.write({ "app/schemawright.config.json": config });
      return space.attempt("app");
    };
    expect(await attempt("@acme/core/generated")).toContain('Write "@acme/core/src/generated"');
    expect(await attempt("@acme/core/src/generated")).toMatch(
      /note: .*TypeScript[\s\S]*core\/dist/,
    );
    expect(await attempt("@acme/core/dist/generated")).toBe("");
    expect(read(space, "app/generated/order.ts")).toContain('"@acme/core/dist/generated/user.js"');
  });
});

it("a private copy that loses its owner's recipes gets the line that imports it", async () => {
  const space = packages({ app: { imports: {} } });
  expect(await space.attempt("app")).toContain(
    '"imports": { "../core/schemas": "../core/generated" }',
  );
  space.write({ "core/schemawright.config.json": { names, recipes: { Other: recipes.Member } } });
  expect(await space.attempt("app")).toBe("");
});

describe("gen refuses an output", () => {
  const config = (more) => ({
    "core/schemawright.config.json": { names, recipes, emit: ["builders", "digests"], ...more },
  });
  const spare = { "app/schemas/order.json": order(`${toUser}#/$defs/spare`) };
  const withFormat = (pattern) => ({ customFormats: { email: { type: "string", pattern } } });

  it("that is missing", async () => {
    expect(await packages().attempt("app")).toMatch(/is missing[\s\S]*gen" in "..\/core" first/);
  });

  it.each([
    [
      "a schema",
      { "core/schemas/user.json": { ...user, required: ["id"] } },
      "user.json has changed",
    ],
    ["a recipe", config({ recipes: {} }), '"recipes" in its config has changed'],
    ["a name", config({ names: { "schemas/user.json": "Person" } }), '"names" in its config'],
    ["its manifest", { "core/generated/manifest.json": "<<<<<<<" }, "is not a manifest"],
  ])("after a change to %s", async (_, files, text) => {
    const space = packages();
    await space.gen("core", "app");
    space.write(files);
    expect(await space.attempt("app")).toContain(text);
  });

  it("made with `select` only once what it selects has changed", async () => {
    const space = packages({ core: { select: ["Member"] } });
    await space.gen("core", "app");
    space.write({ "core/schemas/user.json": { ...user, $defs: { ...user.$defs, spare: true } } });
    await space.gen("app");
    space.write({ "core/schemas/user.json": { ...user, $defs: { id: true } } });
    expect(await space.attempt("app")).toContain("is stale");
  });

  it.each([
    [{ core: { emit: ["types"] } }, 'Add "builders" to "emit"'],
    [{ core: { emit: ["is"] }, app: { emit: ["validate"] } }, 'Add "validate" to "emit"'],
    [{ core: { emit: ["validate"] }, app: { emit: ["guards"] } }, "lacks the defaults of Member"],
    [{ core: { emit: ["guards"] }, app: { emit: ["samples"] } }, "lacks the self-digest of Member"],
    [{ app: { emit: ["decoders"] } }, 'Add "decoders" to "emit"'],
    [
      { core: { select: ["Member"] }, files: spare },
      '"schemas/user.json#/$defs/spare" to its "select"',
    ],
    [
      {
        core: { select: ["Member"] },
        files: {
          "core/schemas/room.json": order("id.json"),
          "core/schemas/id.json": { type: "string" },
          "app/schemas/order.json": order("../../core/schemas/room.json"),
        },
      },
      '"schemas/room.json" to its "select"',
    ],
    [{ files: spare }, 'Add "schemas/user.json#/$defs/spare" to "entries"'],
    [{ core: { formats: "annotate" } }, 'other "formats"'],
    [{ core: withFormat("a"), app: withFormat("b") }, 'other "customFormats"'],
    [{ core: { language: "ts" }, app: { language: "js" } }, "JavaScript output cannot import"],
    [{ app: { recipes } }, `this config's "recipes" cannot change it`],
    [{ app: { brands: ["Id"] } }, `this config's "brands" cannot change it`],
    [{ app: { imports: { "../core/schemas": "@acme/core" } } }, "is not installed"],
    [{ app: { imports: { "../nowhere": "../core/generated" } } }, "There is no folder"],
    [{ app: { imports: { schemas: "../core/generated" } } }, "holds nothing that was made of"],
  ])("with %j: %s", async (options, text) => {
    const space = packages(options);
    await space.gen("core");
    expect(await space.attempt("app")).toContain(text);
    expect(existsSync(join(space.root, "app/generated"))).toBe(false);
  });

  it("whose discriminator would have to know of a child here", async () => {
    const api = (schemas) => ({
      openapi: "3.0.3",
      info: { title: "", version: "1" },
      paths: {},
      components: { schemas },
    });
    const pet = { type: "object", discriminator: { propertyName: "kind" } };
    const dog = { allOf: [{ $ref: "../../core/schemas/api.json#/components/schemas/Pet" }] };
    const space = packages({
      core: { openapi: "intent" },
      app: { openapi: "intent" },
      files: {
        "core/schemas/api.json": api({ Pet: pet }),
        "app/schemas/api.json": api({ Dog: dog }),
      },
    });
    await space.gen("core");
    expect(await space.attempt("app")).toContain("Dog extends Pet");
  });

  it("that imports from a third, until that is mapped too", async () => {
    const imports = { "../app/schemas": "../app/generated" };
    const space = packages({
      files: {
        "shop/schemas/cart.json": order("../../app/schemas/order.json"),
        "shop/schemawright.config.json": { imports, emit: ["builders"] },
      },
    });
    await space.gen("core", "app");
    expect(await space.attempt("shop")).toContain("imports from a third package");
    const all = { ...imports, "../core/schemas": "../core/generated" };
    space.write({ "shop/schemawright.config.json": { imports: all, emit: ["builders"] } });
    await space.gen("shop");
    const { shop, core } = space.load({ ...both, shop: "shop/generated/index.ts" });
    expect(core.verifyMemberSelfDigest(shop.buildCart({ buyer: { buyer } }).buyer.buyer)).toBe(
      true,
    );
    space.write({ "core/schemas/user.json": { ...user, required: ["digest"] } });
    await space.gen("core");
    expect(await space.attempt("shop")).toContain("which it imports, has changed");
  });
});

it("a SchemaError of one output is an instance of another's, but not of a subclass", async () => {
  const space = packages();
  await space.gen("core", "app");
  const { app, core } = space.load(both);
  class Mine extends app.SchemaError {}
  const namesake = Object.assign(new Error(), { name: "SchemaError", issues: [] });
  expect(app.SchemaError).not.toBe(core.SchemaError);
  const values = [new core.SchemaError([]), new Mine([]), namesake, null, "SchemaError"];
  expect(values.map((each) => each instanceof app.SchemaError)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(values.map((each) => each instanceof Mine)).toEqual([false, true, false, false, false]);
  expect(new Mine([]) instanceof core.SchemaError).toBe(true);
});

it("a closed type that extends one with a self-digest is built without that digest", async () => {
  const vip = {
    allOf: [{ $ref: toUser }],
    properties: { age: { minimum: 18 } },
    unevaluatedProperties: false,
  };
  const use = `import { buildOrder, buildVip } from "./index.js";
    export const built = [buildOrder({ vip: ${JSON.stringify(buyer)} }).vip, buildVip(${JSON.stringify(buyer)})];`;
  const space = packages({
    files: {
      "core/schemas/user.json": { ...user, additionalProperties: undefined },
      "app/schemas/order.json": { type: "object", properties: { vip } },
      "app/schemas/vip.json": vip,
      "app/generated/use.ts": use,
    },
  });
  await space.gen("core", "app");
  expect(typeErrors(new Map(codeOf(space, 0, "core/generated", "app/generated")))).toEqual([]);
  const { core, own } = space.load({ ...both, own: "app/generated/use.ts" });
  expect(own.built.map(core.verifyMemberSelfDigest)).toEqual([true, true]);
});

import { expect, test } from "vitest";
import { generate } from "../../../src/index.js";
import { Regenerator } from "../../../src/node/watch/regenerator.js";
import { runCli } from "../../support/cli.js";
import { configOf, consumerOf, projectAt, repositoryWith } from "../../support/upstreams.js";

const self = { field: "id", omit: ["id"], domain: "acme/v1" };
const settings = {
  inputs: ["schemas"],
  emit: ["builders", "digests"],
  draft: "7",
  refs: { "https://acme.example/": "shared", "https://unused.example/": "elsewhere" },
  names: { "schemas/room.json": "Hall", "schemas/desk.json": "Table" },
  entries: ["schemas/room.json#/definitions/seat"],
  recipes: { Hall: { self }, Seat: { key: { pick: ["row"] } }, Table: { key: {} } },
};
const contracts = {
  "schemawright.config.json": settings,
  "schemas/room.json": {
    type: "object",
    properties: {
      id: { type: "string" },
      // Draft 7 ignores what stands beside a reference.
      size: { $ref: "https://acme.example/size.json", maximum: 1 },
      seat: { $ref: "#/definitions/seat" },
    },
    definitions: { seat: { type: "object", properties: { row: { type: "integer" } } } },
  },
  "schemas/desk.json": { type: "object" },
  "shared/size.json": { type: "integer" },
};
const sealed = { size: 5 };

async function pulled(own = {}, files = {}) {
  const owner = repositoryWith(contracts);
  const project = consumerOf({ git: owner.root, files: ["schemas/room.json"] }, own, files);
  expect((await project.pull()).said).toBe("");
  const theirs = (await projectAt(owner.root).generate()).load("room");
  return { owner, project, theirs };
}

test("the owner's draft, refs, names, entries and recipes give the owner's exports and digests", {
  tags: "long",
}, async () => {
  const { project, theirs } = await pulled();
  const { said, load } = await project.generate();
  const ours = load("acme/schemas/room");
  expect(said).toContain('Draft 7 ignores "maximum"');
  expect(Object.keys(ours).sort()).toEqual(Object.keys(theirs).sort());
  expect(ours.buildHall(sealed)).toEqual(theirs.buildHall(sealed));
  expect(ours.buildHall(sealed).id).toMatch(/^sha256:/);
  expect(project.read("schemawright.lock.json")).not.toMatch(/Table|unused/);
});

test("a recipe for a name that no type has is not dropped in silence", {
  tags: "long",
}, async () => {
  const owner = repositoryWith({
    ...contracts,
    "schemawright.config.json": { ...settings, recipes: { Halls: { self }, Lamp: { self } } },
    "schemas/light.ts": "export interface Lamp { id: string }",
  });
  const { said } = await consumerOf({ git: owner.root, files: ["schemas/room.json"] }).pull();
  expect(said).toMatch(/recipes for "Halls", but no type has that name[\s\S]*"Hall"/);
  expect(said).not.toContain("Lamp");
});

test("they reach none of the consumer's own schemas, even a namesake", {
  tags: "long",
}, async () => {
  const mine = {
    title: "Hall",
    type: "object",
    properties: { size: { $ref: "https://acme.example/size.json", maxLength: 1 } },
  };
  const { project } = await pulled(
    { refs: { "https://acme.example/": "copies" } },
    { "schemas/mine.json": mine, "copies/size.json": { type: "string" } },
  );
  const { load } = await project.generate();
  const { isHall, buildHall } = load("mine");
  expect([{ size: "a" }, { size: "ab" }, sealed].map(isHall)).toEqual([true, false, false]);
  expect(buildHall({})).toEqual({});
  expect(load("acme/schemas/room").isHall(sealed)).toBe(true);
});

test("a type that the consumer renames keeps its recipes", { tags: "long" }, async () => {
  const { project, theirs } = await pulled({
    names: { "schemas/acme/schemas/room.json": "Venue" },
  });
  const { buildVenue } = (await project.generate()).load("acme/schemas/room");
  expect(buildVenue(sealed)).toEqual(theirs.buildHall(sealed));
});

test("the library, validate, digest and diff read the lock", { tags: "long" }, async () => {
  const { project, theirs } = await pulled();
  const { root } = project;
  const { files } = await generate({ root, emit: ["builders"] });
  expect(files.get("acme/schemas/room.ts")).toContain("acme/v1");

  project.write({ "data.json": sealed });
  expect(runCli(root, ["validate", "Hall", "data.json"]).status).toBe(0);
  project.write({ "named.json": { $schema: "https://acme.example/size.json" } });
  expect(runCli(root, ["validate", "--auto", "named.json"]).stdout).toContain("expected integer");
  for (const recipe of ["Hall.self", "self"]) {
    const { stdout } = runCli(root, ["digest", "data.json", "--recipe", recipe]);
    expect(stdout).toContain(theirs.buildHall(sealed).id);
  }

  const { root: clone } = repositoryWith(project.files());
  const lock = project.read("schemawright.lock.json").replace("acme/v1", "acme/v2");
  projectAt(clone).write({ "schemawright.lock.json": lock });
  const { recipes } = JSON.parse(runCli(clone, ["diff", "--against", "HEAD", "--json"]).stdout);
  expect(recipes).toMatchObject([{ type: "Hall", recipe: "self", change: "changed" }]);
});

test("a change of a recipe alone is an update, after which watchers and plugins generate again", {
  tags: "long",
}, async () => {
  const { owner, project } = await pulled();
  const regenerator = new Regenerator({ cwd: project.root, configPath: undefined, overrides: {} });
  const first = await regenerator.refresh();
  expect(await regenerator.refresh()).toBe(first);
  const change = (recipes) =>
    owner.commit({
      "schemawright.config.json": { ...settings, recipes: { ...settings.recipes, ...recipes } },
    });

  change({ Table: { key: { nfc: true } } });
  expect((await project.pull("check")).files).toEqual([]);
  change({ Hall: { self: { ...self, domain: "acme/v2" } } });
  const { files, changes } = await project.pull("update");
  expect(files).toEqual(["settings schemas/acme/schemas/room.json"]);
  expect(changes[0].diff.recipes).toMatchObject([{ type: "Hall", change: "changed" }]);
  await regenerator.refresh();
  expect(project.read("generated/acme/schemas/room.ts")).toContain("acme/v2");
});

test("each file of a monorepo is read under its own package's config", {
  tags: "long",
}, async () => {
  const object = (properties) => ({
    type: "object",
    properties: { id: { type: "string" }, ...properties },
  });
  const owner = repositoryWith({
    "shop/schemawright.config.json": {
      recipes: { Order: { self } },
      imports: { "../core/schemas": "@acme/core" },
      aNewerKey: true,
    },
    "shop/schemas/order.json": object({ user: { $ref: "urn:acme:user" } }),
    "core/schemawright.config.json": { draft: "6", recipes: { User: { key: {} } } },
    "core/schemas/user.json": { $id: "urn:acme:user", ...object({}) },
    "tools/config.json": { inputs: ["../loose"], names: { "../loose/a.json": "Named" } },
    "loose/a.json": object({}),
  });
  const files = ["shop/schemas/order.json", "loose"];
  const project = consumerOf({ git: owner.root, files, config: "tools/config.json" });
  await project.pull();
  expect(project.lock().acme.files).toMatchObject({
    "shop/schemas/order.json": { draft: "2020-12", recipes: { "#": { self } } },
    "core/schemas/user.json": { draft: "6", recipes: { "#": { key: {} } } },
    "loose/a.json": { names: { "#": "Named" } },
  });
});

test("what the owner has pulled in turn keeps its first owner's settings", {
  tags: "long",
}, async () => {
  const { project: middle, theirs } = await pulled(
    {},
    {
      "schemas/booking.json": {
        type: "object",
        properties: { room: { $ref: "acme/schemas/room.json" } },
      },
    },
  );
  const { root } = repositoryWith(middle.files());
  const project = consumerOf({ git: root, files: ["schemas/booking.json"] });
  expect((await project.pull()).said).toBe("");
  const { buildBooking } = (await project.generate()).load("acme/schemas/booking");
  expect(buildBooking({ room: sealed })).toEqual({ room: theirs.buildHall(sealed) });
});

test("a recipe holds at a place that has a name only because an unpulled file points at it", {
  tags: "long",
}, async () => {
  const part = (more) => ({ type: "object", properties: { id: { type: "string" } }, ...more });
  const door = part({ "x-recipes": { self } });
  const owner = repositoryWith({
    ...configOf({}, { recipes: { RoomSeat: { self } } }),
    "schemas/room.json": { type: "object", properties: { seat: part(), door, lamp: part() } },
    "schemas/plan.json": {
      anyOf: ["seat", "door", "lamp"].map((key) => ({ $ref: `room.json#/properties/${key}` })),
    },
  });
  const project = consumerOf({ git: owner.root, files: ["schemas/room.json"] });
  expect((await project.pull()).said).toBe("");
  const room = { seat: {}, door: {}, lamp: {} };
  const built = (await project.generate()).load("acme/schemas/room").buildRoom(room);
  expect(built).toEqual((await projectAt(owner.root).generate()).load("room").buildRoom(room));
  expect(Object.values(built).map(({ id }) => typeof id)).toEqual([
    "string",
    "string",
    "undefined",
  ]);
  // A place with no recipe is left unnamed, so that the other file's changes are no update.
  owner.commit({ "schemas/plan.json": { anyOf: [{ $ref: "room.json#/properties/seat" }] } });
  expect((await project.pull("update")).files).toHaveLength(1);
  expect(project.read("schemawright.lock.json")).not.toContain("lamp");
});

test("a type whose name would come from the consumer's folder keeps the owner's", async () => {
  const owner = repositoryWith({
    ...configOf({}, { inputs: ["schema.json"] }),
    "schema.json": { type: "object" },
  });
  const project = consumerOf({ git: owner.root, files: ["schema.json"] });
  await project.pull();
  const namesIn = async (each) => (await each.generate()).manifest.schemas[0].types;
  expect(await namesIn(project)).toEqual(await namesIn(projectAt(owner.root)));
});

test("a broken config of the owner's is an error at its line", async () => {
  const owner = repositoryWith({
    ...configOf({}, { recipes: { A: { key: { encoding: "morse" } } } }),
    "schemas/a.json": { type: "null" },
  });
  const project = consumerOf({ git: owner.root, files: ["schemas"] });
  expect((await project.pull()).said).toMatch(/^acme:schemawright.config.json:\d+:\d+: error/);
});

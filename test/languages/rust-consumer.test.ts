// The Rust output inside a consumer's crate: edition 2024, `preserve_order`, and clippy throughout.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { generateOk, scratch } from "../support/project.js";
import { repoRoot } from "../support/shared.js";
import { cargo } from "./rust-runner.js";

const timeout = 600_000;
const options = { edition: "2024", features: ["preserve_order"] };

const [string, integer] = [{ type: "string" }, { type: "integer" }];
const object = (properties, more) => ({ type: "object", properties, ...more });
const all = (properties, more) =>
  object(properties, { required: Object.keys(properties), ...more });
const closed = { additionalProperties: false };
const pair = all({ a: integer, b: string }, closed);
const text = (pattern) => ({ type: "string", pattern });

const schemas = {
  outcome: {
    oneOf: [
      all({ ok: { const: true }, text: string }, { title: "Done" }),
      all({ ok: { const: false }, text: string }, { title: "Failed" }),
    ],
  },
  versioned: {
    oneOf: [
      all({ v: { const: 1 } }, { title: "First" }),
      all({ v: { enum: [2, -5e9] } }, { title: "Second" }),
    ],
  },
  pair,
  holder: {
    anyOf: [pair, { enum: ["on", "off"] }, { type: "array" }, { type: "object" }].map((it) =>
      all({ it }),
    ),
  },
  counts: object({ name: string }, { additionalProperties: integer }),
  operator: { enum: ["<", "<=", ">", ">=", "==", "!="] },
  sizes: object({
    serial: { type: "integer", minimum: 0, maximum: 2 ** 64 },
    list: { type: "array", items: integer },
  }),
  untyped: { properties: { a: string } },
  hashes: object(
    {
      hex: text("^[0-9a-f]{64}$"),
      url: text("^sha256:[A-Za-z0-9_-]{43}$"),
      padded: text("^[A-Za-z0-9+/]{43}=$"),
    },
    { required: ["hex"] },
  ),
  tree: object({
    next: { $ref: "#" },
    ...Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`key${n}`, string])),
  }),
  names: object(
    Object.fromEntries(
      ["Result", "Issue", "Value"].map((name) => [name.toLowerCase(), { $ref: `#/$defs/${name}` }]),
    ),
    {
      $defs: { Result: object({ n: integer }), Issue: object({ n: {} }), Value: object({ n: {} }) },
    },
  ),
  strict: pair,
  // rustc cannot prove that so long a chain of types is `Send`.
  ring: {
    $ref: "#/$defs/Link0",
    $defs: Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [
        `Link${n}`,
        object({ next: { $ref: `#/$defs/Link${(n + 1) % 40}` }, n: integer }),
      ]),
    ),
  },
};

async function outputOf(chosen, config) {
  const files = Object.entries(chosen).map(([name, schema]) => [`schemas/${name}.json`, schema]);
  return (await generateOk({ root: scratch(new Map(files)), targets: ["rust"], ...config })).files;
}

/** A crate that mounts each output as a private module. */
function crateOf(outputs, more = "") {
  const mounts = Object.keys(outputs).map(
    (name) => `#[path = "${name}/rust/mod.rs"]\nmod ${name};`,
  );
  const files = Object.entries(outputs).flatMap(([name, output]) =>
    [...output].map(([path, content]) => [`${name}/${path}`, content]),
  );
  return [...files, ["main.rs", `${mounts.join("\n")}\n${more}\nfn main() {}\n`]];
}

describe("Rust in a consumer's crate", () => {
  it("has models, builders and digests that behave", { timeout }, async () => {
    const outputs = {
      types_only: await outputOf(schemas, { emit: ["types"] }),
      checked: await outputOf(schemas, { emit: ["guards", "builders", "digests"] }),
    };
    expect(outputs.types_only.has("rust/runtime.rs")).toBe(false);
    const tests = readFileSync(join(import.meta.dirname, "rust-consumer.rs"), "utf8");
    const files = [...crateOf(outputs, "#[cfg(test)]\nmod tests;"), ["tests.rs", tests]];
    const printed = await cargo(scratch(new Map(files)), ["test"], options);
    expect(printed).toContain(`ok. ${tests.match(/#\[test\]/g).length} passed`);
  });

  it("mounts one module alone, if it has no checks", { timeout }, async () => {
    const output = await outputOf({ pair, outcome: schemas.outcome }, { emit: ["types"] });
    const main = `mod outcome;
mod pair;
fn main() {
    let read = |text| serde_json::from_str::<pair::Pair>(text).is_ok();
    print!("{} {}", read(r#"{"a": 1, "b": ""}"#), read(r#"[1, ""]"#));
}
`;
    const copies = ["pair.rs", "outcome.rs"].map((name) => [name, output.get(`rust/${name}`)]);
    const folder = scratch(new Map([...copies, ["main.rs", main]]));
    expect(await cargo(folder, ["run"], options)).toBe("true false");
  });

  it("replays fixtures in both formats, and fails on a wrong one", { timeout }, async () => {
    const contracts = await generateOk({ root: repoRoot, targets: ["rust"] });
    const { pair, sizes } = schemas;
    const patches = await outputOf({ pair, "a/a": sizes }, { fixtureFormat: "patches" });
    const [path, cases] = [...patches].find(([name]) => name.endsWith("pair.cases.json"));
    const wrong = new Map(patches).set(path, cases.replace(/"sha256": ?"./, "$&0"));
    const folder = scratch(new Map(crateOf({ contracts: contracts.files, patches, wrong })));
    const { message } = await cargo(folder, ["test"], options).catch((error) => error);
    const entries = [...contracts.files.keys()].filter((name) => name.endsWith(".cases.json"));
    expect(message).toContain(`${entries.length + 3} passed; 1 failed`);
    expect(message).toContain("failures:\n    wrong::fixture_tests::pair_fixtures\n");
  });

  it("carries only the runtime that it uses, with no warning", { timeout }, async () => {
    const alone = {
      branches: { anyOf: [text("^(?!a)"), { type: "array", uniqueItems: true }] },
      condition: { if: { minimum: 3.14 }, then: { multipleOf: 2 } },
      keys: { dependentRequired: { a: ["b"] }, propertyNames: { format: "date" } },
    };
    const outputs = { is: await outputOf({ a: text("^a+$") }, { emit: ["is"] }) };
    for (const word of ["validate", "parse", "builders", "digests"])
      outputs[word] = await outputOf({ pair }, { emit: [word] });
    for (const [name, schema] of Object.entries(alone))
      outputs[name] = await outputOf({ schema }, { emit: ["builders"] });
    await cargo(scratch(new Map(crateOf(outputs))), ["build"], options);

    const runtimeOf = (name) => outputs[name].get("rust/runtime.rs");
    expect(runtimeOf("is")).not.toMatch(/struct (?:Rules|Reader|Issue)\b/);
    expect(runtimeOf("validate")).not.toMatch(/fn (?:sha256|fill|check_union)\b|struct Pattern\b/);
  });
});

const ref = (name) => ({ $ref: `#/$defs/${name}` });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const keyed = (count, make) => Object.fromEntries(times(count, make));
const object = (properties, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
});
const nested = (count, inner, wrap) => times(count, (index) => index).reduce(wrap, inner);

/** Definitions `d0` to `dN`, of which each is made from the next, and the last is the leaf. */
const chain = (count, leaf, link) => ({
  ...ref("d0"),
  $defs: Object.assign(
    { [`d${count}`]: leaf },
    ...times(count, (at) => link(at, ref(`d${at + 1}`))),
  ),
});

/** At each level two definitions build on the same next one. */
const diamonds = (keyword, side) => (count, leaf) =>
  chain(count, object({ id: leaf }), (at, next) => ({
    [`d${at}`]: { [keyword]: [ref(`l${at}`), ref(`r${at}`)] },
    [`l${at}`]: side(next, `l${at}`),
    [`r${at}`]: side(next, `r${at}`),
  }));
const extending = (next, key) => ({ allOf: [next], properties: { [key]: { type: "string" } } });

/**
 * Schemas that grow in one way each. `schema(size, leaf)` has the schema `leaf` at its far end, and
 * `value(size, text)` has a text there. `size` is the smaller of the two that tests compare.
 * Past `largest`, the schema is refused.
 */
export const constructs = {
  "many keys": {
    size: 40,
    schema: (size, leaf) =>
      object({ ...keyed(size, (at) => [`k${at}`, { type: "integer" }]), id: leaf }),
    value: (size, id) => ({ ...keyed(size, (at) => [`k${at}`, at]), id }),
  },
  "many constants": {
    size: 100,
    schema: (size, leaf) =>
      object({
        id: leaf,
        code: { oneOf: times(size, (at) => ({ const: `v${at}`, title: `t${at}` })) },
      }),
    value: (size, id) => ({ code: `v${size - 1}`, id }),
  },
  "many conditions": {
    size: 10,
    schema: (size, leaf) => ({
      ...object({ id: leaf }),
      allOf: times(size, (at) => ({
        if: object({ [`a${at}`]: { const: 1 } }),
        then: { required: [`b${at}`] },
      })),
    }),
    value: (_, id) => ({ a0: 1, b0: 1, id }),
  },
  "tagged branches": {
    size: 30,
    schema: (size, leaf) => ({
      oneOf: times(size, (at) =>
        object({
          kind: { const: `k${at}` },
          [`v${at}`]: at === size - 1 ? leaf : { type: "string" },
        }),
      ),
    }),
    value: (size, text) => ({ kind: `k${size - 1}`, [`v${size - 1}`]: text }),
  },
  "untagged branches": {
    size: 30,
    schema: (size, leaf) => ({
      oneOf: times(size, (at) =>
        object({ [`v${at}`]: at === size - 1 ? leaf : { type: "string" } }),
      ),
    }),
    value: (size, text) => ({ [`v${size - 1}`]: text }),
  },
  "many unions": {
    size: 5,
    schema: (size, leaf) => ({
      ...object({ id: leaf }),
      allOf: times(size, (at) => ({ oneOf: [{ required: [`a${at}`] }, { required: [`b${at}`] }] })),
    }),
    value: (size, id) => ({ ...keyed(size, (at) => [`a${at}`, 1]), id }),
  },
  "nested objects": {
    size: 5,
    schema: (size, leaf) => nested(size, leaf, (next) => object({ next })),
    value: (size, text) => nested(size, text, (next) => ({ next })),
  },
  "nested lists with a least length": {
    size: 3,
    schema: (size, leaf) => nested(size, leaf, (items) => ({ type: "array", minItems: 8, items })),
  },
  "shared references": {
    size: 3,
    schema: (size, leaf) =>
      chain(size, leaf, (at, next) => ({
        [`d${at}`]: object({ a: next, b: next, c: next, d: next }),
      })),
  },
  "allOf diamonds": { size: 4, schema: diamonds("allOf", extending), value: (_, id) => ({ id }) },
  "anyOf diamonds": { size: 4, schema: diamonds("anyOf", extending), value: (_, id) => ({ id }) },
  "diamonds through a property": {
    size: 4,
    schema: diamonds("allOf", (next, key) => object({ next, [key]: { type: "string" } }, ["next"])),
    value: (size, id) => nested(size, { id }, (next) => ({ next })),
  },
  "nested unevaluatedProperties": {
    size: 3,
    schema: (size, leaf) =>
      nested(size, object({ id: leaf }), (next, at) => ({
        anyOf: [object({ next }), object({ [`k${at}`]: { type: "string" } })],
        unevaluatedProperties: false,
      })),
    value: (size, id) => nested(size, { id }, (next) => ({ next })),
  },
  "nested conditions under unevaluatedProperties": {
    size: 3,
    schema: (size, leaf) =>
      nested(size, leaf, (next) => ({
        ...object({}, ["next"]),
        if: { properties: { next } },
        then: { maxProperties: 5 },
        unevaluatedProperties: false,
      })),
    value: (size, text) => nested(size, text, (next) => ({ next })),
  },
  "nested contains under unevaluatedItems": {
    size: 3,
    schema: (size, leaf) =>
      nested(size, leaf, (contains) => ({ type: "array", contains, unevaluatedItems: false })),
    value: (size, text) => nested(size, text, (item) => [item]),
  },
  "diamonds through items and contains": {
    size: 3,
    schema: (size, leaf) =>
      chain(size, leaf, (at, next) => ({
        [`d${at}`]: { type: "array", items: next, contains: next },
      })),
    value: (size, text) => nested(size, text, (item) => [item]),
  },
  "diamonds through a key pattern": {
    size: 3,
    schema: (size, leaf) =>
      chain(size, leaf, (at, next) => ({
        [`d${at}`]: { ...object({ next }), patternProperties: { "^n": next } },
      })),
    value: (size, text) => nested(size, text, (next) => ({ next })),
  },
  "evaluated key patterns": {
    largest: 11,
    size: 3,
    schema: (size, leaf) => ({
      ...object({ id: leaf }),
      anyOf: times(size, (at) => ({ patternProperties: { [`^p${at}-`]: { type: "integer" } } })),
      unevaluatedProperties: false,
    }),
    value: (_, id) => ({ "p0-a": 1, id }),
  },
  "a recursive untagged union": {
    size: 3,
    schema: (size, leaf) => ({
      oneOf: [
        leaf,
        ...times(size, (at) => object({ arg: { $ref: "#" }, [`f${at}`]: { type: "string" } })),
      ],
    }),
    value: (_, text) => nested(12, text, (arg) => ({ arg, f0: "x" })),
  },
};

/** A leaf, and a narrower one that refuses the empty text. */
export const leaves = { old: { type: "string" }, new: { type: "string", minLength: 1 } };

const titled = (schema) => ({
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: "X",
  ...schema,
});
const sharing = (leaf) =>
  chain(14, leaf, (at, next) => ({ [`d${at}`]: object({ l: next, r: next }) }));
const pair = (make) => ({ old: make(leaves.old), new: make(leaves.new) });
const grown = (name, size) => pair((leaf) => titled(constructs[name].schema(size, leaf)));
const bounded = (schema) => ({
  old: schema,
  new: { ...schema, ...(schema.type ? { maxLength: 90 } : { maxItems: 9 }) },
});

/** Schemas on which unbounded work takes minutes or gigabytes, each with a narrower version. */
export const explosive = {
  "backtracking-pattern": bounded({ type: "string", pattern: "^(\\w+\\s?)*$", maxLength: 100 }),
  backreference: bounded({ type: "string", pattern: "^(\\w+\\s?)*\\1$", maxLength: 100 }),
  "base64-pattern": bounded({
    type: "string",
    pattern: "^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$",
  }),
  "union-of-lists": bounded({
    oneOf: [
      { type: "array", items: { enum: ["a", "b"] } },
      { type: "array", items: { enum: ["x", "y"] } },
    ],
  }),
  "recursive-untagged-union": grown("a recursive untagged union", 10),
  "nested-min-items": grown("nested lists with a least length", 8),
  "allof-diamonds": grown("allOf diamonds", 25),
  "shared-references": pair((leaf) => titled(sharing(leaf))),
  "many-key-patterns": pair((leaf) =>
    titled({
      ...object({ id: leaf }),
      patternProperties: keyed(20, (at) => [`p${at}`, { minimum: at }]),
    }),
  ),
  "many-constants": pair((leaf) =>
    titled({
      oneOf: times(leaf.minLength ? 9999 : 10_000, (at) => ({ const: `v${at}`, title: `t${at}` })),
    }),
  ),
  "many-tagged-branches": grown("tagged branches", 1000),
  "many-untagged-branches": grown("untagged branches", 1000),
};

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import canonicalize from "canonicalize";
import { describe, expect, it } from "vitest";
import * as api from "../generated/index.js";
import { isUnexplained } from "./runtime/is-unexplained.js";
import { readRecords } from "./support/contracts-corpus.js";
import { hyperjumpJudge } from "./support/hyperjump.js";
import { mutate } from "./support/mutate.js";
import { generateOk } from "./support/project.js";
import { seeded } from "./support/random-schemas.js";
import { repoRoot } from "./support/shared.js";
import { assignments, typeErrors } from "./support/typecheck.js";

const contracts = {
  "role-task-binding-input": "RoleTaskBindingInput",
  "agent-role": "AgentRole",
  "chat-template-proof": "ChatTemplateProof",
  entry: "Entry",
};
const recordsOf = (file) => readRecords(join(repoRoot, `test/records/${file}.jsonl`));
const sha256 = (text, encoding) => createHash("sha256").update(text).digest(encoding);
const without = (object, ...keys) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

describe.each(Object.entries(contracts))("the contract %s", (file, name) => {
  const records = recordsOf(file);

  it("agrees with hyperjump on its records and on 3,000 mutations of them", {
    tags: "long",
  }, async () => {
    const judge = await hyperjumpJudge(
      JSON.parse(readFileSync(join(repoRoot, `schemas/${file}.schema.json`), "utf8")),
    );
    const random = seeded(1);
    const values = [
      ...records,
      ...Array.from({ length: 3000 }, () => mutate(random.pick(records), random)),
    ];
    const results = values.map((value) => ({
      value,
      valid: judge(value),
      ...api[`validate${name}`](value),
    }));
    expect(
      results.filter(({ valid, ok, issues }) => valid !== ok || isUnexplained(issues)),
    ).toEqual([]);
    expect(results.filter(({ valid }) => !valid).length).toBeGreaterThan(500);
    expect(records.every(api[`is${name}`])).toBe(true);
  });

  it("parses, builds and hashes its records as an independent RFC 8785 library does", () => {
    for (const record of records) {
      const text = canonicalize(record);
      const value = api[`build${name}`](api[`parse${name}`](JSON.stringify(record)));
      const results = ["canonical", "sha256", "digest"].map((verb) => api[verb + name](value));
      expect(results).toEqual([text, sha256(text, "hex"), `sha256:${sha256(text, "base64url")}`]);
    }
    expect(() => api[`sha256${name}`]({})).toThrow(api.SchemaError);
  });
});

describe("the contracts' builders", () => {
  it("fill a binding's constants and spell its hashes in hex", () => {
    const [record] = recordsOf("role-task-binding-input");
    const fields = Object.keys(record.ready_receipt).filter((key) => key.endsWith("_sha256"));
    const receipt = (hash) => Object.fromEntries(fields.map((key) => [key, hash(key)]));
    const ready_receipt = {
      ...without(record.ready_receipt, "verification_method"),
      ...receipt(api.hashOf.text),
    };
    expect(fields).toHaveLength(4);
    expect(
      api.buildRoleTaskBindingInput({ ...without(record, "schema_version"), ready_receipt }),
    ).toEqual({
      ...record,
      ready_receipt: { ...record.ready_receipt, ...receipt((key) => sha256(key, "hex")) },
    });
  });

  it("fill a role's apiVersion and kind, and keep extra keys in the value and its digest", () => {
    const init = { metadata: { name: "a", team: "core" }, spec: { role: "builder" } };
    const role = api.buildAgentRole(init);
    expect(role).toEqual({ ...init, apiVersion: "rstack.dev/v1alpha1", kind: "AgentRole" });
    expect(api.sha256AgentRole(role)).not.toBe(
      api.sha256AgentRole({ ...role, metadata: { name: "a" } }),
    );
  });

  it("fill a proof's schema, roles and layouts, but never a status", () => {
    const [proof] = recordsOf("chat-template-proof");
    const probes = proof["roles/probes"].map((probe) => without(probe, "role", "layout"));
    const init = {
      ...without(proof, "schema"),
      "roles/probes": probes,
      "model/digest": api.hashOf.json({ b: 1, a: 2 }),
    };
    expect(api.buildChatTemplateProof(init)).toEqual({
      ...proof,
      "model/digest": `sha256:${sha256('{"a":2,"b":1}', "base64url")}`,
    });
    expect(() =>
      api.buildChatTemplateProof({
        ...init,
        "roles/probes": probes.with(10, without(probes[10], "status")),
      }),
    ).toThrow("/roles~1probes/10/status: this key is required");
  });
});

describe("a chat-template proof", () => {
  const [proof] = recordsOf("chat-template-proof");
  const probes = proof["roles/probes"];
  const withProbe = (index, probe) => ({ ...proof, "roles/probes": probes.with(index, probe) });
  const refused = {
    ...without(probes[0], "rendered/digest", "tokens/count"),
    status: "render-refused",
  };
  const faulty = [
    [withProbe(0, { ...probes[0], role: "user" }), "/roles~1probes/0/role"],
    [{ ...proof, "roles/probes": probes.slice(0, 19) }, "/roles~1probes"],
    [withProbe(0, without(probes[0], "rendered/digest")), "/roles~1probes/0/rendered~1digest"],
    [
      withProbe(0, { ...refused, "rendered/digest": proof["model/digest"] }),
      "/roles~1probes/0/rendered~1digest",
    ],
    [withProbe(10, { ...probes[10], status: "omitted" }), "/roles~1probes/10/status"],
    [withProbe(10, { ...probes[10], status: "render-refused" }), "/roles~1probes/10/status"],
  ];

  it("gets one issue for each fault", () => {
    for (const [value, path] of faulty)
      expect(api.validateChatTemplateProof(value).issues).toMatchObject([{ path }]);
    expect(() =>
      api.assertChatTemplateProof(withProbe(7, { ...probes[7], status: "bogus" })),
    ).toThrow(
      /^\/roles~1probes\/7\/status: expected "preserved", "omitted" or "render-refused", found "bogus"$/,
    );
  });

  it("has a type and an Init type that refuse each fault", { tags: "long" }, async () => {
    const { files, diagnostics } = await generateOk({ root: repoRoot });
    const use = (type) => [
      `${type}.ts`,
      assignments(
        "index",
        type,
        [proof, withProbe(0, refused)],
        faulty.map(([value]) => value),
      ),
    ];
    expect(diagnostics).toEqual([]);
    expect(
      typeErrors(new Map([...files, use("ChatTemplateProof"), use("ChatTemplateProofInit")])),
    ).toEqual([]);
  });
});

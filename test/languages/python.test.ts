import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { canonicalSha256 } from "../../templates/runtime/digest.js";
import { sha256Hex } from "../../templates/runtime/sha256.js";
import { forms } from "../support/discriminators.js";
import { openApi } from "../support/openapi.js";
import { generateOk, scratch } from "../support/project.js";
import { repoRoot } from "../support/shared.js";
import { compare } from "./harness.js";
import { lintPython, pythonRunner, runPython } from "./python-runner.js";
import { pythonTool } from "./python-tools.js";
import { singleFeatures } from "./subjects.js";

async function outputOf(options) {
  const { files } = await generateOk({ targets: ["python"], ...options });
  return new Map([...files].filter(([path]) => !path.endsWith(".ts")));
}

/** The lines that code prints, with the module of this schema imported. */
async function printed(schema, code, options = {}) {
  const root = scratch({ "schemas/subject.json": { title: "Subject", ...schema } });
  const folder = scratch(await outputOf({ root, emit: ["builders", "digests"], ...options }));
  const head =
    'import sys\nsys.path.insert(0, ".")\nfrom python import *\nfrom python.subject import *';
  return (await runPython(folder, ["-c", `${head}\n${code}`])).trimEnd().split("\n");
}

describe("Python's output", () => {
  it("comes from a runtime that passes the linters, as do the scripts", async () => {
    await lintPython(join(repoRoot, "templates/runtime"), "python");
    const scripts = ["test", "bench", "examples"];
    await pythonTool(repoRoot, "ruff", "check", "--no-cache", "--exclude=generated", ...scripts);
  });

  it.each(["documents", "patches"])(
    "replays fixtures as %s under pytest",
    async (fixtureFormat) => {
      const files = await outputOf({ root: repoRoot, fixtureFormat });
      const pytest = (folder) => pythonTool(folder, "pytest", "-q", "-pno:cacheprovider", "python");
      expect(await pytest(scratch(files))).toMatch(/7 passed/);
      const weakened = files.get("python/agent_role.py").replace('!= "AgentRole"', "is None");
      files.set("python/agent_role.py", weakened);
      await expect(pytest(scratch(files))).rejects.toThrow(/1 failed, 6 passed/);
    },
  );

  it("keeps pytest out of a module that is named like a test", async () => {
    const schema = { type: "object", properties: { a: { type: "string" } } };
    const root = scratch({
      "schemas/test-report.json": schema,
      "schemas/smoke-test.json": { ...schema, title: "TestRun" },
    });
    const folder = scratch(await outputOf({ root }));
    const log = await pythonTool(folder, "pytest", "-q", "-pno:cacheprovider", "python");
    expect(log).toMatch(/^2 passed in/m);
  });

  it("agrees, and passes ruff, however its runtime is cut", async () => {
    const folders = [];
    for (const subjects of await singleFeatures()) {
      const { differences, folder } = await compare(pythonRunner, subjects);
      expect(differences).toEqual([]);
      folders.push(folder);
    }
    const flags = ["--no-cache", "--output-format=concise", "--target-version=py310"];
    await pythonTool(repoRoot, "ruff", "check", ...flags, ...folders);
  });

  it("holds only the helpers that it uses", async () => {
    const root = scratch({ "schemas/subject.json": { type: "integer", minimum: 1 } });
    const runtime = async (emit) => (await outputOf({ root, emit })).get("python/_runtime.py");
    expect(await runtime(["types"])).toBeUndefined();
    expect((await runtime(["is"])).match(/^def \w+/gm)).toEqual([
      "def is_number",
      "def is_integer",
    ]);
    expect(await runtime(["builders", "digests"])).not.toMatch(/Matcher|check_union|is_multiple/);
  });

  it.each([["is"], ["validate"], ["builders"], ["digests"]])(
    "passes ruff with only %s",
    async (part) => {
      for (const root of [repoRoot, scratch({ "schemas/subject.json": { type: "string" } })]) {
        const folder = scratch(await outputOf({ root, emit: [part] }));
        await pythonTool(folder, "ruff", "check", "--no-cache", "--target-version=py310", "python");
      }
    },
  );

  it("works with its own folder on the path, and a model as a lone file", async () => {
    const code = `
import json, sys
sys.path.insert(0, ".")
from agent_role import *
spec = AgentRoleSpec(role=AgentRoleSpecRole.BUILDER)
print(json.dumps(spec.to_dict()))
spec.writes_contract = None
print(json.dumps(spec.to_dict()))
for wrong in [{}, {"role": "builder", "disallowed_tools": ["a", 1]}, {"role": "builder", "model": None},
              {"role": "builder", "validator_profile": {"read_only": 1}}]:
    try:
        AgentRoleSpec.from_dict(wrong)
    except ValueError as error:
        print(error)
`;
    const whole = await outputOf({ root: repoRoot });
    const lone = scratch({ "agent_role.py": whole.get("python/agent_role.py") });
    for (const folder of [lone, join(scratch(whole), "python")])
      expect((await runPython(folder, ["-c", code])).trimEnd().split("\n")).toEqual([
        '{"role": "builder"}',
        '{"role": "builder", "writes_contract": null}',
        "the key 'role' is missing",
        "/disallowed_tools/1: expected a string, found 1",
        "/model: expected a string, found None",
        "/validator_profile/read_only: expected True, found 1",
      ]);
  });

  describe("outside its package", () => {
    const text = { type: "string", format: "date", pattern: "^(\\d+-?)+$" };
    const schemas = {
      "schemas/shop/day.json": { type: "object", properties: { text } },
      "schemas/shop/week.json": { type: "object", properties: { first: { $ref: "day.json" } } },
    };
    const run = async (folder, ...lines) =>
      (
        await runPython(folder, [
          "-c",
          ["import sys", 'sys.path.insert(0, ".")', ...lines].join("\n"),
        ])
      ).trim();
    const useDay = 'print(day.Day.from_dict({"text": "x"}).text)';
    const useWeek = 'print(week.Week.from_dict({"first": {"text": "x"}}).first.text)';

    it("gives its models wherever a file is copied", async () => {
      const files = await outputOf({ root: scratch(schemas) });
      const [day, week] = ["day", "week"].map((name) => files.get(`python/shop/${name}.py`));
      const copies = { "day.py": day, "app/day.py": day, "app/week.py": week };
      const folder = scratch(copies);
      expect(await run(folder, "import day", useDay)).toBe("x");
      expect(await run(folder, "from app import week", useWeek)).toBe("x");
      await expect(run(folder, "import day", "day.load_day({})")).rejects.toThrow(/_runtime/);
      const besideAnotherRuntime = scratch({ ...copies, "_runtime.py": "" });
      expect(await run(besideAnotherRuntime, "import day", useDay)).toBe("x");
    });

    it("gives its models though they are named like the errors of a missing runtime", async () => {
      const named = { type: "object", properties: { text } };
      const $defs = { NameError: named, AttributeError: named };
      const files = await outputOf({ root: scratch({ "schemas/day.json": { ...named, $defs } }) });
      const copy = { "day.py": files.get("python/day.py") };
      for (const others of [{}, { "_runtime.py": "" }])
        expect(await run(scratch({ ...copy, ...others }), "import day", useDay)).toBe("x");
    });

    it("gives its checks too with the output's folder on the path", async () => {
      const folder = join(scratch(await outputOf({ root: scratch(schemas) })), "python");
      const check = 'print(week.validate_week({"first": {"text": "1"}})[0].keyword)';
      expect(await run(folder, "from shop import week", useWeek, check)).toBe("x\nformat");
    });
  });

  it("refuses what is not JSON, and never raises from a guard", async () => {
    const schema = {
      type: "object",
      properties: { n: { type: "number" }, next: { $ref: "#" } },
      patternProperties: { "^x": { type: "string" } },
    };
    const code = `
import datetime
cycle = {}
cycle["next"] = cycle
limit = sys.getrecursionlimit()
for data in [{"n": float("nan")}, {"n": 10**400}, {"n": True}, {200: ""}, cycle, {"free": datetime.date.min}]:
    keywords = []
    for function in [build_subject, sha256_subject]:
        try:
            function(data)
        except SchemaError as error:
            keywords += [issue.path + ":" + issue.keyword for issue in error.issues]
    print(is_subject(data), *keywords)
print(sys.getrecursionlimit() == limit)`;
    expect(await printed(schema, code)).toEqual([
      ...Array(3).fill("False /n:type /n:type"),
      "False /200:json /200:json",
      "False :depth :depth",
      "True /free:json /free:json",
      "True",
    ]);
  });

  it("spells hashes as their fields do, and builds from models", async () => {
    const properties = {
      hex: { type: "string", pattern: "^[0-9a-f]{64}$" },
      tagged: { type: "array", items: { type: "string", pattern: "^sha256:[0-9a-f]{64}$" } },
      part: { type: "object", properties: { size: { type: "integer", default: 3 } } },
    };
    const code = `
made = build_subject({"hex": hash_of.json({"b": 1, "a": 2.0}), "tagged": [hash_of.text("é"), hash_of.bytes(b"a")], "part": SubjectPart()})
print(made.hex, *made.tagged, made.part.size, sep="\\n")`;
    expect(await printed({ type: "object", properties }, code)).toEqual([
      canonicalSha256({ a: 2, b: 1 }),
      `sha256:${sha256Hex("é")}`,
      `sha256:${sha256Hex("a")}`,
      "3",
    ]);
  });

  it.each(forms)(
    "follows a discriminator that chooses by $name",
    async ({ schemas, valid, invalid }) => {
      const root = scratch({ "schemas/api.json": openApi({}, schemas) });
      const folder = scratch(await outputOf({ root, openapi: "intent", emit: ["validate"] }));
      const code = `
import json, sys
sys.path.insert(0, ".")
from python.api import is_pet, load_pet, pet_to_dict
valid, invalid = json.load(sys.stdin)
models = [load_pet(each) for each in valid]
print(json.dumps([models[0].lives, models[1].tricks, any(map(is_pet, invalid)), *map(pet_to_dict, models)]))`;
      const output = await runPython(folder, ["-c", code], JSON.stringify([valid, invalid]));
      expect(JSON.parse(output)).toEqual([9, 1, false, ...valid]);
    },
  );

  it("keeps data out of its messages if the config says so", async () => {
    const schema = { type: "object", properties: { pin: { type: "integer" } } };
    const lines = await printed(schema, 'print(*validate_subject({"pin": "1234"}))', {
      echoValues: false,
    });
    expect(lines).toEqual(["/pin: expected integer"]);
  });

  it("lets no undeclared key replace a field in a digest", async () => {
    const code = `
print(canonical_subject(Subject(other_keys={"a": "y"})))
try:
    canonical_subject(Subject(a="x", other_keys={"a": "y"}))
except SchemaError as error:
    print(error)`;
    expect(await printed({ type: "object", properties: { a: { type: "string" } } }, code)).toEqual([
      '{"a":"y"}',
      "the key 'a' is both a field and in other_keys",
    ]);
  });

  it("types undeclared keys, and reads 64 unsigned bits exactly", async () => {
    const schema = {
      type: "object",
      properties: { serial: { type: "integer", minimum: 0, maximum: 2 ** 64 } },
      additionalProperties: { type: "object", properties: { op: { enum: ["<", ">="] } } },
    };
    const code = `
model = load_subject({"serial": 9007199254740993, "rule": {"op": ">="}})
print(model.serial, model.other_keys["rule"].op.name)`;
    expect(await printed(schema, code)).toEqual(["9007199254740993 GREATER_THAN_OR_EQUAL"]);
  });
});

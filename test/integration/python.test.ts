import { describe, expect, it } from "vitest";
import {
  corpusSubjects,
  fiveContracts,
  generateSubject,
  hardCases,
} from "../support/model-samples.js";
import { pythonRoundTrip, runPython } from "../support/python.js";

describe("Python models keep the canonical sha256", () => {
  it("of every valid fixture and record of the five contracts", async () => {
    const { valid, lost } = await pythonRoundTrip(fiveContracts());
    expect(lost).toEqual([]);
    expect(new Set(valid.filter(({ sha256 }) => sha256).map(({ source }) => source)).size).toBe(5);
  });

  it.each(hardCases())("of the valid data of $name", async (subject) => {
    const { valid, lost } = await pythonRoundTrip(subject);
    expect(lost).toEqual([]);
    expect(valid.length).toBeGreaterThan(0);
  });

  it.each(corpusSubjects())("in $name, whose modules all import", async (subject) => {
    expect((await pythonRoundTrip(subject, ["types"])).lost).toEqual([]);
  });
});

describe("a Python model", () => {
  it("works as a lone file, tells null from absent and says where data is wrong", async () => {
    const { files } = await generateSubject(fiveContracts(), "python", ["types"]);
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
    expect(runPython({ "agent_role.py": files.get("python/agent_role.py") }, code)).toEqual([
      '{"role": "builder"}',
      '{"role": "builder", "writes_contract": null}',
      "the key 'role' is missing",
      "/disallowed_tools/1: expected a string, found 1",
      "/model: expected a string, found None",
      "/validator_profile/read_only: expected True, found 1",
    ]);
  });
});

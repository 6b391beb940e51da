import { spawnSync } from "node:child_process";
import { snakeIdentifier } from "../../src/targets/models/modules.js";
import { canonicalSha256 } from "../../templates/runtime/digest.js";
import { generateSubject, modulesBySource } from "./model-samples.js";
import { scratch } from "./project.js";

const driver = `
import importlib, json, pkgutil, sys, typing
sys.path.insert(0, ".")
import python
for found in pkgutil.walk_packages(python.__path__, "python."):
    for value in list(vars(importlib.import_module(found.name)).values()):
        if hasattr(value, "from_dict"):
            typing.get_type_hints(value)
for line in sys.stdin.buffer:
    name, stem, data = json.loads(line)
    module = importlib.import_module(name)
    try:
        model = getattr(module, stem + "_from_dict")(data)
        print(json.dumps({"data": getattr(module, stem + "_to_dict")(model)}))
    except ValueError as error:
        print(json.dumps({"error": str(error)}))
`;

/** Runs code beside these files, with the standard library alone and warnings as errors. */
export function runPython(files, code, input = "") {
  const { status, stdout, stderr } = spawnSync("python3", ["-ISB", "-Werror", "-c", code], {
    cwd: scratch(files),
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (status !== 0) throw new Error(stderr ?? "These tests need python3");
  return stdout.split("\n").filter(Boolean);
}

/** Imports every module and sends each valid sample through. `lost` are those that changed. */
export async function pythonRoundTrip(subject, emit) {
  const { targetFiles, samples } = await generateSubject(subject, "python", emit);
  const modules = modulesBySource(targetFiles);
  const valid = samples.filter((sample) => sample.valid);
  const input = valid.map(({ source, name, data }) =>
    JSON.stringify([modules.get(source).join("."), snakeIdentifier(name), data]),
  );
  const answers = runPython(targetFiles, driver, input.join("\n")).map((line) => JSON.parse(line));
  const lost = valid.flatMap(({ name, data, sha256 = canonicalSha256(data) }, index) => {
    const answer = answers[index];
    const isKept = !answer.error && canonicalSha256(answer.data) === sha256;
    return isKept ? [] : [`${name}: ${answer.error ?? "changed"}`];
  });
  return { valid, lost };
}

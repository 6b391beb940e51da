import { resolveConfig } from "../../src/base/config/resolve-config.js";
import { formatDiagnostics } from "../../src/base/diagnostics/format.js";
import { memoryHost } from "../../src/base/memory-host.js";
import { disk } from "../../src/node/disk.js";
import { compile } from "../../src/schema/compile.js";
import { randomSchema, randomValue, seeded } from "./random-schemas.js";

/** The model of a project, failing on errors. */
export async function compileOk(options, host = disk) {
  const { project, diagnostics } = await compile(resolveConfig(options, host, () => {}));
  if (!project) throw new Error(formatDiagnostics(diagnostics));
  return project;
}

/** The model of one schema, which is compiled from memory. */
export function projectOf(schema) {
  const sources = { "schemas/subject.json": JSON.stringify(schema) };
  return compileOk({ root: "/project" }, memoryHost("/project", sources, disk.packages));
}

/** Random schemas with values to try on each. SEEDS=1000-6000 searches further than the usual run. */
export function randomTrials(usual) {
  const [first, last] = (process.env.SEEDS ?? usual).split("-").map(Number);
  return Array.from({ length: last - first }, (_, index) => {
    const random = seeded(first + index);
    return {
      seed: first + index,
      schema: randomSchema(random),
      values: random.times(80, 80, () => randomValue(random)),
    };
  });
}

/** The same, with each schema's model and its definitions. */
export function compiledTrials(usual, more = []) {
  return Promise.all(
    [...randomTrials(usual), ...more].map(async (trial) => {
      const project = await projectOf(trial.schema);
      return { ...trial, project, definitions: project.sources[0].definitions };
    }),
  );
}

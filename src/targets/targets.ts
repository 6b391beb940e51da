import type { Target } from "../base/config/config.js";
import { lowerProject, type Program } from "../checks/program.js";
import type { Project } from "../schema/model/schema.js";
import type { RenderTarget } from "./target.js";
import type { ProjectPlan } from "./typescript/module-context.js";

/** Each is loaded only if it is asked for, since some bring large libraries. */
const loaders: Readonly<Record<Target, () => Promise<{ render: RenderTarget }>>> = {
  docs: () => import("./docs/docs.js"),
  "json-schema": () => import("./json-schema/json-schema.js"),
  declarations: () => import("./declarations/declarations.js"),
  python: () => import("./python/python.js"),
  rust: () => import("./rust/rust.js"),
  go: () => import("./go/go.js"),
};

/** TypeScript's program, unless imports have given that another order than the project's. */
export function sharedProgram(project: Project, plan: ProjectPlan): () => Program {
  let program = plan.imports.sources.length === 0 ? plan.program : undefined;
  return () => {
    program ??= lowerProject(project, { withFillings: false });
    return program;
  };
}

export const renderTargets: RenderTarget = async (context) => {
  const files = new Map<string, string>();
  for (const target of new Set(context.config.targets)) {
    context.config.onStep?.(`Target ${target}`);
    const { render } = await loaders[target]();
    for (const [path, text] of await render(context)) files.set(path, text);
  }
  return files;
};

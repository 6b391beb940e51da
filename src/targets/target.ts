import type { Config } from "../base/config/config.js";
import type { Report } from "../base/diagnostics/diagnostic.js";
import type { Program } from "../checks/program.js";
import type { Definition, Project } from "../schema/model/schema.js";
import type { EntryFixtures } from "./fixtures/emit-fixtures.js";
import type { Layouts } from "./layouts.js";

export interface TargetContext {
  readonly project: Project;
  readonly config: Config;
  /** The checks of all the project's definitions, in their order. Every call gives the same. */
  readonly program: () => Program;
  /** Empty if fixtures are not emitted. */
  readonly fixtures: ReadonlyMap<Definition, EntryFixtures>;
  readonly layouts: Layouts;
  readonly report: Report;
}

/** An extra output: from paths below `out`, all in the folder of the target's name, to text. */
export type RenderTarget = (context: TargetContext) => Promise<Map<string, string>>;

import type { Rules } from "../../checks/lower-rules.js";
import type { Guard } from "../../checks/program.js";
import type { Definition, Source } from "../../schema/model/schema.js";
import type { FormatRoutines } from "./formats/routines.js";
import type { Routine } from "./routine.js";
import type { Scope } from "./scope.js";

/** All that a language other than TypeScript prints beside its models. */
export interface NativeProject {
  /** In the order of the sources and their definitions. A `Callee` counts in this list. */
  readonly types: readonly NativeType[];
  readonly modules: ReadonlyMap<Source, NativeModule>;
  readonly formats: FormatRoutines;
  /** For the `when:` comments of the runtime. */
  readonly features: ReadonlySet<string>;
}

export interface NativeModule {
  readonly types: readonly NativeType[];
  readonly scope: Scope;
}

export interface NativeType {
  readonly definition: Definition;
  readonly source: Source;
  /** The body of its guard. With `isLimited`, it first abandons the check if it lies past the depth limit. */
  readonly guard?: Omit<Routine, "name"> & { readonly isLimited: boolean };
  /** Its description, if issues or filling need it. */
  readonly rules?: Rules;
  /** Which of an entry's functions it gets. `validate` brings `load`. */
  readonly functions: Readonly<Record<"validate" | "parse" | "build" | "digests", boolean>>;
  /** Those that get a key and a digest function, and with a `field` one that verifies. */
  readonly recipes: Guard["recipes"];
  /** Those that a builder writes. They belong to its description. */
  readonly selfDigests: Guard["recipes"];
  /** Its fixtures' path below `out`, if a test should replay them. */
  readonly casesPath?: string;
  /** Sentences for a comment, which say what was left out and why. */
  readonly omissions: readonly string[];
}

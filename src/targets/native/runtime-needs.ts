import { rulesIn } from "../rule-tree.js";
import { featuresOf, withNeededFeatures } from "../runtime-features.js";
import { nodesIn } from "./conditions.js";
import { formatRoutines } from "./formats/routines.js";
import type { NativeModule, NativeProject } from "./native-project.js";

/** The formats and the features that these modules use of the runtime. */
export function runtimeNeeds(
  modules: readonly NativeModule[],
): Pick<NativeProject, "formats" | "features"> {
  const types = modules.flatMap((module) => module.types);
  const rules = types.flatMap((type) => rulesIn(type.rules ?? true));
  const bodies = [
    ...types.flatMap(({ guard }) => guard ?? []),
    ...modules.flatMap(({ scope }) => scope.helpers),
  ];
  const nodes = bodies.flatMap(({ steps, verdict }) => nodesIn([...steps, verdict]));
  const formats = formatRoutines(
    [...rules, ...nodes].flatMap((each) => (each.op === "format" ? each.format : [])),
  );
  const patterns = [formats, ...modules.map(({ scope }) => scope)].flatMap((each) => [
    ...each.patterns.values(),
  ]);
  const derived = {
    selfDigests: types.some(({ selfDigests }) => selfDigests.length > 0),
    remembers: nodes.some((node) => node.op === "call" && node.remembers),
    lookarounds: patterns.some(({ hasLookarounds }) => hasLookarounds),
    utf16: patterns.some(({ isUtf16 }) => isUtf16),
    nfc: types.some((type) => [...type.recipes, ...type.selfDigests].some((it) => it.recipe.nfc)),
  };
  const features = withNeededFeatures([
    ...rules.flatMap(featuresOf),
    ...Object.entries(derived).flatMap(([name, isUsed]) => (isUsed ? name : [])),
  ]);
  return { formats, features };
}

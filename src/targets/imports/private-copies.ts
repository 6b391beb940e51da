import { dirname, relative, resolve } from "pathe";
import type { Config } from "../../base/config/config.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import { isWithin, realPathOf } from "../../base/host.js";
import { nearestConfig } from "../../schema/imports/find-output.js";
import type { Project, Source } from "../../schema/model/schema.js";
import { inputBase } from "../../sources/inputs.js";
import { isMetaSchema } from "../../sources/json-schema/meta-schemas.js";
import { configuredName } from "./recorded-settings.js";

/** Notes each package whose recipes a private copy of one of its schemas lacks. */
export function noteLostRecipes({ sources }: Project, config: Config, report: Report): void {
  const owners = new Map<string, Config | undefined>();
  const noted = new Set<string>();
  for (const source of sources) {
    const { document, isInput } = source;
    if (isInput || isMetaSchema(document) || config.pulled?.at(document.path)) continue;
    const path = realPathOf(config.host, document.path);
    const folder = dirname(path);
    if (!owners.has(folder)) owners.set(folder, nearestConfig(folder, config));
    const owner = owners.get(folder);
    const name = owner && nameWithRecipes(source, relative(owner.root, path), owner);
    if (!owner || name === undefined || noted.has(owner.root)) continue;
    noted.add(owner.root);
    const schemas = owner.inputs
      .map((input) => inputBase(owner.root, input, config.host))
      .find((base) => isWithin(base, folder));
    const [key, out] = [schemas ?? folder, resolve(owner.root, owner.out)].map((each) =>
      JSON.stringify(
        relative(realPathOf(config.host, config.root), each).replace(/^(?!\.\.\/)/, "./"),
      ),
    );
    report({
      severity: "note",
      code: "private-copy",
      message: `The package that owns this file has recipes for ${name}, which the copy here does not have.`,
      help: `To use that package's code, add "imports": { ${key}: ${out} } to the config.`,
      ...document.locate(""),
    });
  }
}

function nameWithRecipes(
  { definitions }: Source,
  source: string,
  owner: Config,
): string | undefined {
  return definitions
    .filter((each) => !each.owner && each.kind !== "variant" && each.recipes.size === 0)
    .map(({ name, pointer }) => configuredName(owner, source, pointer) ?? name)
    .find((name) => Object.hasOwn(owner.recipes, name));
}

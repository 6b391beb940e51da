import { shapeOf } from "../../analysis/simplify/simplify.js";
import type { Json } from "../../base/json.js";
import { Kind } from "../../base/kinds.js";
import { camelCase } from "../../base/words.js";
import type { Definition, Source } from "../../schema/model/schema.js";
import { exportNames } from "../../schema/naming/exports.js";
import type { EntrySamples } from "../../tools/fixtures/entry-cases.js";
import type { ProjectPlans } from "../../tools/fixtures/plans/project-plans.js";
import { type Code, code } from "./code/code.js";
import { constDeclaration, functionDeclaration, renamedExports } from "./code/declarations.js";
import { callStatement } from "./code/layout.js";
import { ModuleWriter } from "./code/module-writer.js";
import type { ProjectPlan } from "./module-context.js";
import { writePlans } from "./plans.js";
import { sampleLiterals } from "./sample-literals.js";
import { exportOf, runtime } from "./symbols.js";

/** The room, as JSON text, for samples beyond the minimal and the full one. */
const roomForBranches = 4000;

const planFeatures = ["range-plans", "list-plans", "recursion-plans", "base-plans", "entry-plans"];

/** The module that holds `sampleX` for each of a source's entries, and the plans of its definitions. */
export function factoriesModule(
  { module, definitions }: Source,
  entries: ReadonlyMap<Definition, EntrySamples>,
  { plans }: ProjectPlans,
  { guardOf }: ProjectPlan,
  homeOf: (definition: Definition) => string,
): ModuleWriter {
  const own = definitions.flatMap((definition) => {
    const plan = plans.get(definition);
    return plan ? [{ name: planName(definition), isPrivate: false, plan }] : [];
  });
  const aliases = definitions.filter(({ sameAs }) => sameAs && entries.has(sameAs));
  const sampled = new Map(
    definitions.flatMap((entry) => {
      const cases = entries.get(entry);
      return cases ? [[entry, samplesOf(cases)] as const] : [];
    }),
  );
  const exported = [...sampled.keys(), ...aliases].map(({ name }) => exportNames(name).sample);
  const writer = new ModuleWriter(`fixtures/${module}`, [
    ...exported,
    ...own.map(({ name }) => name),
  ]);
  const planOf = (definition: Definition): Code => {
    // An imported plan has the type that its own runtime gives it, with whatever features that has.
    if (!plans.has(definition)) for (const feature of planFeatures) writer.features.add(feature);
    const home = plans.has(definition) ? homeOf(definition) : guardOf(definition).module;
    return writer.use({ module: `fixtures/${home}`, name: planName(definition) });
  };
  const literalOf = sampleLiterals([...sampled.values()], writer);
  for (const [entry, values] of sampled) {
    if (!takesSpread(entry)) writer.features.add("nested");
    const type = exportOf(writer, guardOf(entry), "type");
    const samples = writer.privateName(`${camelCase(entry.name)}Samples`);
    const head = {
      name: exportNames(entry.name).sample,
      doc: { text: "A fresh valid value with these deep overrides, or else a `SchemaError`." },
    };
    const parameters = [
      { name: "overrides", type: code`${runtime(writer, "Overrides")}<${type}>`, optional: true },
      { name: "options", type: runtime(writer, "SampleOptions"), optional: true },
    ];
    const uses = [
      exportOf(writer, guardOf(entry), "description"),
      exportOf(writer, guardOf(entry), "is"),
    ];
    const call = callStatement(code`return ${runtime(writer, "sample")}`, [
      ...uses,
      samples,
      planOf(entry),
      "overrides",
      "options",
    ]);
    writer.add("functions", functionDeclaration(head, { parameters, returns: type }, [call]));
    const literal = literalOf(values);
    writer.add(
      "descriptions",
      constDeclaration({ name: samples, isPrivate: true }, "readonly unknown[]", literal),
    );
  }
  const sampleOf = (entry: Definition): Code =>
    writer.use({
      module: `fixtures/${guardOf(entry).module}`,
      name: exportNames(entry.name).sample,
    });
  const renamed = aliases.map(
    (alias) => [sampleOf(alias.sameAs ?? alias), exportNames(alias.name).sample] as const,
  );
  if (renamed.length > 0) writer.add("functions", renamedExports(renamed));
  writePlans(own, planOf, writer);
  return writer;
}

/** Whether the values are all scalars or all objects, so that overrides can be spread over any sample. */
function takesSpread({ schema }: Definition): boolean {
  const { kinds } = shapeOf(schema);
  return kinds === Kind.object || (kinds & (Kind.object | Kind.array)) === 0;
}

export function planName({ name }: Definition): string {
  return `_${name}Plan`;
}

function samplesOf({ minimal, full, branches }: EntrySamples): Json[] {
  let room = roomForBranches;
  const further = branches.filter((branch) => {
    const { length } = JSON.stringify(branch);
    if (length > room) return false;
    room -= length;
    return true;
  });
  const byText = new Map([minimal, full, ...further].map((each) => [JSON.stringify(each), each]));
  return [...byText.values()];
}

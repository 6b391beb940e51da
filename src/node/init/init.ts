import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { relative } from "pathe";
import type { Config, Options } from "../../base/config/config.js";
import { configFileName } from "../../base/config/config.js";
import { type Diagnostic, hasErrors, type Report } from "../../base/diagnostics/diagnostic.js";
import { manifestPath } from "../../targets/manifest.js";
import { loadConfig } from "../load-config.js";
import { readPreviousOutput } from "../output/previous-output.js";
import { type Choice, choiceEdits, choose, reportNeeds, withChoices } from "./choices.js";
import { type Edit, isTaken, jsonText } from "./edit.js";
import { exampleEdits } from "./example.js";
import { gitAttributesEdits } from "./git-attributes.js";
import { jestEdits } from "./jest.js";
import { linterEdits } from "./linters.js";
import { configEdit, discoverInputs, hasSchemas } from "./new-config.js";
import { genCommand } from "./package-manager.js";
import { planScripts } from "./scripts.js";
import { findToolchain } from "./toolchain.js";

/** Settings for a new config. An existing config is never changed. */
export type InitOptions = Pick<Options, "inputs" | "out" | "language">;

export interface Change {
  readonly action: "created" | "updated";
  /** Relative to the folder that was set up. */
  readonly file: string;
  readonly purpose: string;
}

export interface InitOutcome {
  readonly changes: readonly Change[];
  readonly choices: readonly Choice[];
  readonly diagnostics: readonly Diagnostic[];
  /** What generates from now on. */
  readonly command: string;
}

/** Adds to a folder whatever it lacks for `npm run gen`. Bad input stops it before it writes. */
export function init(root: string, options: InitOptions): InitOutcome {
  const diagnostics: Diagnostic[] = [];
  const changes: Change[] = [];
  const report: Report = (diagnostic) => diagnostics.push(diagnostic);
  const hasConfig = isTaken(join(root, configFileName));
  try {
    const given = hasConfig
      ? existingConfig(root, options, report)
      : newConfig(root, options, report);
    const scripts = planScripts(root, report);
    const command = genCommand(root, scripts?.hasGenScript ?? false);
    if (!given || !scripts || hasErrors(diagnostics))
      return { changes, choices: [], diagnostics, command };

    const tools = findToolchain(root, scripts.isModule);
    const choices = hasConfig ? [] : choose(given, options, tools);
    const config = withChoices(given, choices);
    reportNeeds(config, tools, report);
    const edits = [
      ...scripts.edits,
      ...(hasConfig ? [] : [configEdit(config)]),
      ...choiceEdits(root, choices),
      ...(hasSchemas(config) ? [] : exampleEdits(config)),
      ...outputEdits(config, scripts.isModule, report),
      ...jestEdits(config, tools, report),
    ];
    for (const edit of edits) changes.push(apply(root, edit));
    return { changes, choices, diagnostics, command };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
    const message = `The folder cannot be set up: ${(error as Error).message}`;
    report({
      severity: "error",
      code: "init",
      message,
      help: "Correct that, then run init again.",
    });
    return { changes, choices: [], diagnostics, command: "" };
  }
}

function existingConfig(root: string, options: InitOptions, report: Report): Config | undefined {
  const config = loadConfig(root, configFileName, {}, report);
  for (const [key, given] of Object.entries(options)) {
    const value = JSON.stringify(given);
    if (
      config &&
      given !== undefined &&
      value !== JSON.stringify(config[key as keyof InitOptions])
    ) {
      const message = `${configFileName} exists, so "${key}" is left as it is.`;
      report({ severity: "warning", code: "init", message, help: `Set it to ${value} there.` });
    }
  }
  return config;
}

function newConfig(root: string, options: InitOptions, report: Report): Config | undefined {
  const config = loadConfig(root, undefined, options, report);
  if (!config || options.inputs || hasSchemas(config)) return config;
  const inputs = discoverInputs(root);
  return inputs.length > 0 ? { ...config, inputs } : config;
}

/** These settings cover all of `out`, so they are for a folder that holds only the output. */
function outputEdits(config: Config, isModule: boolean, report: Report): Edit[] {
  const out = resolve(config.root, config.out);
  if (out === config.root || isShared(out)) {
    report({
      severity: "warning",
      code: "init",
      message: `"${config.out}" holds other files, so it is not marked as generated, and formatters and linters are not kept off it.`,
      help: 'Give the output a folder of its own in "out", then run init again.',
    });
    return [];
  }
  const path = join(out, "package.json");
  const needsScope = config.language === "js" && !isModule && !isTaken(path);
  const purpose = "has Node read the output as ES modules";
  return [
    ...(needsScope ? [{ path, text: jsonText({ type: "module" }), purpose }] : []),
    ...linterEdits(config.root, out, report),
    ...gitAttributesEdits(config.root, out),
  ];
}

function isShared(out: string): boolean {
  if (!isTaken(out)) return false;
  const generated = [manifestPath, ...readPreviousOutput(out).listed];
  const ours = new Set(generated.map((path) => path.split("/")[0]));
  const isSetting = /^(\.|biome\.json|eslint\.config\.|package\.json)/;
  return readdirSync(out).some((name) => !ours.has(name) && !isSetting.test(name));
}

function apply(root: string, { path, text, purpose }: Edit): Change {
  const action = isTaken(path) ? "updated" : "created";
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return { action, file: relative(root, path), purpose };
}

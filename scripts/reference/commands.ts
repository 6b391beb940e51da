import type { Command } from "commander";
import { upperFirst } from "../../src/base/words.js";
import { exitCodes } from "../../src/node/cli/terminal.js";
import { createProgram } from "../../src/node/cli/usage/program.js";
import { code, notice, page, prose, table } from "./markdown.js";

/** Where the manual shows a command in use. */
const guides: Readonly<Record<string, string>> = {
  gen: "gen.md",
  validate: "data-commands.md#validate",
  examples: "examples.md",
  digest: "data-commands.md#digest",
  infer: "data-commands.md#infer",
  diff: "diff.md",
  pull: "vendoring.md",
  init: "getting-started.md#what-init-does",
};

const exitMeanings: Readonly<Record<keyof typeof exitCodes, string>> = {
  fine: "All is well",
  finding: "The command found what it checks for: stale output, invalid data or a breaking change",
  badInput: "The input or the usage is wrong, or the output cannot be written",
  bug: "A bug in Schemawright. Only this shows a stack trace",
};

const conventions = `Results go to standard output. Errors, warnings and notes go to standard error. Paths on the command line are relative
to the working directory. In the JSON that a command prints, control and bidirectional characters are escaped.

A closed pipe, as after \`| head\`, changes no exit code: \`validate\` and \`digest --verify\` read on until they find a fault
or the data ends.`;

export function commandsPage(): string {
  const { commands } = createProgram();
  return page([
    "# Commands",
    notice("src/node/cli/usage/"),
    "Run a command as `npx schemawright COMMAND`. Each takes `--help`, and `schemawright --version` prints the version.",
    table(
      ["Command", "Does"],
      commands.map((command) => [
        `[${code(command.name())}](#${command.name()})`,
        sentence(command.description()),
      ]),
    ),
    "## Exit codes and output",
    table(
      ["Exit code", "Means"],
      Object.entries(exitMeanings).map(([name, meaning]) => [
        String(exitCodes[name as keyof typeof exitCodes]),
        meaning,
      ]),
    ),
    conventions,
    ...commands.flatMap(sectionOf),
  ]);
}

function sectionOf(command: Command): string[] {
  const help = command.createHelp();
  const guide = guides[command.name()];
  if (!guide) throw new Error(`The command "${command.name()}" needs a guide in the manual`);
  const rows = [
    ...command.registeredArguments.map((each) => [
      code(help.argumentTerm(each)),
      sentence(help.argumentDescription(each)),
    ]),
    ...command.options.map((each) => [
      code(help.optionTerm(each)),
      sentence(help.optionDescription(each)),
    ]),
  ];
  return [
    `## ${command.name()}`,
    `${sentence(command.description())}. See [the guide](${guide}).`,
    ["```text", help.commandUsage(command).replace(/\n +/g, "\n"), "```"].join("\n"),
    table(["Argument or option", "Meaning"], rows),
  ];
}

function sentence(text: string): string {
  return prose(upperFirst(text));
}

import { type Command, Option } from "commander";
import { configHelp } from "./options.js";

function formatOption(): Option {
  return new Option("--format <format>", "read the data as this, whatever its name").choices([
    "json",
    "jsonl",
    "yaml",
  ]);
}

export function registerDataCommands(program: Command): void {
  program
    .command("validate")
    .description("check JSON, JSON Lines or YAML data against a schema")
    .usage(
      "[options] <schema> <files...>\n       schemawright validate [options] --auto <files...>",
    )
    .argument("[schema]", "a schema file, file#Name, file#/pointer, or a type of the project")
    .argument("[files...]", "the data; - is standard input")
    .option("--auto", "take no schema: choose each record's entry by its $schema or its constants")
    .addOption(formatOption())
    .option("--config <file>", configHelp)
    .option("--json", "print the result as JSON")
    .action(async (_schema, _files, flags, command: Command) => {
      const [schema, ...files] = flags.auto ? ["*", ...command.args] : command.args;
      if (schema === undefined) return command.error("error: missing required argument 'schema'");
      if (files.length === 0) command.error("error: missing required argument 'files'");
      const { validateCommand } = await import("../validate.js");
      process.exitCode = await validateCommand(schema, files, flags);
    });

  program
    .command("examples")
    .description(`check the valid and invalid files that the config's "examples" lists`)
    .option("--config <file>", configHelp)
    .option("--verbose", "list every file, and why each invalid one is refused")
    .option("--json", "print the result as JSON")
    .action(async (flags) => {
      process.exitCode = await (await import("../examples.js")).examplesCommand(flags);
    });

  program
    .command("digest")
    .description("print each record's canonical sha256, or apply a recipe")
    .argument("[file]", "JSON, JSON Lines or YAML; - is standard input", "-")
    .addOption(
      new Option("--encoding <encoding>", 'hex (the default), or "sha256:" and base64url')
        .choices(["hex", "base64url"])
        .conflicts(["recipe", "canonical"]),
    )
    .option("--canonical", "print the RFC 8785 text, or the recipe's key, instead of its hash")
    .option("--recipe <Type.recipe>", 'a recipe from the config or from "x-recipes"')
    .option("--schema <schema>", "the schema that has the recipe, written as for validate")
    .addOption(
      new Option("--verify", "check the digest in the recipe's field").conflicts("canonical"),
    )
    .addOption(formatOption())
    .option("--config <file>", configHelp)
    .option("--json", "print a line of JSON for each record")
    .action(async (file, flags) => {
      process.exitCode = await (await import("../digest.js")).digestCommand(file, flags);
    });

  program
    .command("infer")
    .description("print a draft schema for sample records")
    .argument("<samples...>", "JSON, JSON Lines or YAML; - is standard input")
    .option("--title <title>", "the schema's title, which names its type")
    .addOption(formatOption())
    .option("--json", "changes nothing: the draft is JSON already")
    .action(async (samples, flags) => {
      process.exitCode = await (await import("../infer.js")).inferCommand(samples, flags);
    });
}

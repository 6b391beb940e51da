import { type Command, Option } from "commander";
import { configHelp, repeated } from "./options.js";

export function registerGen(program: Command): void {
  program
    .command("gen")
    .description("write types, guards, builders, digests and fixtures")
    .argument("[inputs...]", 'files, folders or globs; a leading ! excludes (default: "schemas")')
    .option("--out <dir>", 'the folder to write (default: "generated")')
    .option("--config <file>", configHelp)
    .option(
      "--select <item>",
      "generate only this type, location, operation:ID or tag:NAME, and what it refers to; * is a wildcard; repeatable",
      repeated,
    )
    .option("--check", "write nothing; list the files that are out of date")
    .addOption(new Option("--watch", "generate again whenever a source changes").conflicts("check"))
    .option("--strict", "turn warnings into errors")
    .option("--json", "print the result as JSON")
    .option("--verbose", "list every warning, however many are alike")
    .action(async (inputs, flags) => {
      if (flags.watch) await (await import("../watch.js")).watchCommand(inputs, flags);
      else process.exitCode = await (await import("../gen.js")).genCommand(inputs, flags);
    });
}

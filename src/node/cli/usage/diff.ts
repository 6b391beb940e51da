import { type Command, Option } from "commander";
import { drafts } from "../../../base/config/config.js";
import { configHelp, repeated } from "./options.js";

export function registerDiff(program: Command): void {
  program
    .command("diff")
    .description("say whether a schema change breaks stored data, old readers or clients")
    .usage("[options] OLD NEW\n       schemawright diff [options] --against <git-ref> [inputs...]")
    .argument(
      "[paths...]",
      "two files or two folders; with --against, inputs in place of the config's",
    )
    .option("--against <git-ref>", "compare the inputs with what they were in this commit")
    .addOption(
      new Option(
        "--direction <which>",
        "the breaks that fail: of stored data and clients (backward), or of old readers and servers",
      )
        .choices(["backward", "forward", "both", "none"])
        .default("backward"),
    )
    .option("--fail-on-unknown", "fail too if that direction is neither proved nor refuted")
    .option("--fail-on-rename", "fail too if an exported type has another name or module")
    .addOption(new Option("--json", "print the result as JSON").conflicts("markdown"))
    .option("--markdown", "print the result as a pull-request comment")
    .option("--verbose", "print whole witnesses and lists, however long")
    .option("--config <file>", configHelp)
    .addOption(new Option("--draft <draft>", 'for files with no "$schema"').choices(drafts))
    .addOption(
      new Option("--formats <mode>", 'whether "format" is checked').choices(["assert", "annotate"]),
    )
    .addOption(
      new Option("--openapi <reading>", "how an API document is read").choices([
        "literal",
        "intent",
      ]),
    )
    .option("--select <item>", "compare only this, as gen selects it; repeatable", repeated)
    .action(async (paths, flags, command: Command) => {
      if (flags.against === undefined && paths.length !== 2)
        command.error("error: give two files or two folders, or --against and a commit");
      process.exitCode = await (await import("../diff.js")).diffCommand(paths, flags);
    });
}

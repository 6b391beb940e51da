import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../support/project.js";
import { consumer, eventually, read, start, succeed, workspace } from "../consumers/workspace.js";

const library = `
  const { generate } = require("schemawright");
  const plugins = [require("schemawright/webpack")({ language: "js", importExtension: ".js" })];
  require("webpack")({ entry: "./generated/index.js", mode: "development", plugins }, async (_, stats) => {
    const { files } = await generate({ targets: ["rust"] });
    console.log(stats.hasErrors(), files.has("rust/size.rs"));
  });`;

export function packageManagerSuite() {
  test.each([
    ["pnpm", "pnpm-lock.yaml", "--store-dir ../store"],
    ["yarn", ".pnp.cjs", ""],
  ])("%s installs the package, which generates and watches", async (name, made, flags) => {
    // Away from the shared install, so that a dependency which we do not declare is not found.
    const folder = consumer(
      {
        "schemas/size.yaml": "enum: [small]",
        "library.cjs": library,
        ...(name === "yarn" && {
          "yarn.lock": "",
          ".yarnrc.yml": "globalFolder: ../yarn\nenableTelemetry: false\n",
        }),
      },
      join(workspace.top, "alone"),
    );
    const manager = `"${join(workspace.installed, "node_modules/.bin", name)}"`;
    await succeed(
      folder,
      `${manager} add -D ${flags} webpack@5 "schemawright@file:${workspace.tarball}"`,
    );
    expect(existsSync(join(folder, made))).toBe(true);
    expect(await succeed(folder, `${manager} schemawright init`)).toContain(`"${name} run gen"`);
    expect(await succeed(folder, `${manager} node library.cjs`)).toBe("false true\n");

    const output = start(folder, `${manager} schemawright gen --watch`);
    await eventually(() => expect(output()).toContain("Watching"));
    writeFiles(folder, { "schemas/size.yaml": "enum: [large]" });
    await eventually(() => expect(read(folder, "generated/size.ts"), output()).toContain("large"));
    // A watcher that is still writing would make files while the workspace is being deleted.
    await eventually(() => expect(output()).toMatch(/Watching.*Wrote/s));
  });
}

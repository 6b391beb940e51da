import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "vitest";
import { repoRoot } from "../../support/shared.js";
import { consumerFlags } from "../../support/typecheck.js";
import {
  consumer,
  latestTsc,
  npmFlags,
  read,
  run,
  succeed,
  withContracts,
  workspace,
} from "./workspace.js";

const main = `
import { buildAgentRole, isAgentRole, sha256Hex } from "./generated/index.js";
declare const console: { log(...values: unknown[]): void };
const role = buildAgentRole({ metadata: { name: "a" }, spec: { role: "builder" } });
console.log(role.kind, isAgentRole(role), isAgentRole({}), sha256Hex("abc").slice(0, 8));
`;

export function packagingSuite() {
  test.for([
    ["a Git URL", () => `git+${pathToFileURL(workspace.source)}`],
    ["its tarball", () => workspace.tarball],
  ])("installs from %s, and its output outlives it", async ([, specifier], { expect }) => {
    const compilerOptions = { ...consumerFlags, noEmit: false, outDir: "built" };
    const files = { "main.ts": main, "tsconfig.json": { compilerOptions } };
    const folder = withContracts(consumer(files, join(workspace.top, "alone")));
    await succeed(folder, `npm install -D ${npmFlags.join(" ")} "${specifier()}"`);
    await succeed(
      folder,
      "node_modules/.bin/schemawright init && npm run gen && npm run gen:check",
    );
    expect(
      existsSync(join(folder, JSON.parse(read(folder, "schemawright.config.json")).$schema)),
    ).toBe(true);

    await succeed(folder, `npm uninstall ${npmFlags.join(" ")} schemawright`);
    expect(existsSync(join(folder, "node_modules/schemawright"))).toBe(false);
    const printed = await succeed(folder, `"${latestTsc}" && node built/main.js`);
    expect(printed).toBe("AgentRole true false ba7816bf\n");
  });

  test("passes publint", async ({ expect }) => {
    const command = `publint run "${workspace.tarball}" --strict`;
    expect(await succeed(workspace.installed, command)).toContain("All good");
  });

  test("has the right types under every module resolution", async ({ expect }) => {
    const command = `attw "${workspace.tarball}" --no-definitely-typed`;
    expect(await succeed(workspace.installed, command)).toContain("No problems found");
  });

  test("can be imported and required, with types for both", async ({ expect }) => {
    const use = `
      declare const console: { log(text: unknown): void };
      const options: Options = { emit: ["types"] };
      generate(options).then(({ files }) => console.log(files.has("a.ts") && plugin({ out: "x" }).name));
      // @ts-expect-error
      plugin({ language: "go" });`;
    const library = 'import { generate, type Options } from "schemawright";';
    const folder = consumer({
      "schemas/a.json": { type: "string" },
      "esm.mts": `${library} import plugin from "schemawright/esbuild"; ${use}`,
      "cjs.cts": `${library} import plugin = require("schemawright/esbuild"); ${use}`,
      "tsconfig.json": { compilerOptions: { module: "nodenext", strict: true, types: [] } },
    });
    const { output } = await run(folder, `"${latestTsc}" && node esm.mjs && node cjs.cjs`);
    expect(output).toBe("schemawright\nschemawright\n");
  });

  test("is locked without naming a registry", ({ expect }) => {
    expect(read(repoRoot, "package-lock.json")).not.toContain('"resolved"');
  });
}

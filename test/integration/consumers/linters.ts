import { expect, test } from "vitest";
import { writeFiles } from "../../support/project.js";
import { consumer, read, run, succeed } from "./workspace.js";

const untidy = "let text = 'a';;\nconsole.log(text)\n";

const point = { type: "object", properties: { x: { type: "number" } }, required: ["x"] };

const tools = {
  Prettier: {
    fix: "prettier --write .",
    check: "prettier --check .",
    files: { ".prettierrc": { useTabs: true } },
  },
  ESLint: {
    fix: "eslint --fix .",
    check: "eslint --max-warnings 0 .",
    files: {
      "eslint.config.js": `
        import js from "@eslint/js";
        import ts from "typescript-eslint";
        export default [
          js.configs.recommended,
          ...ts.configs.recommended,
          { rules: { curly: "error" } },
        ];`,
    },
  },
  Biome: {
    fix: "biome check --write .",
    check: "biome ci --error-on-warnings .",
    files: { "biome.json": {} },
  },
};

export function linterSuite() {
  test.each(Object.entries(tools))(
    "%s causes drift before init, and none after it",
    async (_, { fix, check, files }) => {
      const folder = consumer({ ...files, "schemas/point.json": point, "main.ts": untidy });
      await succeed(folder, "schemawright gen");
      await run(folder, fix);
      expect((await run(folder, "schemawright gen --check")).output).toContain("changed");

      writeFiles(folder, { "main.ts": untidy });
      await succeed(folder, "schemawright init && schemawright gen");
      await succeed(folder, `${fix} && ${check}`);
      expect(read(folder, "main.ts")).not.toBe(untidy);
      expect(await succeed(folder, "schemawright gen --check")).toContain("up to date");
    },
  );

  test("the files that init writes pass Prettier as they are", async () => {
    const folder = consumer({ "package.json": "{}\n" });
    await succeed(folder, "schemawright init && schemawright gen");
    expect(await succeed(folder, "prettier --check .")).toContain("All matched files");
  });
}

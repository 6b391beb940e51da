import { expect, test } from "vitest";
import { writeFiles } from "../../support/project.js";
import { newPage } from "./chromium.js";
import { consumer, eventually, read, start } from "./workspace.js";

export function viteDevSuite() {
  test("brings a schema edit to an open page, and shows a broken one in its overlay", async () => {
    // Vite's own watcher would skip this folder.
    const schema = "node_modules/contracts/colour.json";
    const folder = consumer({
      [schema]: { enum: ["red"] },
      "vite.config.js": `
        import schemawright from "schemawright/vite";
        export default { plugins: [schemawright({ inputs: ["node_modules/contracts"] })] };`,
      "index.html": '<p></p><script type="module" src="/main.ts"></script>',
      "main.ts": `
        import { isColour } from "./generated/index.js";
        document.querySelector("p").textContent = ["red", "green", "blue"].filter(isColour).join();`,
    });
    const output = start(folder, "vite --host 127.0.0.1 --port 0");
    const address = await eventually(() => /http:\/\/127\S+/.exec(output())[0]);
    const page = await newPage();
    const shows = (text) => eventually(async () => expect(await page.textContent("p")).toBe(text));
    const overlay = page.locator("vite-error-overlay");
    const showsError = () => overlay.getByText("colour.json:1:2").first().waitFor();

    await page.goto(address);
    await shows("red");
    writeFiles(folder, { [schema]: { enum: ["green"] } });
    await shows("green");

    writeFiles(folder, { [schema]: "{" });
    await showsError();
    await page.reload();
    await showsError();
    expect(output()).toContain("colour.json:1:2");
    writeFiles(folder, { [schema]: { enum: ["green"] } });
    await overlay.waitFor({ state: "detached" });

    writeFiles(folder, { ".env": "VITE_RESTART=1" });
    await eventually(() => expect(output()).toContain("server restarted"));
    writeFiles(folder, { [schema]: { enum: ["blue"] } });
    await eventually(() => expect(read(folder, "generated/colour.ts")).toContain("blue"));
  });
}

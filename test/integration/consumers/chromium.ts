import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { onTestFinished } from "vitest";
import { workspace } from "./workspace.js";

/** A page in a headless Chromium that is closed when the test ends. */
export async function newPage() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error("These tests need chromium on the PATH");
  const { chromium } = createRequire(join(workspace.installed, "package.json"))("playwright-core");
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  const browser = await chromium.launch({ executablePath, args });
  onTestFinished(() => browser.close());
  return browser.newPage();
}

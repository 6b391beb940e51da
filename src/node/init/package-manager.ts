import { existsSync } from "node:fs";
import { join } from "node:path";
import { packageIn, repositoryFolders } from "./tools.js";

const managers = [
  { name: "pnpm", lockFile: "pnpm-lock.yaml", exec: "pnpm exec" },
  { name: "yarn", lockFile: "yarn.lock", exec: "yarn" },
  { name: "npm", lockFile: "package-lock.json", exec: "npx" },
];

/** How to generate with the project's package manager. Under Yarn PnP, npm finds no command. */
export function genCommand(root: string, hasGenScript: boolean): string {
  const [{ name, exec } = { name: "npm", exec: "npx" }] = repositoryFolders(root).flatMap(
    (folder) => {
      const declared = String(packageIn(folder)["packageManager"]).split("@")[0];
      return (
        managers.find((each) => each.name === declared) ??
        managers.filter(({ lockFile }) => existsSync(join(folder, lockFile)))
      );
    },
  );
  return hasGenScript ? `${name} run gen` : `${exec} schemawright gen`;
}

import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { printTable } from "./measure.js";
import { ata, contracts, ours } from "./subjects.js";

async function bundledSize(name, path) {
  const stdin = { contents: `export { ${name} } from ${JSON.stringify(path)};`, resolveDir: "/" };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return String(gzipSync(outputFiles[0].contents).length);
}

export async function sizes() {
  const rows = [];
  for (const subject of contracts()) {
    const [{ path, type }, peer] = [await ours(subject), await ata(subject)];
    rows.push({
      Schema: subject.name,
      "Ours, bytes": await bundledSize(`is${type}`, path),
      "ata, bytes": peer && (await bundledSize("isValid", peer.path)),
    });
  }
  printTable("A bundle that imports one guard, minified and gzipped", rows);
}

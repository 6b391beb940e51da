// What teams run today: json-schema-to-typescript for types, and ajv's standalone code for guards.
// Usage: node peer-build.js OUT FILE...
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import standaloneCode from "ajv/dist/standalone/index.js";
import addFormats from "ajv-formats";
import { compile } from "json-schema-to-typescript";

const [out, ...paths] = process.argv.slice(2);
const texts = paths.map((path) => readFileSync(path, "utf8"));
const schemas = texts.map((text) => JSON.parse(text));
const textsById = new Map(schemas.map(({ $id }, index) => [$id, texts[index]]));
const local = {
  order: 1,
  canRead: true,
  read: ({ url }) => textsById.get(url.replace(/^file:\/\//, "")),
};
mkdirSync(out, { recursive: true });

let failures = 0;
for (const [index, text] of texts.entries()) {
  try {
    const types = await compile(JSON.parse(text), `Schema${index}`, {
      $refOptions: { resolve: { local, file: false, http: false } },
    });
    writeFileSync(join(out, `${index}.d.ts`), types);
  } catch {
    failures++;
  }
}

for (const Class of [Ajv, Ajv2020]) {
  const own = schemas.filter(({ $schema }) => $schema.includes("2020-12") === (Class === Ajv2020));
  if (own.length === 0) continue;
  const ajv = addFormats(
    new Class({ schemas: own, strict: false, logger: false, code: { source: true, esm: true } }),
  );
  const names = Object.fromEntries(own.map(({ $id }, index) => [`validate${index}`, $id]));
  writeFileSync(join(out, `${Class.name}.js`), standaloneCode(ajv, names));
}
console.log(failures);

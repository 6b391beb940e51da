import { join } from "node:path";
import { registerSchema, unregisterSchema, validate } from "@hyperjump/json-schema/draft-2020-12";
import { readInstance } from "./contracts-corpus.js";
import "./hyperjump.js";

const dialects = {
  4: "http://json-schema.org/draft-04/schema",
  "2020-12": "https://json-schema.org/draft/2020-12/schema",
};

/**
 * Gives hyperjump a project's own files, each under its id and under its path, without `examples`,
 * which it would search for ids. `judgeOf` is undefined for a schema that hyperjump cannot load.
 */
export function projectJudge({ root, draft }, sources) {
  const registered = new Set();
  const urisOf = new Map();
  for (const source of sources) {
    const text = JSON.stringify(readInstance(join(root, source)), (key, value) =>
      key === "examples" && Array.isArray(value) ? undefined : value,
    );
    const { $id, id, ...schema } = JSON.parse(text);
    const path = `https://judge.example/${source}`;
    const uris = [...new Set([new URL($id ?? id ?? path, path).href.replace(/#$/, ""), path])];
    urisOf.set(
      source,
      uris.filter((uri) => !registered.has(uri)),
    );
    for (const uri of urisOf.get(source)) {
      registerSchema(schema, uri, dialects[draft]);
      registered.add(uri);
    }
  }
  return {
    async judgeOf(source, pointer) {
      for (const uri of urisOf.get(source)) {
        const validator = await validate(uri + encodeURI(pointer)).catch(() => undefined);
        if (validator) return (value) => validator(value).valid;
      }
      return undefined;
    },
    close: () => registered.forEach(unregisterSchema),
  };
}

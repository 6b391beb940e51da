import { removeUriSchemePlugin } from "@hyperjump/browser";
import {
  registerSchema,
  setShouldValidateFormat,
  setShouldValidateSchema,
  unregisterSchema,
  validate,
} from "@hyperjump/json-schema/draft-2020-12";
import "@hyperjump/json-schema/draft-2019-09";
import "@hyperjump/json-schema/draft-07";
import "@hyperjump/json-schema/draft-06";
import "@hyperjump/json-schema/draft-04";
import "@hyperjump/json-schema/formats";

for (const scheme of ["http", "https", "file"]) removeUriSchemePlugin(scheme);
setShouldValidateFormat(true);
setShouldValidateSchema(false);

let count = 0;

/** Hyperjump's verdicts on one self-contained schema, formats asserted: the independent judge. */
export async function hyperjumpJudge(schema, pointer = "") {
  const uri = `https://judge.example/${count++}`;
  const { $id: _id, ...anonymous } = typeof schema === "boolean" ? { allOf: [schema] } : schema;
  registerSchema(anonymous, uri, "https://json-schema.org/draft/2020-12/schema");
  try {
    const validator = await validate(`${uri}#${pointer}`);
    return (value) => validator(value).valid;
  } finally {
    unregisterSchema(uri);
  }
}

import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { inferSchema } from "../../src/tools/infer/infer-schema.js";
import { readRecords } from "../support/contracts-corpus.js";
import { sharedPath } from "../support/shared.js";
import { refused } from "../tools/infer/judge.js";

test.each(readdirSync(sharedPath("seeds", "records")))(
  "a draft from half of %s accepts all of it",
  async (name) => {
    const records = readRecords(sharedPath("seeds", "records", name));
    const schema = await inferSchema(records.slice(0, records.length / 2));
    expect(await refused(schema, [...records, {}])).toEqual([{}]);
  },
);

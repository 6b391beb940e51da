import { type Config, emits } from "../../base/config/config.js";
import type { NativeProject } from "../native/native-project.js";
import { type RuntimeSource, vendor } from "../native/vendor.js";
import { CheckNames, formatFunction } from "./check-names.js";
import { printTest } from "./conditions.js";
import { block, useLines } from "./syntax.js";

function source(stems: string): RuntimeSource {
  return {
    files: stems.split(/\s+/).map((stem) => `rust/${stem}.rs`),
    provisionOf(code) {
      const head = code.replace(/^(?:#\[.*\n)*(?:pub(?:\(crate\))? )?/, "");
      // An `impl` goes with its type, or with its trait if it is for every type.
      const [, name] =
        /^impl<T\b.* (\w+) for T /.exec(head) ??
        /^impl(?:<[^{]*?>)? (?:[^{]* for )?(\w+)/.exec(head) ??
        /^(?:fn|struct|enum|trait|type|const|mod|macro_rules!) (\w+)/.exec(head) ??
        [];
      return name === undefined ? undefined : { names: [name] };
    },
  };
}

const runtime = source(`issue validate canonical_json hash_of recipe build model model_source
  guard json json_text
  depth multiple_of unique_items reader plain plain_container sha256 description description_reader
  visit fault interpreter assertions members unions secrets fill fill_unions fillable pattern
  pattern_parser dfa formats`);

const importable = [
  ...["std::cell::Cell", "std::cell::RefCell", "std::fmt", "std::sync::OnceLock"],
  ...["std::collections::HashMap", "std::collections::HashSet"],
  ...["serde::Serialize", "serde_json::Map", "serde_json::Number", "serde_json::Value"],
];

/** The helpers of the models, which need no runtime. */
export function strictHelpers(used: Iterable<string>): readonly string[] {
  return vendor(source("strict"), used, new Set()).declarations;
}

export function replayHelpers(): readonly string[] {
  return vendor(source("replay"), ["replay"], new Set()).declarations;
}

/** What `mod.rs` exports beside its modules. */
export function publicNames(config: Config, used: ReadonlySet<string>): string[] {
  const digests = "canonical_digest canonical_json canonical_sha256 sha256_digest sha256_hex";
  const names = [
    ...(emits(config, "parse") ? ["parse_json"] : []),
    ...(emits(config, "builders") ? ["Sha256Hash", "hash_of"] : []),
    ...(emits(config, "digests") ? digests.split(" ") : []),
    ...(used.has("Loose") ? ["Loose"] : []),
  ];
  return emits(config, "validate") || names.length > 0 ? ["Issue", "SchemaError", ...names] : [];
}

/** The part of the runtime that these names reach, with its imports and the formats. */
export function runtimeParts(
  used: Iterable<string>,
  { formats, features }: NativeProject,
): string[] {
  const wanted = new Set(used);
  const note = (name: string): string => {
    wanted.add(name);
    return name;
  };
  const names = new CheckNames({ runtime: note, value: () => "Value", guard: String, allow() {} });
  const tests = [...formats.tests].map(([format, test]) =>
    block(`pub(crate) fn ${formatFunction(format)}(text: &str) -> bool`, [
      printTest(test, { names, hint: format }).code,
    ]),
  );
  const { declarations } = vendor(runtime, wanted, features);
  const code = declarations.join("\n").replace(/^\s*\/\/.*/gm, "");
  const isNamed = (path: string): boolean =>
    new RegExp(String.raw`(?<![\w:.]) ?\b${path.replace(/.*::/, "")}\b`).test(code);
  const imports = useLines(importable.filter(isNamed));
  return [imports, ...declarations, ...tests, names.statics.join("\n")];
}

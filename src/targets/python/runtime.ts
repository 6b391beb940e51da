import type { Config } from "../../base/config/config.js";
import { emits } from "../../base/config/config.js";
import { compareText } from "../../base/json.js";
import type { NativeProject } from "../native/native-project.js";
import { type RuntimeSource, type Vendored, vendor } from "../native/vendor.js";
import { CheckNames, formatFunction } from "./check-names.js";
import { routineBody } from "./guards.js";
import { block } from "./literals.js";

function source(...stems: string[]): RuntimeSource {
  return {
    files: stems.map((stem) => `python/${stem}.py`),
    provisionOf(code) {
      const name = /^(?:@.*\n)*(?:def |class )?(\w+)(?=[(:]| =)/.exec(code)?.[1];
      return name === undefined ? undefined : { names: [name] };
    },
  };
}

/** Each file comes after those whose names it needs on import. */
const runtime = source(
  ...["errors", "values", "canonical", "parse", "matcher", "formats", "faults", "assertions"],
  ...["interpreter", "messages", "secrecy", "entries", "hashes", "recipes", "fill", "build"],
);

/** The helpers of the models, which each module holds for itself. */
export const modelHelpers = (used: Iterable<string>): Vendored =>
  vendor(source("models"), used, new Set());
export const replayHelpers = (): Vendored => vendor(source("replay"), ["replay"], new Set());

/** What the package exports beside its modules. */
export function publicNames(config: Config): string[] {
  const digests = [
    "canonical_digest",
    "canonical_json",
    "canonical_sha256",
    "sha256_digest",
    "sha256_hex",
  ];
  return [
    ...(emits(config, "validate") ? ["Issue", "SchemaError"] : []),
    ...(emits(config, "parse") ? ["parse_json"] : []),
    ...(emits(config, "builders") ? ["hash_of"] : []),
    ...(emits(config, "digests") ? digests : []),
  ].sort(compareText);
}

/** The part of the runtime that these names reach, and the formats among them. */
export function runtimeParts(
  used: ReadonlySet<string>,
  { formats, features }: NativeProject,
): Vendored {
  const wanted = new Set(used);
  const note = (name: string): string => {
    wanted.add(name);
    return name;
  };
  const names = new CheckNames({ runtime: note, use: note, guard: String });
  const tests = [...formats.tests].map(([format, verdict]) =>
    block(
      `def ${formatFunction(format)}(text: str) -> bool`,
      routineBody({ isCounted: false, steps: [], verdict }, format, names),
    ),
  );
  const { declarations, words } = vendor(runtime, wanted, features);
  const constants = names.constants.length > 0 ? [names.constants.join("\n")] : [];
  return {
    declarations: [...declarations, ...tests, ...constants],
    words: new Set([...words, ...(wanted.has("re.") ? ["re."] : [])]),
  };
}

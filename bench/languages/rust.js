import { join } from "node:path";
import { repoRoot } from "../subjects.js";
import { compareGuards } from "./compiled.js";

function guardOf({ source, types }, files) {
  const [path, text] = files.find(([, each]) => each.includes(` from ${source}.`));
  const [, guard] = new RegExp(`\\[\`${types[0].name}\`\\]\\.\npub fn (\\w+)`).exec(text);
  return [...path.slice("rust/".length, -".rs".length).split("/"), guard].join("::");
}

function listOf(subjects) {
  const entries = subjects.map(
    ({ name, guard, assertsFormats }, index) =>
      `("${name}", s${index}::${guard}, ${assertsFormats})`,
  );
  const lines = [
    ...subjects.map(({ name }, index) => `#[path = "${name}/mod.rs"]\nmod s${index};`),
    `pub const ALL: &[(&str, fn(&serde_json::Value) -> bool, bool)] = &[${entries}];`,
  ];
  return ["subjects.rs", lines.join("\n")];
}

/** The guards against the `jsonschema` crate, at the version in rust/Cargo.toml. */
export function rust() {
  return compareGuards({
    title: "Rust's `is_x`",
    target: "rust",
    guardOf,
    listOf,
    command: ["cargo", "run", "--release", "--quiet"],
    env: { CARGO_TARGET_DIR: join(repoRoot, "build/rust-bench") },
  });
}

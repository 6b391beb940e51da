import { randomUUID } from "node:crypto";
import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { functionStem, moduleTree, snakeIdentifier } from "../../src/targets/models/modules.js";
import { rust } from "../../src/targets/rust/rust.js";
import { keywords } from "../../src/targets/rust/syntax.js";
import { repoRoot } from "../support/shared.js";
import { run } from "./harness.js";

/** With it, clippy refuses newer library calls. Edition 2024 needs a later one. */
const oldestRust = "1.82";

/** Shared by all the tests, so that serde is built once. */
const targetFolder = join(repoRoot, "build/rust-target");

/**
 * Runs cargo on the crate whose root is `main.rs` in a folder. Clippy does the compiling, and any
 * warning fails it. With `isLinted: false`, only the compiler's own warnings do.
 */
export async function cargo(folder, args, options = {}) {
  const { input, edition = "2021", features = [], isLinted = true } = options;
  // Tests run at once, and crates of one name would replace and clean each other's binary.
  const name = `consumer-${randomUUID()}`;
  const manifest = `[package]
name = "${name}"
edition = "${edition}"
${edition === "2021" ? `rust-version = "${oldestRust}"` : ""}

[[bin]]
name = "${name}"
path = "main.rs"

[dependencies]
serde = { version = "1", features = ["derive"] }
serde_json = { version = "1", features = ${JSON.stringify(["float_roundtrip", "unbounded_depth", ...features])} }

[lints.rust]
warnings = "deny"
unsafe_code = "forbid"

[profile.dev]
debug = false
incremental = false
`;
  writeFileSync(join(folder, "Cargo.toml"), manifest);
  const env = { ...process.env, CARGO_TARGET_DIR: targetFolder };
  if (isLinted) env.RUSTC_WORKSPACE_WRAPPER = "clippy-driver";
  const [command, ...rest] = args;
  try {
    return await run("cargo", [command, "--quiet", ...rest], { cwd: folder, env, input });
  } finally {
    if (existsSync(join(folder, "Cargo.lock")))
      await run("cargo", ["clean", "--quiet", "--package", name], { cwd: folder, env });
  }
}

function entryText({ source, definition, functions, recipes }, tree) {
  const module = ["rust", ...tree.pathOf(source)].join("::");
  const stem = functionStem(definition, source);
  const named = (verb) => `${module}::${verb}_${stem}`;
  const chained = (first, then) => `|given| ${named(then)}(&${named(first)}(given)?)`;
  const ofRecipes = recipes.map(({ label, recipe }) => {
    const name = `${stem}_${snakeIdentifier(label)}`;
    const verify = recipe.field === undefined ? "None" : `Some(${module}::verify_${name}_digest)`;
    return `(${module}::${name}_key, ${module}::${name}_digest, ${verify})`;
  });
  return `Entry {
    is: ${named("is")},
    validate: ${named("validate")},
    digest: ${named("digest")},
    load: ${chained("load", "sha256")},
    build: ${functions.build ? `Some(${chained("build", "canonical")})` : "None"},
    parse: ${chained("parse", "canonical")},
    recipes: &[${ofRecipes.join(", ")}],
  }`;
}

export const rustRunner = {
  target: "rust",
  abilities: rust,
  lint(folder) {
    writeFileSync(join(folder, "main.rs"), "mod rust;\nfn main() {}\n");
    return cargo(folder, ["build"]);
  },
  run(folder, project, entries, input) {
    const tree = moduleTree(project.sources, keywords);
    const list = entries.map((entry) => entryText(entry, tree)).join(",\n");
    const text = `use super::{Entry, rust};\npub static ENTRIES: &[Entry] = &[${list}];\n`;
    writeFileSync(join(folder, "entries.rs"), text);
    copyFileSync(join(import.meta.dirname, "rust-runner.rs"), join(folder, "main.rs"));
    return cargo(folder, ["run"], { input, isLinted: false });
  },
};

// Builds the Rust models and sends every valid sample through them: npx tsx scripts/check-rust.ts
// With --corpus, the public projects in ../shared are included.
// Needs Debian's rustc, cargo, librust-serde-derive-dev and librust-serde-json-dev.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { canonicalSha256 } from "../templates/runtime/digest.js";
import {
  corpusSubjects,
  fiveContracts,
  generateSubject,
  hardCases,
  modulesBySource,
} from "../test/support/model-samples.js";

const cargoManifest = `[package]
name = "round-trip"
version = "0.0.0"
edition = "2021"

[dependencies]
serde = { version = "1", features = ["derive"] }
serde_json = { version = "1", features = ["float_roundtrip"] }

[profile.dev]
debug = false
incremental = false
`;

const cargoConfig = `[source.crates-io]
replace-with = "debian"

[source.debian]
directory = "/usr/share/cargo/registry"
`;

const mainFile = (modules: string[], types: string[]): string => `#![deny(warnings)]
#![allow(dead_code)]
${modules.join("\n")}

fn pass<T: serde::Serialize + serde::de::DeserializeOwned>(text: &str) -> serde_json::Result<String> {
    serde_json::to_string(&[serde_json::from_str::<Option<T>>(text)?])
}

fn main() {
    let passes = [${types.map((type) => `pass::<${type}>`).join(",\n")}];
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (index, text) = line.split_once(' ').unwrap();
        let answer = passes[index.parse::<usize>().unwrap()](text);
        println!("{}", answer.unwrap_or_else(|error| serde_json::json!(error.to_string()).to_string()));
    }
}
`;

const folder = mkdtempSync(join(tmpdir(), "schemawright-rust-"));
const env = { ...process.env, RUSTC: "/usr/bin/rustc" };

function write(path: string, text: string): void {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}

/** Builds one crate of these subjects, and counts the samples that come back changed. */
async function check(label: string, subjects: readonly object[]): Promise<number> {
  const modules: string[] = [];
  const samples: { type: string; data: unknown; sha256?: string }[] = [];
  for (const [index, subject] of subjects.entries()) {
    const generated = await generateSubject(subject, "rust");
    const paths = modulesBySource(generated.targetFiles);
    for (const [path, text] of generated.targetFiles) write(`src/${label}/${index}/${path}`, text);
    modules.push(`#[path = "${label}/${index}/rust/mod.rs"]\nmod subject${index};`);
    for (const { source, name, valid, data, sha256 } of generated.samples) {
      const file = generated.targetFiles.get(`${paths.get(source).join("/")}.rs`);
      const spelt = new RegExp(`^pub \\w+ (${name}_?) `, "m").exec(file)?.[1];
      const type = [`subject${index}`, ...paths.get(source).slice(1), spelt].join("::");
      if (valid) samples.push({ type, data, sha256 });
    }
  }
  const types = [...new Set(samples.map(({ type }) => type))];
  write("src/main.rs", mainFile(modules, types));
  const answers = execFileSync("/usr/bin/cargo", ["run", "--quiet", "--offline"], {
    cwd: folder,
    env,
    input: samples
      .map(({ type, data }) => `${types.indexOf(type)} ${JSON.stringify(data)}\n`)
      .join(""),
    encoding: "utf8",
    maxBuffer: 1 << 30,
    stdio: ["pipe", "pipe", "inherit"],
  }).split("\n");
  const lost = samples.flatMap(({ type, data, sha256 = canonicalSha256(data) }, index) => {
    const answer = JSON.parse(answers[index] ?? "");
    if (typeof answer === "string") return [`${type}: ${answer}`];
    return canonicalSha256(answer[0]) === sha256 ? [] : [`${type}: changed`];
  });
  console.log(`${label}: ${samples.length - lost.length} of ${samples.length} kept their sha256`);
  for (const line of lost) console.log(`  ${line}`);
  return lost.length;
}

try {
  write("Cargo.toml", cargoManifest);
  write(".cargo/config.toml", cargoConfig);
  console.log(execFileSync(env.RUSTC, ["--version"], { encoding: "utf8" }).trim());
  let lost = (await check("contracts", [fiveContracts()])) + (await check("cases", hardCases()));
  const corpus = process.argv.includes("--corpus") ? corpusSubjects() : [];
  // The largest goes last, since it takes longer than all the others.
  corpus.sort((left, right) => left.options.inputs.length - right.options.inputs.length);
  for (const subject of corpus) lost += await check(subject.name, [subject]);
  process.exitCode = lost > 0 ? 1 : 0;
} finally {
  rmSync(folder, { recursive: true, force: true });
}

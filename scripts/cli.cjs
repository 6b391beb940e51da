#!/usr/bin/env node
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

// V8 ignores compiled data from another version of itself.
const filename = join(__dirname, "cli-script.cjs");
const cachedData = readFileSync(join(__dirname, "cli-script.bin"));
const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
// Node 20 starts optimising so early that a short run pays for work that it never uses.
if (process.versions.v8.startsWith("11."))
  require("node:v8").setFlagsFromString("--interrupt-budget=1000000");
script.runInThisContext()(require, pathToFileURL(filename).href);

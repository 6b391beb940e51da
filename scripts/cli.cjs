#!/usr/bin/env node
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

// V8 ignores compiled data from another version of itself.
const filename = join(__dirname, "cli-script.cjs");
const cachedData = readFileSync(join(__dirname, "cli-script.bin"));
const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
script.runInThisContext()(require, pathToFileURL(filename).href);

// The extension's schema for reglet.toml, against what the binary accepts.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "smol-toml";
import { createTempDirectory, reglet, repository } from "./support.js";

const readRepositoryFile = (path) => readFileSync(join(repository, path), "utf8");
const schema = JSON.parse(readRepositoryFile("editors/vscode/reglet.schema.json"));
const validate = new Ajv().compile(schema);

function runCheck(config) {
  const cwd = join(createTempDirectory(), "child");
  mkdirSync(cwd);
  writeFileSync(join(cwd, "../reglet.toml"), "");
  writeFileSync(join(cwd, "reglet.toml"), config);
  writeFileSync(join(cwd, "home.layout"), "screen home 100x100\n");
  return spawnSync(reglet, ["check"], { cwd, encoding: "utf8" });
}

const TABLES = {
  "": schema,
  "[[overrides]]": schema.properties.overrides.items,
  "[components.button]": schema.definitions.components.additionalProperties,
  "[rules]": schema.definitions.rules,
  "[text]": schema.definitions.text,
};

for (const [header, table] of Object.entries(TABLES)) {
  test(`the schema has the server's keys in ${header || "the top level"}`, () => {
    // Given a key that is like none of them, the server lists them all.
    const { stdout, stderr } = runCheck(`${header}\nqqqqqqqq = 1`);
    const [, listed] = (stdout + stderr).match(/expected one of `(.*)`/);
    assert.deepEqual(Object.keys(table.properties).sort(), listed.split("`, `").sort());
  });
}

function assertValidity(isValid, configs) {
  for (const config of configs) {
    const results = { schema: validate(parse(config)), server: runCheck(config).status === 0 };
    assert.deepEqual(results, { schema: isValid, server: isValid }, config);
  }
}

test("the schema and the server accept the same values", () =>
  assertValidity(true, [
    readRepositoryFile("examples/shop/reglet.toml"),
    "grid = 0.5",
    'extend = "../reglet.toml"',
    'rules = { stale-position = "warning", invalid-geometry = "off" }',
    'library = "."\ninclude = "*.json"\nexclude = ["drafts/**"]',
    'components.button = { size = "120 × 40px", variants = "primary" }',
    'rules = { syntax = "error", overlap = "off", near-miss = "warning" }',
    '[[overrides]]\nfiles = ["a/**"]\ngrid = 1\nlibrary = ["."]\nrules.off-grid = "hint"',
  ]));

test("the schema and the server reject the same values", () =>
  assertValidity(false, [
    "grid = 0",
    'grid = "8"',
    "library = [1]",
    "model = 1",
    "extend = true",
    'components.button.size = "120"',
    'rules.overlap = "warn"',
    'rules.syntax = "off"',
    "[[overrides]]\ngrid = 1",
    '[overrides]\nfiles = ["a"]',
  ]));

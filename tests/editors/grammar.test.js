// The grammars' side of grammar/corpus, whose format grammar/README.md describes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import {
  createCleanEnvironment,
  createTempDirectory,
  NEOVIM_ARGUMENTS,
  repository,
} from "./support.js";

/** The corpus's roles, by tree-sitter capture, TextMate scope and Vim syntax group. */
const ROLES = Object.entries({
  keyword:
    /^(keyword(?!\.other\.unit)|storage|constant\.(builtin|language)|layout(Screen|Keyword|Flag|Relation|Third|Canvas))/,
  type: /^(type|entity\.name\.type|layoutType)/,
  variant: /^(attribute|variable\.other\.enummember|layoutVariant)/,
  name: /^(variable|function|entity\.name\.function|layoutName)/,
  label: /^(string|layoutLabel)/,
  number: /^(number|constant\.numeric|layoutNumber)/,
  comment: /^(comment|layoutComment)/,
});

const tempDirectory = createTempDirectory();

function buildParser() {
  const cwd = join(tempDirectory, "grammar");
  cpSync(join(repository, "grammar/tree-sitter"), cwd, { recursive: true });
  execFileSync("tree-sitter", ["generate", "--js-runtime", "native"], { cwd });
  execFileSync("tree-sitter", ["build", "--output", "layout.so"], { cwd });
  return join(cwd, "layout.so");
}

function readInNeovim(text, ...parser) {
  const file = join(tempDirectory, "corpus.layout");
  writeFileSync(file, text);
  const script = join(repository, "tests/editors/neovim/highlight.lua");
  const options = { env: createCleanEnvironment(), stdio: "pipe" };
  return JSON.parse(
    execFileSync("nvim", [...NEOVIM_ARGUMENTS, file, "-l", script, ...parser], options),
  );
}

async function loadTextMate() {
  const wasm = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
  await oniguruma.loadWASM(readFileSync(wasm));
  const source = readFileSync(join(repository, "grammar/textmate/layout.tmLanguage.json"), "utf8");
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(source),
  });
  return registry.loadGrammar("source.layout");
}

function readWithTextMate(text, grammar) {
  let state = textmate.INITIAL;
  return text.split(/\r?\n/).map((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    const tokens = [];
    for (const { scopes, startIndex, endIndex } of result.tokens) {
      // An escape is a scope inside its label's.
      const scope = scopes[1] ?? "";
      if (tokens.at(-1)?.scope !== scope) tokens.push({ scope, text: "" });
      tokens.at(-1).text += line.slice(startIndex, endIndex);
    }
    return { tokens };
  });
}

function formatLine({ tokens, depth = 0, error }) {
  const words = tokens.flatMap(({ scope, text }) => {
    const role = ROLES.find(([, scopes]) => scopes.test(scope))?.[0];
    return role ? [` ${role}(${text.trim()})`] : [];
  });
  if (error) return "> error";
  return words.length ? `>${"  ".repeat(depth)}${words.join("")}` : "";
}

/** Each line of the layout in a corpus file, with the expected tokens that follow it. */
function readCorpusLines(name) {
  const corpus = readFileSync(join(repository, "grammar/corpus", name), "utf8");
  const lines = corpus.matchAll(/(?<source>.*)\n(?:(?<expected>>.*)\n)?/g);
  return Array.from(lines, ({ groups: { source, expected = "" } }) => ({ source, expected }));
}

function defineCorpusTests(reader, read, normalize = (actual, expected) => [actual, expected]) {
  for (const name of readdirSync(join(repository, "grammar/corpus"))) {
    test(`${reader} agrees with ${name}`, () => {
      const lines = readCorpusLines(name);
      const source = lines.map((line) => line.source);
      for (const text of [source.join("\n"), `\ufeff${source.join("\r\n")}\r\n`]) {
        const actualLines = read(text);
        const pairs = lines.map((line, row) =>
          normalize(formatLine(actualLines[row]), line.expected),
        );
        const mismatches = pairs.filter(([actual, expected]) => actual !== expected);
        assert.deepEqual(mismatches, []);
      }
    });
  }
}

const keepTokensOnly = (actual, expected) =>
  expected === "> error" ? [] : [actual, expected.replace(/^> +/, "> ")];

const parser = buildParser();
const grammar = await loadTextMate();
defineCorpusTests("tree-sitter", (text) => readInNeovim(text, parser));
defineCorpusTests("TextMate", (text) => readWithTextMate(text, grammar), keepTokensOnly);
defineCorpusTests("the Vim syntax file", readInNeovim, keepTokensOnly);

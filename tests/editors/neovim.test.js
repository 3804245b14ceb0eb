// Real headless Neovim with the plugin, driven by its keys.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import {
  createCompanionStep,
  createNativeSteps,
  createPreviewSteps,
  createSaveStep,
  createTextSteps,
  runSteps,
  waitForMatch,
} from "./steps.js";
import * as support from "./support.js";

const { waitUntil, TIMEOUT_MS } = support;

async function startNeovim(context, project, file) {
  const socket = join(support.createTempDirectory(), "nvim");
  const probe = join(support.repository, "tests/editors/neovim/probe.lua");
  const options = { cwd: project, env: support.createCleanEnvironment(), timeout: TIMEOUT_MS };
  const args = [...support.NEOVIM_ARGUMENTS, "--listen", socket, "-S", probe, file];
  const neovim = spawn("nvim", args, { ...options, timeout: 0, stdio: "ignore" });
  const exited = once(neovim, "exit");
  context.after(() => neovim.kill() && exited);

  const sendRemote = (...request) =>
    execFileSync("nvim", ["--clean", "--headless", "--server", socket, ...request], {
      ...options,
      encoding: "utf8",
      stdio: "pipe",
    });
  const evaluate = (code) => sendRemote("--remote-expr", `luaeval('tostring(${code})')`);
  await waitUntil(() => assert.equal(evaluate("Probe ~= nil"), "true"));
  return { evaluate, sendKeys: (keys) => sendRemote("--remote-send", keys) };
}

function createEditor(context, { evaluate, sendKeys }) {
  return {
    getText: () => evaluate("Probe.get_text()"),
    getErrors: () => evaluate("Probe.get_errors()"),
    getHints: () => evaluate("Probe.get_hints()"),
    countClients: (method = "nil") =>
      evaluate(`#vim.lsp.get_clients({ name = "reglet", bufnr = 0, method = ${method} })`),
    async open(path) {
      sendKeys(`:lua vim.cmd.edit(vim.fn.fnameescape([[${path}]]))<CR>`);
      await waitUntil(() => assert.ok(evaluate("vim.api.nvim_buf_get_name(0)").endsWith(path)));
    },
    goToLine: (line) => sendKeys(`${line}G`),
    typeLineBelow: (text) => sendKeys(`o${text}<Esc>`),
    deleteLineEnd: (count) => sendKeys(`$${count - 1}hD`),
    accept: () => sendKeys(":RegletAccept<CR>"),
    undo: () => sendKeys("u"),
    save: () => sendKeys(":write<CR>"),
    async applyCodeAction(title) {
      sendKeys(`^:lua Probe.expected_title, Probe.was_chosen = "${title}", false<CR>gra`);
      await waitUntil(() => assert.equal(evaluate("Probe.was_chosen"), "true"));
    },
    async openPreview() {
      sendKeys(":RegletPreview<CR>");
      await waitUntil(() => assert.match(evaluate("Probe.url"), /^http:/));
      const page = await support.openPage(context);
      await page.goto(evaluate("Probe.url"));
      return page;
    },
  };
}

test("Neovim", async (context) => {
  const project = support.copyExample("shop");
  const neovim = await startNeovim(context, project, "checkout.layout");
  const editor = createEditor(context, neovim);
  const createFile = async (name, text) => {
    writeFileSync(join(project, name), text);
    neovim.sendKeys(`:edit ${name}<CR>`);
    await waitForMatch(editor.getText, new RegExp(`^${text.split("\n")[0]}`));
  };

  await runSteps(context, {
    ...createTextSteps(editor),
    ...createPreviewSteps(editor),
    ...createSaveStep(editor, project),
    ":RegletArrange places the unplaced components": async () => {
      await createFile("new.layout", "screen new 960x640 {\n  title\n  input\n}\n");
      await waitForMatch(editor.countClients, /1/);
      neovim.sendKeys(":RegletArrange<CR>");
      await waitForMatch(editor.getText, /title.* at \d+,\d+\n {2}input.* at \d+,\d+/);
    },
    ":RegletTidy straightens a rough screen": async () => {
      await createFile(
        "rough.layout",
        "screen rough 960x640 {\n  input at 32,160\n  input at 35,241\n}",
      );
      await waitForMatch(editor.countClients, /1/);
      neovim.sendKeys(":RegletTidy<CR>");
      await waitForMatch(editor.getText, /input at (\d+),\d+\n {2}input at \1,/);
    },
    "reglet.toml is checked, and other TOML is ignored": async () => {
      await createFile("other.toml", "gird = 8");
      assert.equal(editor.countClients(), "0");
      neovim.sendKeys(":edit reglet.toml<CR>Ogird = 8<Esc>");
      await waitForMatch(editor.getErrors, /did you mean `grid`/);
    },
    ":checkhealth finds the server": async () => {
      neovim.sendKeys(":checkhealth reglet<CR>");
      await waitForMatch(editor.getText, /OK reglet \d+\.\d+.*OK Running in/s);
    },
  });
});

test("Neovim on native files", async (context) => {
  const project = support.createNativeProject();
  const neovim = await startNeovim(context, project, "package.json");
  const editor = createEditor(context, neovim);
  const FORMATTING = '"textDocument/formatting"';

  await runSteps(context, {
    "a JSON file with no screen starts no server": () => {
      assert.equal(neovim.evaluate("#vim.lsp.get_clients({ _uninitialized = true })"), "0");
    },
    ...createNativeSteps(editor),
    "every native format attaches, but not as its formatter": async () => {
      for (const sample of support.NATIVE_SAMPLES) {
        cpSync(sample, join(project, basename(sample)));
        await editor.open(basename(sample));
        await waitForMatch(editor.countClients, /1/);
        assert.equal(editor.countClients(FORMATTING), "0", sample);
      }
      await editor.open("new.layout");
      await waitForMatch(() => editor.countClients(FORMATTING), /1/);
    },
    "a new dashboard attaches once it is saved": async () => {
      await editor.open("new.json");
      neovim.sendKeys(":0read search.json<CR>:write<CR>");
      await waitForMatch(editor.countClients, /1/);
      assert.equal(neovim.evaluate("#vim.lsp.get_clients({ _uninitialized = true })"), "1");
    },
    ...createCompanionStep(editor),
  });
});

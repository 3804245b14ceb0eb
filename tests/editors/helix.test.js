// Real Helix, set up by editors/helix/install, in a terminal that tmux provides.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { createSaveStep, runSteps } from "./steps.js";
import * as support from "./support.js";

const INSTALL_SCRIPT = join(support.repository, "editors/helix/install");

const CONFIG = `
[editor]
lsp.display-inlay-hints = true
end-of-line-diagnostics = "hint"
`;

test("Helix", async (context) => {
  const project = support.copyExample("shop");
  const nativeProject = support.createNativeProject();
  const env = { ...support.createCleanEnvironment(), COLORTERM: "truecolor" };
  const execute = (program, ...rest) =>
    execFileSync(program, rest, { cwd: project, env, encoding: "utf8", stdio: "pipe" });
  const socket = join(support.createTempDirectory(), "tmux");
  const runTmux = (...rest) => execute("tmux", "-u", "-S", socket, ...rest);
  const sendKeys = (...keys) => runTmux("send-keys", ...keys);
  const waitForMatch = (pattern, ...flags) =>
    support.waitUntil(() => assert.match(runTmux("capture-pane", "-p", ...flags), pattern));

  execute(INSTALL_SCRIPT);
  writeFileSync(join(env.HOME, ".config/helix/config.toml"), CONFIG);
  runTmux("new-session", "-d", "-x", "200", "-y", "50", "hx", "checkout.layout:18");
  context.after(() => runTmux("kill-server"));

  await runSteps(context, {
    // A colour starts right before the variant.
    "it highlights": () => waitForMatch(/\dmprimary/, "-e"),
    "the hint appears": () => waitForMatch(/pay "Pay €76.50" +at 448,384/),
    "a code action accepts it": async () => {
      sendKeys("Space", "a");
      await waitForMatch(/Place.*448,384/);
      sendKeys("Enter");
      await waitForMatch(/checkout\.layout *\[\+\]/);
    },
    "an overlap is reported as it is typed, on a line that indents itself": async () => {
      sendKeys("o", "link help at 48,168", "Escape");
      await waitForMatch(/ 19 {4}link help at 48,168.*overlaps/);
      sendKeys("u");
    },
    ...createSaveStep({ save: () => sendKeys(":write", "Enter") }, project),
    "a command gives the preview's address": async () => {
      sendKeys(":lsp-workspace-command reglet.preview", "Enter");
      await waitForMatch(/preview is at http:/);
      const [address] = runTmux("capture-pane", "-p").match(/http:\S+/);
      assert.equal((await fetch(address)).status, 200);
    },
    "a dashboard gets an inlay hint": async () => {
      sendKeys(`:open '${join(nativeProject, "checkout.json")}'`, "Enter");
      await waitForMatch(/12x8 at 12,4/);
    },
    "a dialog gets a diagnostic and a code action": async () => {
      sendKeys(`:open '${join(nativeProject, "backup.rc")}'`, "Enter", ":17", "Enter");
      await waitForMatch(/IDCANCEL,143,.*overlaps/);
      sendKeys("x", "Space", "a");
      await waitForMatch(/Move/);
      sendKeys("Enter");
      await waitForMatch(/ 17 .*IDCANCEL,163,103/);
    },
  });
});

/** The names that `hx --health` lists as the servers of `language`. */
function listServers(language, env) {
  const report = execFileSync("hx", ["--health", language], { env, encoding: "utf8" });
  const [section] = stripVTControlCharacters(report).split("Configured debug adapter");
  return Array.from(section.matchAll(/^ {2}\S+ (\S+):/gm), (match) => match[1]);
}

test("the install script keeps Helix's default servers, and the user's own", () => {
  const [defaultEnv, env] = [support.createCleanEnvironment(), support.createCleanEnvironment()];
  const languagesFile = join(env.HOME, ".config/helix/languages.toml");
  mkdirSync(dirname(languagesFile), { recursive: true });
  writeFileSync(languagesFile, '[[language]]\nname = "yaml"\nlanguage-servers = ["clangd"]');

  const output = execFileSync(INSTALL_SCRIPT, { env, encoding: "utf8", stdio: "pipe" });
  assert.deepEqual(output.match(/You have configured [\w-]+/g), ["You have configured yaml"]);
  assert.deepEqual(listServers("yaml", env), ["clangd"]);
  for (const language of ["json", "c-sharp", "xml", "pascal", "cpp"]) {
    assert.deepEqual(listServers(language, env), [...listServers(language, defaultEnv), "reglet"]);
  }

  const installed = readFileSync(languagesFile, "utf8");
  execFileSync(INSTALL_SCRIPT, { env, stdio: "pipe" });
  assert.equal(readFileSync(languagesFile, "utf8"), installed);
});

// Real VS Code in Chromium: code-server, with the extension packaged and installed as a user's is.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as support from "./support.js";

const BASE_SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "window.commandCenter": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Opens `file` of `project`, which VS Code does not trust unless `trusted` is set. */
export async function openInVSCode(context, project, file, { settings, trusted, ...pageOptions }) {
  const dataDirectory = support.createTempDirectory();
  const vsix = join(dataDirectory, "reglet.vsix");
  const buildScript = join(support.repository, "editors/vscode/build.mjs");
  execFileSync(process.execPath, [buildScript, "--server", support.reglet, "--out", vsix]);
  mkdirSync(join(dataDirectory, "User"));
  writeFileSync(
    join(dataDirectory, "User/settings.json"),
    JSON.stringify({ ...BASE_SETTINGS, ...settings }),
  );

  const installDirectory = join(process.env.REGLET_TOOLS, "code-server");
  const node = join(installDirectory, "bin/node");
  const entry = [
    join(installDirectory, "share/code-server/out/node/entry.js"),
    "--user-data-dir",
    dataDirectory,
  ];
  // The usual PATH, so that only the server inside the extension can be found.
  const env = {
    ...support.createCleanEnvironment(),
    PATH: process.env.PATH,
    EXTENSIONS_GALLERY: "{}",
  };
  execFileSync(node, [...entry, "--install-extension", vsix], { env, stdio: "pipe" });

  const flags = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-proxy"];
  flags.push("--disable-telemetry", "--disable-update-check");
  if (trusted) flags.push("--disable-workspace-trust");
  const address = await startServer(context, node, [...entry, ...flags], env);

  const page = await support.openPage(context, pageOptions);
  await page.goto(`${address}?folder=${encodeURIComponent(project)}`);
  await page.getByRole("treeitem", { name: file }).dblclick();
  return page;
}

async function startServer(context, program, args, env) {
  // A process group of its own, so that its extension host ends with it.
  const server = spawn(program, args, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  context.after(() => process.kill(-server.pid, "SIGKILL") && exited);
  let log = "";
  server.stdout.on("data", (chunk) => {
    log += chunk;
  });
  return support.waitUntil(() => {
    const address = log.match(/listening on (http:\S+\/)/)?.[1];
    if (!address) throw new Error(`code-server has not started:\n${log}`);
    return address;
  });
}

export const locatePreview = (page) =>
  page.frameLocator("iframe.webview").frameLocator("#active-frame");

/** Chooses from the quick input: `>` and a command's title, or `:` and a line. */
export async function runQuickInput(page, text, row = text.slice(1)) {
  const match = page.locator(".quick-input-list .monaco-list-row.focused", { hasText: row });
  // Retried, since the workbench may still be loading its commands.
  await support.waitUntil(async () => {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(text);
    await match.waitFor({ timeout: 5000 });
  });
  await page.keyboard.press("Enter");
  await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
}

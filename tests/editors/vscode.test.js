// Real VS Code with the packaged extension, driven by its keyboard and mouse.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { locatePreview, openInVSCode, runQuickInput } from "./code-server.js";
import {
  createCompanionStep,
  createNativeSteps,
  createPreviewSteps,
  createSaveStep,
  createTextSteps,
  runSteps,
} from "./steps.js";
import {
  copyExample,
  createNativeProject,
  createTempDirectory,
  reglet,
  waitUntil,
} from "./support.js";

/**
 * VS Code saves every change by itself, which is how the test waitForMatch the text. Only with a delay
 * above a second does the tab show that a save is still under way.
 */
const SETTINGS = { "files.autoSave": "afterDelay", "files.autoSaveDelay": 1001 };

/** Writes a script for `reglet.path` that creates `markerFile`, and then runs `command`. */
function createServerScript(directory, command = "") {
  const [path, markerFile] = [join(directory, "server"), join(directory, "ran")];
  writeFileSync(path, `#!/bin/sh\ntouch "${markerFile}"\n${command}\n`, { mode: 0o755 });
  return { path, markerFile };
}

/** Sets the workspace's `reglet.path` to a script that fails. Returns its marker file. */
function configureWorkspaceServer(project) {
  const { path, markerFile } = createServerScript(project);
  mkdirSync(join(project, ".vscode"));
  writeFileSync(join(project, ".vscode/settings.json"), JSON.stringify({ "reglet.path": path }));
  return markerFile;
}

function createEditor(page, project, initialFile) {
  let file = initialFile;
  const { keyboard } = page;
  const getTextOf = async (selector) =>
    (await page.locator(selector).allInnerTexts()).join("\n").replaceAll("\u00a0", " ");
  async function focusEditor() {
    await page.locator(".tab", { hasText: file }).click();
    await page.locator(".editor-instance .monaco-editor.focused").waitFor();
  }
  return {
    getText: () => readFileSync(join(project, file), "utf8"),
    getErrors: () => getTextOf(".markers-panel .monaco-list-row"),
    getHints: () => getTextOf('.view-line [class*="dyn-rule"]'),
    accept: () => keyboard.press("Alt+Enter"),
    save: () => keyboard.press("Control+S"),
    async open(name) {
      // With the preview focused, the file would open in the preview's editor group.
      await focusEditor();
      file = name;
      await page.getByRole("treeitem", { name, exact: true }).dblclick();
      await page.locator(".tab.active", { hasText: name }).waitFor();
    },
    async goToLine(line) {
      await focusEditor();
      await runQuickInput(page, `:${line}`);
    },
    async typeLineBelow(text) {
      await keyboard.press("Control+Enter");
      await keyboard.insertText(text);
    },
    async deleteLineEnd(count) {
      await keyboard.press("End");
      for (let step = 0; step < count; step++) await keyboard.press("Shift+ArrowLeft");
      await keyboard.press("Delete");
    },
    async undo() {
      // An undo during a save would pass for the saved text, and never reach the disk.
      await page.locator(".tab.dirty").waitFor({ state: "detached" });
      await focusEditor();
      await keyboard.press("Control+Z");
    },
    async applyCodeAction(title) {
      const action = page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
      // A hint or a diagnostic that arrives late closes the menu.
      await waitUntil(async () => {
        await keyboard.press("Escape");
        await keyboard.press("Control+.");
        await action.waitFor({ timeout: 5000 });
      });
      while (!(await action.getAttribute("class")).includes("focused")) {
        await keyboard.press("ArrowDown");
      }
      await keyboard.press("Enter");
    },
    async openPreview() {
      await keyboard.press("Control+K");
      await keyboard.press("v");
      return locatePreview(page);
    },
  };
}

test("VS Code", async (context) => {
  const project = copyExample("shop");
  const markerFile = configureWorkspaceServer(project);
  const page = await openInVSCode(context, project, "checkout.layout", { settings: SETTINGS });
  const editor = createEditor(page, project, "checkout.layout");
  const waitForStatus = (text) => page.locator(".statusbar-item", { hasText: text }).waitFor();

  await runSteps(context, {
    "an untrusted workspace gets the bundled server, not its own": async () => {
      await waitForStatus("Restricted Mode");
      await waitForStatus(/Reglet: \d+ screens/);
      assert.equal(existsSync(markerFile), false);
      await runQuickInput(page, ">View: Toggle Problems");
    },
    ...createTextSteps(editor),
    ...createPreviewSteps(editor),
    ...createSaveStep(editor, project),
    "the preview outlives a restart of the server": async () => {
      const pay = locatePreview(page).locator('[data-path="checkout/pay"]');
      await pay.evaluate((box) => box.ownerDocument.body.classList.add("stale"));
      await runQuickInput(page, ">Reglet: Restart Server");
      await locatePreview(page).locator('body:not(.stale) [data-path="checkout/pay"]').waitFor();
    },
    "Arrange Screen places the unplaced components": async () => {
      await editor.goToLine(18);
      await editor.typeLineBelow("button back");
      await runQuickInput(page, ">Reglet: Arrange Screen");
      await waitUntil(() => assert.match(editor.getText(), /button back.* at \d+,\d+/));
    },
    "once trusted, the workspace's server is run, and its failure is shown": async () => {
      await runQuickInput(page, ">Workspaces: Manage Workspace Trust");
      await page
        .locator(".workspace-trust-editor .monaco-button", { hasText: /^Trust/ })
        .first()
        .click();
      await waitUntil(() => assert.ok(existsSync(markerFile)));
      await waitForStatus("Reglet: stopped");
    },
    "the server comes back when its setting is fixed": async () => {
      writeFileSync(join(project, ".vscode/settings.json"), "{}");
      await waitForStatus(/Reglet: \d+ screens/);
    },
  });
});

test("VS Code on native files", async (context) => {
  const project = createNativeProject();
  const { path, markerFile } = createServerScript(createTempDirectory(), `exec "${reglet}" "$@"`);
  const settings = { ...SETTINGS, "reglet.path": path };
  const page = await openInVSCode(context, project, "package.json", { settings });
  const editor = createEditor(page, project, "package.json");
  const statusItem = page.locator(".statusbar-item", { hasText: "Reglet" });
  const titleButton = page.locator(".editor-actions").getByLabel("Open Preview to the Side");

  await runSteps(context, {
    "the extension starts no server for a JSON file with no screen": async () => {
      await runQuickInput(page, ">Developer: Show Running Extensions");
      await page.locator(".runtime-extensions-editor .extension", { hasText: "Reglet" }).waitFor();
      await runQuickInput(page, ">View: Toggle Problems");
      assert.equal(existsSync(markerFile), false);
    },
    ...createNativeSteps(editor),
    "a dashboard keeps its language, and gets the status item and the title button": async () => {
      await editor.open("checkout.json");
      await page.locator('[id="status.editor.mode"]', { hasText: "JSON" }).waitFor();
      await statusItem.waitFor();
      await titleButton.waitFor();
      assert.equal(existsSync(markerFile), true);
    },
    "a JSON file with no screen gets neither": async () => {
      await editor.open("package.json");
      await statusItem.waitFor({ state: "hidden" });
      await titleButton.waitFor({ state: "hidden" });
    },
    "JSON still has one formatter": async () => {
      await editor.goToLine(1);
      await runQuickInput(page, ">Format Document");
      await waitUntil(() => assert.match(editor.getText(), /^\{\n/));
    },
    ...createCompanionStep(editor),
  });
});

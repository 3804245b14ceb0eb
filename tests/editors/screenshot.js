// Retakes the README's pictures in real VS Code:
//
//   source .ci/env && REGLET=$PWD/target/debug/reglet node tests/editors/screenshot.js

import { join } from "node:path";
import { test } from "node:test";
import { locatePreview, openInVSCode, runQuickInput } from "./code-server.js";
import { copyExample, repository } from "./support.js";

const VIEWPORT = { width: 1400, height: 560 };

const settings = {
  "breadcrumbs.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.fontFamily": "JetBrains Mono, monospace",
  "editor.fontSize": 14,
  "editor.lineHeight": 22,
  "editor.lightbulb.enabled": "off",
  "editor.matchBrackets": "never",
  "editor.occurrencesHighlight": "off",
  "editor.scrollBeyondLastLine": false,
  "editor.stickyScroll.enabled": false,
  "workbench.activityBar.location": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
};

/** Opens `file` of an example beside its preview, with the cursor at `position`. */
async function openExample(context, example, file, position) {
  const page = await openInVSCode(context, copyExample(example, example), file, {
    settings: { ...settings, "window.title": example },
    trusted: true,
    viewport: VIEWPORT,
    deviceScaleFactor: 1.5,
    colorScheme: "dark",
  });
  await page.locator(".statusbar-item", { hasText: /Reglet: \d+ screens/ }).waitFor();
  await runQuickInput(page, ">View: Close Primary Side Bar");
  await runQuickInput(page, ">Reglet: Open Preview to the Side");
  await runQuickInput(page, `:${position}`, "line");
  await locatePreview(page).locator(".selected, [data-ghost]").first().waitFor();
  return page;
}

async function saveScreenshot(page, name) {
  // Scroll bars fade out, and the preview's zoom is animated.
  await page.waitForTimeout(3000);
  await page.screenshot({ path: join(repository, "docs/images", name) });
}

test("the dashboard", async (context) => {
  const page = await openExample(context, "dashboards", "checkout.json", "39");
  await page.locator(".view-line", { hasText: "12,4" }).waitFor();
  await saveScreenshot(page, "vscode.png");
});

test("the dialog", async (context) => {
  const page = await openExample(context, "dialogs", "backup.rc", "16");
  await page.keyboard.press("Alt+F8");
  await page.locator(".marker-widget").waitFor();
  await saveScreenshot(page, "vscode-dialog.png");
});

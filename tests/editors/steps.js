// Test steps on the example projects, shared by the editors.
//
// An `editor` has methods that send keyboard and mouse input, and getters for what it displays.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { reglet, waitUntil } from "./support.js";

const UNPLACED = '  button/primary pay "Pay €76.50"';
const PLACED = `${UNPLACED} at 448,384`;
/** It overlaps the first input. The emoji shifts any edit that counts columns wrongly. */
const OVERLAPPING = 'link help "Help 🌿" at 48,168';

const findLine = async (editor, substring) =>
  (await editor.getText()).split("\n").find((line) => line.includes(substring));

export const findLineNumber = async (editor, substring) =>
  (await editor.getText()).split("\n").findIndex((line) => line.includes(substring)) + 1;

const waitForPayLine = (editor, expected) =>
  waitUntil(async () => assert.equal(await findLine(editor, "primary pay"), expected));

export const waitForMatch = (read, pattern) =>
  waitUntil(async () => assert.match(await read(), pattern));

/** Runs steps in order, and stops at the first that fails, since each builds on the one before. */
export async function runSteps(context, steps) {
  for (const [name, step] of Object.entries(steps)) {
    let passed = false;
    await context.test(name, async () => {
      await step();
      passed = true;
    });
    if (!passed) return;
  }
}

export function createTextSteps(editor) {
  return {
    "the hint appears, and accepting it is one edit": async () => {
      await editor.goToLine(await findLineNumber(editor, "primary pay"));
      await waitForMatch(editor.getHints, /at 448,384/);
      await editor.accept();
      await waitForPayLine(editor, PLACED);
      await editor.undo();
      await waitForPayLine(editor, UNPLACED);
    },
    "a code action places it too": async () => {
      await waitForMatch(editor.getHints, /at 448,384/);
      await editor.applyCodeAction("448,384");
      await waitForPayLine(editor, PLACED);
    },
    "an overlap is reported as it is typed, on a line that indents itself": async () => {
      await editor.typeLineBelow(OVERLAPPING);
      await waitForMatch(editor.getErrors, /overlaps.*holder/);
      await waitForMatch(editor.getText, new RegExp(`^  ${OVERLAPPING}$`, "m"));
    },
    "a quick fix resolves it": async () => {
      await editor.applyCodeAction("Move");
      await waitForMatch(editor.getText, /^ {2}link help "Help 🌿" at (?!48,168)\d+,\d+$/m);
      await waitUntil(async () => assert.doesNotMatch(await editor.getErrors(), /overlaps/));
    },
  };
}

export function createPreviewSteps(editor) {
  let preview;
  const locatePay = () => preview.locator('[data-path="checkout/pay"]');
  return {
    "the preview opens": async () => {
      preview = await editor.openPreview();
      await locatePay().waitFor();
    },
    "it follows the cursor": async () => {
      await editor.goToLine(await findLineNumber(editor, " holder "));
      await preview.locator('[data-path="checkout/holder"].selected').waitFor();
    },
    "a click on a suggestion places the component": async () => {
      await editor.goToLine(await findLineNumber(editor, "primary pay"));
      await editor.deleteLineEnd(PLACED.length - UNPLACED.length);
      await waitForPayLine(editor, UNPLACED);
      // In a narrow pane the numbers on the drawing cover each other, so this clicks the list.
      await preview.locator(".suggestion").first().click();
      await waitForPayLine(editor, PLACED);
    },
    "a drag moves it": async () => {
      await preview.locator("[data-ghost]").first().waitFor({ state: "detached" });
      await dragBy(locatePay(), { heights: 4 });
      await waitForMatch(editor.getText, /pay "Pay €76.50" at 448,5\d\d$/m);
    },
    "one undo reverts the drag": async () => {
      await editor.undo();
      await waitForPayLine(editor, PLACED);
    },
  };
}

/** For a project from `createNativeProject`. */
export function createNativeSteps(editor) {
  let preview;
  const locateCancel = () => preview.locator('[data-path="IDD_OPTIONS/IDCANCEL"]');
  return {
    "a panel without gridPos gets an inlay hint, which can be accepted": async () => {
      await editor.open("checkout.json");
      await editor.goToLine(await findLineNumber(editor, '"Latency"'));
      await waitForMatch(editor.getHints, /12x8 at 12,4/);
      await editor.accept();
      await waitForMatch(editor.getText, /"gridPos": \{ "h": 8, "w": 12, "x": 12, "y": 4 \}/);
    },
    "an overlap in a dialog is reported, and a code action resolves it": async () => {
      await editor.open("backup.rc");
      await waitForMatch(editor.getErrors, /IDCANCEL.* overlaps .*IDOK/);
      await editor.goToLine(await findLineNumber(editor, "IDCANCEL"));
      await editor.applyCodeAction("Move");
      await waitUntil(async () => assert.match(await findLine(editor, "IDCANCEL"), /,163,103,/));
      await waitUntil(async () => assert.doesNotMatch(await editor.getErrors(), /overlaps/));
    },
    "the preview follows the cursor in a dialog": async () => {
      preview = await editor.openPreview();
      await locateCancel().waitFor();
      await editor.goToLine(await findLineNumber(editor, "IDC_BROWSE"));
      await preview.locator('[data-path="IDD_OPTIONS/IDC_BROWSE"].selected').waitFor();
    },
    "a drag in the preview edits the dialog": async () => {
      await dragBy(locateCancel(), { widths: -3 });
      const expected = /^ {4}PUSHBUTTON {6}"Cancel",IDCANCEL,\d\d?,103,50,14$/;
      await waitUntil(async () => assert.match(await findLine(editor, "IDCANCEL"), expected));
    },
  };
}

/** The typed line takes the value that is next in the saved header. */
export function createCompanionStep(editor) {
  return {
    "a new control's identifier is defined in the open resource.h": async () => {
      await editor.open("resource.h");
      await editor.goToLine(1);
      await editor.typeLineBelow("#define IDC_TYPED 1014");
      await editor.open("backup.rc");
      await editor.goToLine(await findLineNumber(editor, "IDC_BROWSE"));
      await editor.applyCodeAction("Duplicate");
      await editor.open("resource.h");
      await waitForMatch(editor.getText, /IDC_TYPED 1014\n#define IDC_BROWSE2 1015$/m);
      assert.doesNotMatch(await editor.getErrors(), /reglet/);
    },
  };
}

export function createSaveStep(editor, project) {
  return {
    "the saved project checks clean": async () => {
      await editor.save();
      const checkArguments = ["check", "--deny-warnings", project];
      await waitUntil(() => execFileSync(reglet, checkArguments, { stdio: "pipe" }));
    },
  };
}

/** Drags `box` by multiples of its own size, which do not depend on the zoom. */
async function dragBy(box, { widths = 0, heights = 0 }) {
  const { x, y, width, height } = await box.boundingBox();
  const { mouse } = box.page();
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(x + width * (0.5 + widths), y + height * (0.5 + heights), { steps: 4 });
  await mouse.up();
}

// The preview on native files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPreview } from "./browser-support.js";
import { waitUntil } from "./support.js";

const DIALOG = `IDD_FIND DIALOGEX 0, 0, 240, 130
BEGIN
    PUSHBUTTON "Go", IDC_GO, 10, 10, 40, 14
    GROUPBOX "Options", IDC_OPTIONS, 100, 4, 130, 80
    COMBOBOX IDC_MODE, 10, 60, 60, 80, CBS_DROPDOWNLIST
    PUSHBUTTON "Secret", IDC_SECRET, 10, 100, 50, 14, NOT WS_VISIBLE
END
`;

test("a control stays selected when it is dragged into a group box", async (context) => {
  const { page, drag, read, findBox } = await openPreview(context, { "a.rc": DIALOG });
  await drag("IDC_GO", 3, 2);
  await findBox("IDC_OPTIONS/IDC_GO").waitFor();
  // It snaps to the vertical centre of the group box.
  await waitUntil(() => assert.match(read("a.rc"), /IDC_GO, 130, 37, 40, 14/));
  await page.locator("#undo:enabled").waitFor();
  await page.keyboard.press("ArrowRight");
  await waitUntil(() => assert.equal(read("a.rc"), DIALOG.replace("10, 10", "131, 37")));
});

test("a computed field is refused with its cause", async (context) => {
  const { page, read, findBox, waitForText } = await openPreview(context, { "a.rc": DIALOG });
  await findBox("IDC_MODE").click();
  await page.keyboard.press("Control+ArrowDown");
  await waitForText("#status", /the height of IDC_MODE is computed from/);
  assert.equal(read("a.rc"), DIALOG);
});

test("a hidden control is drawn when it is selected", async (context) => {
  const { page, waitForText } = await openPreview(context, { "a.rc": DIALOG });
  await waitForText("#hidden", /IDC_SECRET/);
  assert.doesNotMatch(await page.locator("#drawing").textContent(), /Secret/);
  await page.click("#hidden button");
  await waitForText("#drawing", /Secret/);
});

test("a panel is shown where Grafana puts it, and stays during a syntax error", async (context) => {
  const createPanel = (title, x) => ({ type: "stat", title, gridPos: { x, y: 0, w: 6, h: 4 } });
  const text = JSON.stringify(
    { title: "d", schemaVersion: 39, panels: [createPanel("cpu", 0), createPanel("disk", 6)] },
    null,
    2,
  );
  const { page, startDrag, read, write, findBox, waitForText } = await openPreview(context, {
    "a.json": text,
  });
  await startDrag("disk", 1, 1);
  await waitForText("#status", /6x4 at 12,0/);
  await page.mouse.up();
  await waitUntil(() => assert.equal(read("a.json"), text.replace('"x": 6', '"x": 12')));
  write("a.json", text.slice(0, -20));
  await page.locator("#status .failure").waitFor();
  assert.ok(await findBox("disk").isVisible());
  write("a.json", text);
  await waitForText("#status", /6x4 at 6,0/);
});

test("an edit to a .resx is saved, shown and undone", async (context) => {
  const { page, read, write, findBox, waitForText } = await openPreview(context, "winforms");
  const original = read("DeliveryForm.resx");
  await findBox("send").click();
  await page.keyboard.press("ArrowLeft");
  await page.locator('[data-path$="/send"][x="236"]').waitFor();
  assert.equal(read("DeliveryForm.resx"), original.replace("237, 100", "236, 100"));
  await page.keyboard.press("Control+z");
  await waitForText("#status", /at 237,100/);
  assert.equal(read("DeliveryForm.resx"), original);
  write("DeliveryForm.resx", original.replace("237, 100", "230, 100"));
  await waitForText("#status", /at 230,100/);
});

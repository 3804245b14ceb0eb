// The preview page's selection, status line, history and tabs, and the HTML export.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, openPreview } from "./browser-support.js";
import { reglet, waitUntil } from "./support.js";

const LONG_LABEL = "Confirm and pay for this order";
const FORM = `screen form 640x400 {
  button pay "${LONG_LABEL}" 100x40 at 40,40
  image photo 300x200 at 200,20
  divider rule 400x1 at 40,300
}
`;
const openForm = (context) =>
  openPreview(context, { "a.layout": FORM, "b.layout": FORM.replace("form", "other") });

test("the selected box is dragged from under a larger sibling", async (context) => {
  const { drag, read, waitForText } = await openForm(context);
  await drag("pay", 2, 0);
  await waitForText("#diagnostics", /overlaps/);
  await waitUntil(() => assert.match(read("a.layout"), /100x40 at 240,40/));
  await drag("pay", -2, 0);
  await waitForText("#status", /pay 100x40 at 40,40/);
  await waitUntil(() => assert.equal(read("a.layout"), FORM));
});

for (const selector of [".suggestion", '[data-ghost="1"]']) {
  test(`a double click on ${selector} accepts one suggestion`, async (context) => {
    const text = FORM.replace("}", "  button first 80x30\n  button second 80x30\n}");
    const { page, read, waitForText } = await openPreview(context, { "a.layout": text });
    await page.locator(selector).first().hover();
    assert.ok(await page.locator("#help").isVisible());
    await page.mouse.down();
    await page.mouse.up();
    await waitForText(".suggestion >> nth=0", /second/);
    await page.locator(selector).first().hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.click("#undo");
    await waitUntil(() => assert.equal(read("a.layout"), text));
  });
}

test("the status line follows a deleted and restored file or directory", async (context) => {
  const { directory, page, drag, write, waitForText } = await openForm(context);
  for (const path of [join(directory, "a.layout"), directory]) {
    await drag("pay", 0, 2);
    await waitForText("#status", /at 40,120/);
    rmSync(path, { recursive: true });
    await waitForText("#status", /is missing/);
    await page.keyboard.press("ArrowDown");
    mkdirSync(directory, { recursive: true });
    write("a.layout", FORM);
    await waitForText("#status", /at 40,4[01]$/);
  }
});

test("eight tabs all follow an edit", async (context) => {
  const { page, drag } = await openForm(context);
  const tabs = [];
  while (tabs.length < 7) {
    tabs.push(await page.context().newPage());
    await tabs.at(-1).goto(page.url());
    await tabs.at(-1).locator('[data-path="form/pay"]').waitFor();
  }
  await drag("pay", 0, 2);
  for (const tab of tabs) await tab.locator('[data-path="form/pay"][y="120"]').waitFor();
});

test("a reload keeps the history and the theme, and undo stops at the first edit", async (context) => {
  const { page, drag, read, waitForText } = await openForm(context);
  await drag("pay", 0, 2);
  await page.locator("#undo:enabled").waitFor();
  await page.click("#theme");
  await page.reload();
  await page.locator("html.dark #undo:enabled").click();
  await waitUntil(() => assert.equal(read("a.layout"), FORM));
  await page.keyboard.press("Control+z");
  await waitForText("#status", /nothing to undo$/);
});

test("keys work after a pick, and zooming in shows a truncated label", async (context) => {
  const { page, findBox, waitForText } = await openForm(context);
  await findBox("pay").waitFor();
  await page.focus("#screens");
  await page.selectOption("#screens", { label: "b.layout" });
  await waitForText("#status", /other/);
  assert.equal(await findBox("pay").textContent(), LONG_LABEL);
  for (let step = 0; step < 4; step++) await page.keyboard.press("-");
  await waitForText("#drawing", /…/);
  for (let step = 0; step < 8; step++) await page.keyboard.press("+");
  await waitForText("#drawing", new RegExp(LONG_LABEL));
});

test("a divider is selected from beside it", async (context) => {
  const { page, findBox, waitForText } = await openForm(context);
  const { x, y, width, height } = await findBox("rule").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2 + 3);
  await waitForText("#status", /rule 400x1/);
});

test("the HTML export has heading levels, switches, labels and links", async () => {
  const input = `screen s 800x600 {
    title "Title" 300x40 at 220,0
    heading "Heading" 300x40 at 220,40
    label "Email" 100x20 at 220,100
    input email 200x32 at 220,124
    switch "Notify" 200x24 at 220,180
    sidebar 200x600 at 0,0 {
      item "Orders" 200x32 at 0,0
    }
  }`;
  const page = await browser.newPage();
  await page.setContent(
    execFileSync(reglet, ["export", "-", "--to", "html"], { input, encoding: "utf8" }),
  );
  const getFontSize = (tag) =>
    page.locator(tag).evaluate((node) => Number.parseFloat(getComputedStyle(node).fontSize));
  assert.ok((await getFontSize("h1")) > (await getFontSize("h2")));
  const { width, height } = await page.getByRole("switch").boundingBox();
  assert.ok(width > height * 1.5);
  await page.getByText("Email").click();
  assert.equal(await page.locator(":focus").getAttribute("data-name"), "email");
  assert.equal(await page.locator("aside a").textContent(), "Orders");
});

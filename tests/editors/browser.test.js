// `reglet preview` in Chromium, with a real mouse and keyboard.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { copyExample, launchChromium, reglet, TIMEOUT_MS, waitUntil } from "./support.js";

const project = copyExample("shop");
const file = join(project, "checkout.layout");
const original = readFileSync(file, "utf8");
const pageErrors = [];
let server, browser, page;

before(async () => {
  server = spawn(reglet, ["preview", "--no-open"], { cwd: project });
  const [url] = await once(server.stdout, "data");
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
  page.setDefaultTimeout(TIMEOUT_MS);
  page.on("pageerror", (error) => pageErrors.push(error.message));
  page.on(
    "console",
    (message) => message.type() === "error" && pageErrors.push(message.readText()),
  );
  await page.goto(String(url).trim());
});

afterEach(() => assert.deepEqual(pageErrors.splice(0), []));

after(async () => {
  await browser?.close();
  server.kill();
});

const findBox = (name) => page.locator(`[data-path="checkout/${name}"]`);
const readText = () => readFileSync(file, "utf8");
const waitForPayGeometry = (geometry) =>
  waitUntil(() => assert.equal(/"Pay[^"]*" ?(.*)/.exec(readText())[1], geometry));
const waitForText = (selector, pattern) =>
  waitUntil(async () => assert.match(await page.locator(selector).textContent(), pattern));

/** Saves the checkout screen as another program would, and waits until it is drawn. */
async function saveExternally(pay, mark = `v${performance.now().toFixed()}`) {
  const marked = original.replace(/(title.*)"Checkout"/, `$1"${mark}"`);
  writeFileSync(file, marked.replace(/("Pay[^"]*").*/, `$1 ${pay}`));
  await waitForText("#drawing", new RegExp(mark));
}

/** Presses on the middle of `target` and moves by this many of the screen's units. */
async function startDrag(target, dx, dy) {
  const zoom = (await findBox("header").boundingBox()).width / 960;
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + dx * zoom, y + height / 2 + dy * zoom, { steps: 4 });
}

test("the picker switches to another file, and a reload stays there", async () => {
  await page.selectOption("#screens", { label: "checkout.layout" });
  await findBox("header").waitFor();
  await page.reload();
  await findBox("header").waitFor();
});

test("a click on a ghost writes its position, and undo reverts it", async () => {
  const shown = await page.locator(".suggestion .subject").first().textContent();
  await page.locator('[data-ghost="1"]').click();
  await waitForPayGeometry(/at .*/.exec(shown)[0]);
  await page.locator('[data-path="checkout/pay"].selected').waitFor();
  await page.keyboard.press("Control+z");
  await waitUntil(() => assert.equal(readText(), original));
  await page.click("#redo");
  await waitForPayGeometry(/at .*/.exec(shown)[0]);
});

test("a drag snaps to a line, and is saved only when it is dropped", async () => {
  await saveExternally("at 448,384");
  await startDrag(findBox("pay"), -413, 0);
  await waitForText("#status", /at 32,384/);
  await page.locator("#guides path").first().waitFor({ state: "attached" });
  await waitForPayGeometry("at 448,384");
  await page.mouse.up();
  await waitForPayGeometry("at 32,384");
});

test("a drag shows what it would overlap and break, and Escape cancels it", async () => {
  await saveExternally("at 448,384 where in middle");
  await startDrag(findBox("pay"), 0, -224);
  await waitForText("#diagnostics", /pay overlaps/);
  await waitForText("#status", /breaks pay where in middle/);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await waitForText("#status", /at 448,384$/);
  await waitForPayGeometry("at 448,384 where in middle");
});

test("handles resize, and arrow keys move by the grid", async () => {
  await saveExternally("160x40 at 448,384");
  await findBox("pay").click();
  await startDrag(page.locator('[data-handles="start none"]'), -80, 0);
  await page.mouse.up();
  await waitForPayGeometry("240x40 at 368,384");
  for (const key of ["ArrowDown", "ArrowDown", "Control+ArrowDown"]) await page.keyboard.press(key);
  await waitForPayGeometry("240x48 at 368,400");
});

test("the drawing stays up through a syntax error", async () => {
  await saveExternally("at 448,384");
  const whole = await findBox("pay").boundingBox();
  await saveExternally("at 448,");
  await page.locator("#diagnostics .is-error").waitFor();
  assert.deepEqual(await findBox("pay").boundingBox(), whole);
});

test("a label is text", async () => {
  await saveExternally("at 448,384", "<b id=made>&amp;</b>");
  assert.equal(await page.locator("#made").count(), 0);
});

test("zoom, fit and the dark theme", async () => {
  const fitted = await findBox("header").boundingBox();
  await page.click("#zoom-in");
  assert.ok((await findBox("header").boundingBox()).width > fitted.width * 1.2);
  await page.click("#fit");
  assert.deepEqual(await findBox("header").boundingBox(), fitted);
  const getPaperColour = () =>
    page.locator(".paper").evaluate((rect) => getComputedStyle(rect).fill);
  const light = await getPaperColour();
  await page.emulateMedia({ colorScheme: "dark" });
  await waitUntil(async () => assert.notEqual(await getPaperColour(), light));
});

test("the page reports a stopped server", async () => {
  page.removeAllListeners("console");
  server.kill();
  await waitForText("#status", /has stopped/);
});

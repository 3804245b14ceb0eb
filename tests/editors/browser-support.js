// Starts `reglet preview` on a temporary directory, and drives its page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import {
  createTempDirectory,
  launchChromium,
  reglet,
  repository,
  TIMEOUT_MS,
  waitUntil,
} from "./support.js";

export const browser = await launchChromium();
after(() => browser.close());

/** `files` maps each name to its text, or is the name of a format whose samples are copied. */
export async function openPreview(context, files) {
  const directory = createTempDirectory();
  const read = (name) => readFileSync(join(directory, name), "utf8");
  const write = (name, text) => writeFileSync(join(directory, name), text);
  if (typeof files === "string") {
    cpSync(join(repository, "server/adapters/tests/samples", files), directory, {
      recursive: true,
    });
  } else {
    for (const [name, text] of Object.entries(files)) write(name, text);
  }
  const server = spawn(reglet, ["preview", "--no-open"], { cwd: directory });
  const url = String(await once(server.stdout, "data")).trim();
  const browserContext = await browser.newContext({ viewport: { width: 1400, height: 800 } });
  browserContext.setDefaultTimeout(TIMEOUT_MS);
  const pageErrors = [];
  browserContext.on("weberror", (error) => pageErrors.push(error.error().message));
  context.after(async () => {
    await browserContext.close();
    server.kill();
    assert.deepEqual(pageErrors, []);
  });
  const page = await browserContext.newPage();
  await page.goto(url);
  const findBox = (name) => page.locator(`[data-path$="/${name}"]`);
  const waitForText = (selector, pattern) =>
    waitUntil(async () => assert.match(await page.locator(selector).textContent(), pattern));
  /** Presses on the centre of a box, and moves by multiples of its size, without releasing. */
  const startDrag = async (name, widths, heights) => {
    // A redraw can replace the element between its lookup and its measurement.
    let box;
    await waitUntil(async () => {
      box = await findBox(name).boundingBox();
      assert.ok(box);
    });
    const { x, y, width, height } = box;
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width * (0.5 + widths), y + height * (0.5 + heights), { steps: 3 });
  };
  const drag = (...args) => startDrag(...args).then(() => page.mouse.up());
  return { directory, page, read, write, findBox, waitForText, startDrag, drag };
}

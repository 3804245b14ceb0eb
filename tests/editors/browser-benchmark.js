// How soon the preview follows typing: from an editor's `didChange` until Chromium has the new
// drawing laid out, and until it has painted it, which also waits for the display's next frame.
//
//   REGLET=target/release/reglet CHROMIUM=chromium node tests/editors/browser-benchmark.js

import { spawn } from "node:child_process";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { copyExample, launchChromium, reglet } from "./support.js";

const COMPONENTS = Number(process.argv[2] ?? 200);
const [WARM_UP, EDITS] = [10, 100];
const TYPES = ["label", "input", "select", "checkbox", "button/primary"];

/** Cards of nine fields each. The first card is at `x`, and the first field has `label`. */
function createScreenText({ label = "Field", x = 16, above = 0, last = "" }) {
  const lines = [...Array(above).fill("// a note"), "screen big 1616x1400 scroll {"];
  for (let card = 0; card * 10 < COMPONENTS; card++) {
    const at = [card ? 16 + (card % 5) * 320 : x, 16 + Math.floor(card / 5) * 320];
    lines.push(`  card c${card} 288x304 at ${at} {`);
    for (let n = 0; n < 9; n++) {
      const caption = card + n ? `Field ${card}.${n}` : label;
      lines.push(`    ${TYPES[n % 5]} f${n} "${caption}" 256x24 at 16,${8 + n * 32}`);
    }
    lines.push("  }");
  }
  return [...lines, last, "}", ""].join("\n");
}

/** Every edit also changes the label, which is how the page is known to have caught up. */
const SCENARIOS = {
  "type in a label": () => ({}),
  "move a card of nine": (n) => ({ x: 16 + (n % 2) * 8 }),
  "add a line above all": (n) => ({ above: n % 2 }),
  "type beside suggestions": () => ({ last: "  button/primary save" }),
};

function startServer(cwd) {
  const server = spawn(resolve(reglet), ["lsp"], { cwd, stdio: ["pipe", "pipe", "inherit"] });
  const pendingRequests = new Map();
  let unread = Buffer.alloc(0);
  server.stdout.on("data", (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    for (;;) {
      const head = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString("latin1", 0, 40));
      const end = head ? head[0].length + Number(head[1]) : Infinity;
      if (unread.length < end) return;
      const message = JSON.parse(unread.toString("utf8", head[0].length, end));
      if (!message.method) pendingRequests.get(message.id)(message.result);
      unread = unread.subarray(end);
    }
  });
  const notify = (method, params, id) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  const request = (method, params) =>
    new Promise((resolveRequest) =>
      notify(method, params, pendingRequests.set(pendingRequests.size + 1, resolveRequest).size),
    );
  return { notify, request, stop: () => server.stdin.end() };
}

/** Runs in the page: notes when `label` is laid out, and when it is painted. */
function observeLabel(label) {
  const drawing = document.getElementById("drawing");
  const now = () => performance.timeOrigin + performance.now();
  globalThis.shown = new Promise((done) => {
    new MutationObserver((changes, observer) => {
      const added = changes.flatMap((change) => [...change.addedNodes]);
      if (!added.some((part) => part.textContent === label)) return;
      observer.disconnect();
      drawing.getBoundingClientRect();
      const laidOut = now();
      requestAnimationFrame(() => setTimeout(() => done([laidOut, now()])));
    }).observe(drawing, { childList: true });
  });
}

function formatPercentiles(times) {
  const sorted = times.slice(WARM_UP).sort((a, b) => a - b);
  const at = (fraction) => sorted[Math.floor(sorted.length * fraction)].toFixed(1);
  return `${at(0.5)} / ${at(0.95)}`;
}

const project = copyExample("shop");
const uri = pathToFileURL(join(project, "big.layout")).href;
const { notify, request, stop } = startServer(project);
await request("initialize", { capabilities: {}, rootUri: pathToFileURL(project).href });
notify("initialized", {});
let version = 0;
const opened = { uri, languageId: "layout", version, text: createScreenText({}) };
notify("textDocument/didOpen", { textDocument: opened });
const cursor = { textDocument: { uri }, position: { line: 0, character: 0 } };
const command = { command: "reglet.preview", arguments: [cursor] };
const url = await request("workspace/executeCommand", command);

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(url);
await page.locator('[data-path="big/c0"]').waitFor();

console.log(`${COMPONENTS} components, ${EDITS} edits each; median / 95th percentile, in ms`);
const table = {};
for (const [name, change] of Object.entries(SCENARIOS)) {
  const times = [];
  for (let n = 0; n < WARM_UP + EDITS; n++) {
    const label = `Edit ${++version}`;
    const contentChanges = [{ text: createScreenText({ label, ...change(n) }) }];
    await page.evaluate(observeLabel, label);
    // A fast typist's pace, out of step with the display.
    await sleep(50 + ((n * 7) % 17));
    const sent = performance.timeOrigin + performance.now();
    notify("textDocument/didChange", { textDocument: { uri, version }, contentChanges });
    times.push((await page.evaluate(() => globalThis.shown)).map((time) => time - sent));
  }
  const [laidOut, painted] = [0, 1].map((column) =>
    formatPercentiles(times.map((pair) => pair[column])),
  );
  table[name] = { "laid out": laidOut, painted };
}
console.table(table);
await browser.close();
stop();

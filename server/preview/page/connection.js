// The transport to the session: through the editor in a webview, and over HTTP in a browser.

/** @import { Message, Update } from "./protocol.js" */
/** @typedef {{ postMessage(message: Message): void }} Port */

/** @type {Port | undefined} */
const editor = Reflect.get(globalThis, "acquireVsCodeApi")?.();

const RECONNECT_DELAY_MS = 1000;

let sessionUrl = "";
/** @type {Message[]} The first is being posted. */
const outbox = [];

/** @param {Message} message */
export function send(message) {
  if (editor) return editor.postMessage(message);
  const last = outbox.at(-1);
  // Drag messages are cumulative, so a queued one is superseded.
  if (outbox.length > 1 && last?.type === "drag" && !last.isDropped && message.type === "drag") {
    outbox.pop();
  }
  if (outbox.push(message) === 1) postInOrder();
}

async function postInOrder() {
  for (; outbox.length > 0; outbox.shift()) {
    const headers = { "content-type": "application/json" };
    const posted = fetch(sessionUrl, { method: "POST", headers, body: JSON.stringify(outbox[0]) });
    // `connect` reports a stopped server.
    await posted.catch(() => {});
  }
}

/**
 * Opens a session, and receives its updates until it ends.
 * @param {(update: Update) => void} onUpdate
 */
async function pollSession(onUpdate) {
  sessionUrl = `sessions/${await (await fetch("sessions", { method: "POST" })).json()}`;
  send({ type: "ready" });
  for (;;) {
    // A hidden tab leaves the browser's six connections to the visible ones.
    if (document.hidden) {
      await new Promise((resolve) =>
        document.addEventListener("visibilitychange", resolve, { once: true }),
      );
    }
    const response = await fetch(sessionUrl);
    if (!response.ok) return;
    for (const update of await response.json()) onUpdate(update);
  }
}

/**
 * @param {(update: Update) => void} onUpdate
 * @param {() => void} onDisconnect
 */
export async function connect(onUpdate, onDisconnect) {
  if (editor) {
    addEventListener(
      "message",
      (event) => event.origin === origin && onUpdate(JSON.parse(event.data)),
    );
    return send({ type: "ready" });
  }
  for (;;) {
    await pollSession(onUpdate).catch(onDisconnect);
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_DELAY_MS));
  }
}

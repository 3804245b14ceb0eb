// Keyboard shortcuts.

import { camera } from "./camera.js";
import { send } from "./connection.js";
import { byId } from "./dom.js";
import { cancelDrag } from "./pointer.js";
import { stage } from "./stage.js";
import { ZOOM_STEP } from "./toolbar.js";

/**
 * The action bound to the key, if any.
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function findAction(event) {
  const key = event.key.toLowerCase();
  const withControl = event.ctrlKey || event.metaKey;
  if (key === "escape") return () => cancelDrag() || stage.select(null);
  if (stage.isDragging || event.altKey) return;
  if (withControl && (key === "z" || key === "y")) {
    return () => send({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
  }
  if (event.target === byId("screens") && key.startsWith("arrow")) return;
  if (key.startsWith("arrow")) return createNudgeAction(key, withControl, event.shiftKey);
  if (withControl) return;
  if (/^[1-9]$/.test(key)) return () => event.repeat || stage.accept(Number(key));
  if (key === "+" || key === "=") return () => camera.zoomBy(ZOOM_STEP);
  if (key === "-") return () => camera.zoomBy(1 / ZOOM_STEP);
  if (key === "0") return () => camera.fit();
  const next =
    event.target === byId("stage") ? findNavigationTarget(key, event.shiftKey) : undefined;
  return next && (() => stage.select(next.node));
}

/**
 * @param {string} key
 * @param {boolean} resize
 * @param {boolean} far
 */
function createNudgeAction(key, resize, far) {
  const { frame, selected } = stage;
  if (!frame || !selected) return;
  const vertical = key === "arrowup" || key === "arrowdown";
  const nudge = { vertical, forward: key === "arrowright" || key === "arrowdown", resize, far };
  return () => send({ type: "nudge", revision: frame.revision, node: selected.node, nudge });
}

/**
 * Tab goes through the boxes in the order of the text, and then leaves the drawing. Shift+Enter
 * goes to the container.
 * @param {string} key
 * @param {boolean} backwards
 */
function findNavigationTarget(key, backwards) {
  const boxes = stage.frame?.boxes.toSorted((a, b) => a.node - b.node) ?? [];
  const own = stage.selected;
  if (key === "enter" && backwards) return boxes.find((box) => box.node === own?.parent);
  if (key === "tab") return boxes[(own ? boxes.indexOf(own) : -1) + (backwards ? -1 : 1)];
}

export function startKeyboard() {
  document.addEventListener("keydown", (event) => {
    const action = findAction(event);
    if (!action) return;
    event.preventDefault();
    // VS Code listens on the window, and would act on the key too.
    event.stopPropagation();
    action();
  });
}

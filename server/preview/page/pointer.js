// Clicks, drags and the wheel. The session does the snapping, and sends each step as a frame.

import { camera } from "./camera.js";
import { send } from "./connection.js";
import { byId } from "./dom.js";
import { stage } from "./stage.js";

/** @import { Box, DragHandle } from "./protocol.js" */
/** @typedef {(event: PointerEvent, isDropped: boolean) => void} Gesture */

/** In window pixels: the movement that starts a drag, and the range of snapping. */
const DRAG_THRESHOLD = 3;
const SNAP_DISTANCE = 6;

/** @type {Gesture | undefined} */
let gesture;
/** 2 during the second click of a double click. Pointer events do not report it. */
let clickCount = 0;

/**
 * @param {Event} event
 * @param {string} name
 */
function findTargetAttribute(event, name) {
  const target = event.target instanceof Element ? event.target : undefined;
  return target?.closest(`[${name}]`)?.getAttribute(name);
}

/** @param {PointerEvent} event */
function handlePointerDown(event) {
  if (event.button > 1 || !event.isPrimary) return;
  byId("stage").setPointerCapture(event.pointerId);
  gesture = event.button === 0 ? createGesture(event) : createPanGesture(event, () => {});
}

/** @param {PointerEvent} event */
function createGesture(event) {
  const { frame, selected } = stage;
  const number = findTargetAttribute(event, "data-number");
  const handles = /** @type {DragHandle[] | undefined} */ (
    findTargetAttribute(event, "data-handles")?.split(" ")
  );
  const target =
    frame?.boxes[[...byId("boxes").children].indexOf(/** @type {Element} */ (event.target))];
  const onClick = () => {
    // By the second click of a double click, the next component's suggestion may be here.
    if (number && clickCount < 2) stage.accept(Number(number));
    else if (!number && !handles) stage.select(target?.node ?? null);
  };
  if (frame && selected && (handles || isOnSelection(event, target))) {
    return createDragGesture(
      event,
      frame.revision,
      selected.node,
      handles ?? ["whole", "whole"],
      onClick,
    );
  }
  if (!frame || !target) return createPanGesture(event, onClick);
  stage.select(target.node);
  return createDragGesture(event, frame.revision, target.node, ["whole", "whole"], () => {});
}

/**
 * Whether a drag from here moves the selected box. It has priority over all but its descendants.
 * @param {PointerEvent} event
 * @param {Box | undefined} target The frontmost box under the pointer.
 */
function isOnSelection(event, target) {
  const boxes = new Map(stage.frame?.boxes.map((box) => [box.node, box]));
  for (let box = target; box; box = boxes.get(box.parent)) {
    if (box.parent === stage.selectedNode) return false;
  }
  const elements = document.elementsFromPoint(event.clientX, event.clientY);
  return elements.some((candidate) => candidate.matches("#boxes .selected"));
}

/**
 * @param {PointerEvent} start
 * @param {PointerEvent} event
 */
function exceedsDragThreshold(start, event) {
  return Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > DRAG_THRESHOLD;
}

/**
 * @param {PointerEvent} start
 * @param {() => void} onClick Called instead if the pointer does not move.
 * @returns {Gesture}
 */
function createPanGesture(start, onClick) {
  let last = start;
  return (event, isDropped) => {
    if (last !== start || exceedsDragThreshold(start, event)) {
      camera.panBy(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    } else if (isDropped) {
      onClick();
    }
  };
}

/**
 * @param {PointerEvent} start
 * @param {number} revision
 * @param {number} node
 * @param {DragHandle[]} handles
 * @param {() => void} onClick Called instead if the pointer does not move.
 * @returns {Gesture}
 */
function createDragGesture(start, revision, node, handles, onClick) {
  const from = toDrawingPoint(start);
  return (event, isDropped) => {
    if (!stage.isDragging && !exceedsDragThreshold(start, event))
      return isDropped ? onClick() : undefined;
    stage.isDragging = !isDropped;
    const delta = toDrawingPoint(event).map((at, axis) => at - from[axis]);
    if (event.shiftKey) delta[Math.abs(delta[0]) > Math.abs(delta[1]) ? 1 : 0] = 0;
    const snapDistance = event.altKey ? 0 : SNAP_DISTANCE / camera.zoom;
    send({ type: "drag", revision, node, drag: { handles, delta, snapDistance }, isDropped });
  };
}

/** @param {MouseEvent} event */
function toStagePoint(event) {
  const { left, top } = byId("stage").getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @param {MouseEvent} event */
function toDrawingPoint(event) {
  const [x, y] = toStagePoint(event);
  return [(x - camera.x) / camera.zoom, (y - camera.y) / camera.zoom];
}

/** Returns whether there was a drag to cancel. */
export function cancelDrag() {
  const wasDragging = stage.isDragging;
  if (wasDragging) send({ type: "cancel" });
  gesture = undefined;
  stage.isDragging = false;
  return wasDragging;
}

/** @param {WheelEvent} event */
function handleWheel(event) {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 16;
  const [dx, dy] = [event.deltaX * pixels, event.deltaY * pixels];
  // A pinch comes as a wheel with Ctrl, in far smaller steps than a mouse's.
  if (event.ctrlKey || event.metaKey) {
    camera.zoomBy(Math.exp(-Math.min(Math.max(dy, -20), 20) / 100), toStagePoint(event));
  } else if (event.shiftKey && dx === 0) {
    camera.panBy(-dy, 0);
  } else {
    camera.panBy(-dx, -dy);
  }
}

export function startPointer() {
  const surface = byId("stage");
  surface.addEventListener("pointerdown", handlePointerDown);
  surface.addEventListener("mousedown", (event) => {
    clickCount = event.detail;
  });
  surface.addEventListener("pointermove", (event) => event.isPrimary && gesture?.(event, false));
  surface.addEventListener("pointerup", (event) => {
    if (!event.isPrimary) return;
    gesture?.(event, true);
    gesture = undefined;
  });
  surface.addEventListener("pointercancel", cancelDrag);
  surface.addEventListener("wheel", handleWheel, { passive: false });
  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, (event) => {
      stage.highlightSuggestion(Number(findTargetAttribute(event, "data-number")) || null);
    });
  }
}

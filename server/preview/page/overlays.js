// The elements drawn over the wireframe: hit boxes, suggestion numbers and resize handles.

import { createSvgElement, setArea } from "./dom.js";

/** @import { Area, Box } from "./protocol.js" */

/** Each handle's position along a side, as a fraction. */
const HANDLE_POSITIONS = { start: 0, none: 0.5, end: 1 };
/** In the drawing's pixels. A thinner box gets a wider pointer target. */
const MIN_TARGET_SIZE = 8;

/** @param {Box} box */
export function createHitBox({ path, label, area }) {
  const rect = createSvgElement("rect");
  rect.setAttribute("data-path", path);
  rect.classList.toggle("thin", Math.min(area[2], area[3]) < MIN_TARGET_SIZE);
  setArea(rect, area);
  if (label) rect.append(Object.assign(createSvgElement("title"), { textContent: label }));
  return rect;
}

/**
 * A suggestion's number, on its top-left corner, or beside the earlier ones that are there.
 * @param {number} number
 * @param {number[][]} corners
 */
export function createBadge(number, corners) {
  const [x, y] = corners[number - 1];
  const isNear = (/** @type {number[]} */ other) => Math.hypot(other[0] - x, other[1] - y) < 26;
  const offset = corners.slice(0, number - 1).filter(isNear).length * 22;
  const created = createSvgElement("g");
  created.setAttribute("transform", `translate(${x} ${y})`);
  created.innerHTML = `<g class="pinned" data-number="${number}" data-ghost="${number}">
    <circle cx="${offset}" r="10"/><text x="${offset}" y="4">${number}</text></g>`;
  return created;
}

/** @param {Area} area */
export function createHandles([x, y, w, h] = [0, 0, 0, 0]) {
  const created = createSvgElement("g");
  let markup = `<rect class="bounds" x="${x}" y="${y}" width="${w}" height="${h}"/>`;
  for (const [across, left] of Object.entries(HANDLE_POSITIONS)) {
    for (const [down, top] of Object.entries(HANDLE_POSITIONS)) {
      // No handle covers the centre, by which the box is dragged.
      const isCentredX = across === "none" || w < MIN_TARGET_SIZE;
      const isCentredY = down === "none" || h < MIN_TARGET_SIZE;
      if (isCentredX && isCentredY) continue;
      // Mostly outside, so that a small box can still be dragged.
      const [dx, dy] = [left, top].map((at) => (at - 0.5) * 4 - 3.5);
      markup += `<g transform="translate(${x + w * left} ${y + h * top})">
        <rect class="pinned" data-handles="${across} ${down}" x="${dx}" y="${dy}"
          width="7" height="7" rx="1.5"/></g>`;
    }
  }
  return Object.assign(created, { innerHTML: markup });
}

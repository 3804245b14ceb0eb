import { correctBounds, verticalCompactor } from "react-grid-layout/core";

export const COLUMN_COUNT = 24;

/** @typedef {{ x: number, y: number, w: number, h: number }} Box */

/**
 * Where Grafana displays `boxes`: it sorts them, and passes them to react-grid-layout.
 * @param {Box[]} boxes
 * @returns {Box[]} In the order of `boxes`.
 */
export function computeDisplayedBoxes(boxes) {
  const layout = boxes
    .map((box, index) => ({ ...box, i: String(index) }))
    .toSorted((a, b) => a.y - b.y || a.x - b.x);
  return verticalCompactor
    .compact(correctBounds(layout, { cols: COLUMN_COUNT }), COLUMN_COUNT)
    .toSorted((a, b) => Number(a.i) - Number(b.i))
    .map(({ x, y, w, h }) => ({ x, y, w, h }));
}

// Zoom and pan.

import { byId } from "./dom.js";

/** @import { Area } from "./protocol.js" */

const MARGIN = 28;
/** In window pixels. */
const MIN_LEGIBLE_FONT_SIZE = 8;

class Camera {
  /** Window pixels per pixel of the drawing. */
  zoom = 1;
  /** Where the drawing's origin is on the stage. */
  x = 0;
  y = 0;
  /** Until the user zooms or pans, the drawing follows the size of the window. */
  isFitting = true;
  /** @type {Area} */
  extent = [0, 0, 1, 1];
  /** The stage, kept here because asking for it would force a layout. */
  size = [1, 1];

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      this.size = [contentRect.width, contentRect.height];
      if (this.isFitting) this.fit();
    }).observe(byId("stage"));
  }

  /** @param {Area} extent */
  setExtent(extent) {
    const changed = String(extent) !== String(this.extent);
    this.extent = extent;
    if (changed && this.isFitting) this.fit();
  }

  /** Shows it all, but a long page only from its top, at a size that can be read. */
  fit() {
    const [x, y, w, h] = this.extent;
    const [width, height] = this.size.map((side) => Math.max(side - 2 * MARGIN, 1));
    const across = Math.min(width / w, 2);
    const whole = Math.min(across, height / h);
    const zoom = whole < Math.min(across, 1) / 2 ? Math.min(across, 1) : whole;
    const top = Math.max((height - h * zoom) / 2, 0);
    this.#setTransform(zoom, MARGIN + (width - w * zoom) / 2 - x * zoom, MARGIN + top - y * zoom);
    this.isFitting = true;
  }

  /**
   * @param {number} factor
   * @param {number[]} fixed The point of the stage that stays where it is.
   */
  zoomBy(factor, [x, y] = this.size.map((side) => side / 2)) {
    const zoom = Math.min(Math.max(this.zoom * factor, Math.min(this.zoom, 0.05)), 16);
    const ratio = zoom / this.zoom;
    this.#setTransform(zoom, x - (x - this.x) * ratio, y - (y - this.y) * ratio);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  panBy(dx, dy) {
    this.#setTransform(this.zoom, this.x + dx, this.y + dy);
  }

  /**
   * Pans just enough to bring `area` into view.
   * @param {Area} area
   */
  reveal([x, y, w, h]) {
    /** @type {(start: number, length: number, viewport: number) => number} */
    const shift = (start, length, viewport) => {
      if (start + length > 0 && start < viewport) return 0;
      return Math.max(Math.min(viewport - MARGIN - start - length, 0), MARGIN - start);
    };
    const dx = shift(this.x + x * this.zoom, w * this.zoom, this.size[0]);
    const dy = shift(this.y + y * this.zoom, h * this.zoom, this.size[1]);
    if (dx || dy) this.panBy(dx, dy);
  }

  /**
   * @param {number} zoom
   * @param {number} x
   * @param {number} y
   */
  #setTransform(zoom, x, y) {
    Object.assign(this, { zoom, x, y, isFitting: false });
    const matrix = [zoom, 0, 0, zoom, Math.round(x), Math.round(y)];
    byId("world").setAttribute("transform", `matrix(${matrix})`);
    // Handles, numbers and measures keep their size at any zoom.
    byId("overlay").style.setProperty("--unzoom", String(1 / zoom));
    byId("zoom").textContent = `${Math.round(zoom * 100)}%`;
    this.updateLabels();
  }

  /** Shows each truncated label in full, in a smaller font, if that is legible at this zoom. */
  updateLabels() {
    for (const text of byId("drawing").querySelectorAll("text[data-full]")) {
      const { dataset, style } = /** @type {SVGTextElement} */ (text);
      const isLegible = Number(dataset.fullSize) * this.zoom >= MIN_LEGIBLE_FONT_SIZE;
      if (isLegible === Boolean(style.fontSize)) continue;
      dataset.truncated ??= text.textContent;
      text.textContent = (isLegible ? dataset.full : dataset.truncated) ?? "";
      style.fontSize = isLegible ? `${dataset.fullSize}px` : "";
    }
  }
}

export const camera = new Camera();

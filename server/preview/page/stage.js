// The drawing, and what lies over it: hit boxes, suggestions, guides and the selection.

import { camera } from "./camera.js";
import { send } from "./connection.js";
import { byId, createSvgElement, patchChildren, patchDrawing } from "./dom.js";
import { createBadge, createHandles, createHitBox } from "./overlays.js";

/** @import { Box, Frame, Suggestion } from "./protocol.js" */

class Stage {
  /** @type {Frame | undefined} */
  frame;
  /** @type {number | null} Ahead of the frame's, just after a click. */
  selectedNode = null;

  /** While a box is dragged, the camera stays still and the handles are hidden. */
  get isDragging() {
    return byId("selection").classList.contains("dragging");
  }

  set isDragging(isDragging) {
    byId("selection").classList.toggle("dragging", isDragging);
  }

  /** @param {Frame} frame */
  show(frame) {
    const isNewSelection = frame.selected !== this.frame?.selected;
    if (isNewSelection || frame.revision !== this.frame?.revision)
      this.selectedNode = frame.selected;
    this.frame = frame;
    const highlights = frame.diagnostics.map((diagnostic) => diagnostic.svg).reverse();
    patchDrawing(byId("drawing"), frame.parts.concat(highlights.filter(Boolean)));
    camera.updateLabels();
    this.#showBoxes(frame.boxes);
    this.#showSuggestions(frame.suggestions);
    this.#showSelection();
    this.highlightSuggestion(null);
    if (frame.extent && !this.isDragging) camera.setExtent(frame.extent);
    const focus =
      this.selected ?? frame.suggestions.find((suggestion) => suggestion.node === frame.selected);
    if (focus?.area[2] && isNewSelection && !this.isDragging) camera.reveal(focus.area);
  }

  get selected() {
    return this.frame?.boxes.find((box) => box.node === this.selectedNode);
  }

  /** @param {number | null} node */
  select(node) {
    if (!this.frame) return;
    this.selectedNode = node;
    this.#showSelection();
    send({ type: "select", revision: this.frame.revision, node });
  }

  /** @param {number} number Of a suggestion, from 1. */
  accept(number) {
    const suggestion = this.frame?.suggestions[number - 1];
    if (!this.frame || !suggestion) return;
    const { node, geometry } = suggestion;
    send({ type: "accept", revision: this.frame.revision, node, geometry });
  }

  /**
   * Shows the guides of suggestion `number`, else of the moved box, else of the best suggestion.
   * @param {number | null} number
   */
  highlightSuggestion(number) {
    const { suggestions = [], guides = "", selected } = this.frame ?? {};
    const best = suggestions.find((suggestion) => suggestion.node === selected) ?? suggestions[0];
    const suggestion = number ? suggestions[number - 1] : guides ? undefined : best;
    patchDrawing(byId("guides"), [suggestion?.guides ?? guides].filter(Boolean));
    for (const part of document.querySelectorAll("[data-number]")) {
      part.classList.toggle("highlighted", part.getAttribute("data-number") === String(number));
    }
  }

  /** @param {Box[]} boxes */
  #showBoxes(boxes) {
    const keys = boxes.map(({ path, label, area }) => `${path} ${label} ${area}`);
    patchChildren(byId("boxes"), keys, (index) => createHitBox(boxes[index]));
  }

  /** @param {Suggestion[]} suggestions */
  #showSuggestions(suggestions) {
    const keys = suggestions.map((suggestion, index) => `${index} ${suggestion.svg}`).reverse();
    // A better suggestion is drawn in front.
    patchChildren(byId("suggested-boxes"), keys, (fromLast) => {
      const number = suggestions.length - fromLast;
      const body = Object.assign(createSvgElement("g"), { innerHTML: suggestions[number - 1].svg });
      body.setAttribute("data-number", String(number));
      return body;
    });
    const corners = suggestions.map(({ area }) => area.slice(0, 2));
    const badgeKeys = corners.map((_, index) => String(corners.slice(0, index + 1)));
    patchChildren(byId("badges"), badgeKeys, (index) => createBadge(index + 1, corners));
  }

  #showSelection() {
    const box = this.selected;
    byId("boxes").querySelector(".selected")?.classList.remove("selected");
    if (box && this.frame) {
      byId("boxes").children[this.frame.boxes.indexOf(box)].classList.add("selected");
    }
    patchChildren(byId("selection"), box ? [String(box.area)] : [], () => createHandles(box?.area));
  }
}

export const stage = new Stage();

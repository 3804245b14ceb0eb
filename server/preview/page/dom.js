// Building and patching elements. Only the renderer's SVG is ever parsed; all else is set as text.

/** @import { Area } from "./protocol.js" */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function createElement(tag, className, ...children) {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

/** @param {string} tag */
export function createSvgElement(tag) {
  return document.createElementNS("http://www.w3.org/2000/svg", tag);
}

/**
 * A message's words, with those in backquotes as code.
 * @param {string} message
 */
export function formatMessage(message) {
  return message.split("`").map((run, n) => (n % 2 ? createElement("code", "", run) : run));
}

/**
 * @param {Element} rect
 * @param {Area} area
 */
export function setArea(rect, area) {
  ["x", "y", "width", "height"].forEach((name, n) => {
    rect.setAttribute(name, String(area[n]));
  });
}

/** @type {WeakMap<Element, string>} */
const keyOfElement = new WeakMap();

/**
 * Gives `parent` one child for each key. Children that it has already are kept where they are, so
 * the browser styles and lays out only what an edit has changed.
 * @param {Element} parent
 * @param {string[]} keys
 * @param {(index: number) => Element} createChild
 */
export function patchChildren(parent, keys, createChild) {
  const expectedKeys = new Set(keys);
  for (const child of [...parent.children]) {
    if (!expectedKeys.has(keyOfElement.get(child) ?? "")) child.remove();
  }
  let next = parent.firstElementChild;
  keys.forEach((key, index) => {
    if (next && keyOfElement.get(next) === key) {
      next = next.nextElementSibling;
    } else {
      keyOfElement.set(parent.insertBefore(createChild(index), next), key);
    }
  });
  while (parent.childElementCount > keys.length) parent.lastElementChild?.remove();
}

/**
 * @param {Element} layer
 * @param {string[]} parts From the renderer, which escapes all that users write.
 */
export function patchDrawing(layer, parts) {
  patchChildren(layer, parts, (index) =>
    Object.assign(createSvgElement("g"), { innerHTML: parts[index] }),
  );
}

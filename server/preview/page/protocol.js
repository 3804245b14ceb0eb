// The types of `src/frame.rs` and `src/message.rs`.

/** @typedef {[x: number, y: number, w: number, h: number]} Area In the drawing's pixels. */
/** @typedef {{ node: number, parent: number, path: string, label: string | null, isHidden: boolean, area: Area }} Box */
/** @typedef {{ node: number | null, line: number, severity: string, message: string, svg: string }} Diagnostic */
/** @typedef {{ text: string, isError: boolean }} Status */

/**
 * @typedef {object} Suggestion
 * @property {number} node
 * @property {string} geometry
 * @property {string} title
 * @property {number} confidence
 * @property {string} reason
 * @property {Area} area
 * @property {string} svg
 * @property {string} guides
 */

/**
 * @typedef {object} Frame
 * @property {"frame"} type
 * @property {number} revision
 * @property {Area | null} extent
 * @property {string[]} parts
 * @property {Box[]} boxes
 * @property {number | null} selected
 * @property {Diagnostic[]} diagnostics
 * @property {Suggestion[]} suggestions
 * @property {string} guides
 * @property {Status} status
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 */

/**
 * @typedef {object} Choices
 * @property {"choices"} type
 * @property {{ uri: string, title: string }[]} files
 * @property {string} uri
 * @property {string[]} screens
 * @property {number} screen
 */

/** @typedef {Frame | Choices} Update */
/** @typedef {"whole" | "start" | "end" | "none"} DragHandle */
/** @typedef {{ handles: DragHandle[], delta: number[], snapDistance: number }} Drag */
/** @typedef {{ vertical: boolean, forward: boolean, resize: boolean, far: boolean }} Nudge */

/**
 * @typedef {{ type: "ready" | "cancel" | "undo" | "redo" }
 *   | { type: "show", uri: string, screen: number }
 *   | { type: "select", revision: number, node: number | null }
 *   | { type: "drag", revision: number, node: number, drag: Drag, isDropped: boolean }
 *   | { type: "nudge", revision: number, node: number, nudge: Nudge }
 *   | { type: "accept", revision: number, node: number, geometry: string }} Message
 */

export {};

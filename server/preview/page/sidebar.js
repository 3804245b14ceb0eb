// The lists of suggestions, diagnostics and hidden components, and the status line.

import { byId, createElement, formatMessage, patchChildren } from "./dom.js";
import { stage } from "./stage.js";

/** @import { Box, Frame, Suggestion, Diagnostic, Status } from "./protocol.js" */

/** @param {Frame} frame */
export function showSidebar({ suggestions, diagnostics, boxes, status }) {
  const suggestionKeys = suggestions.map((g, n) =>
    [n, g.title, g.geometry, g.confidence, g.reason].join(),
  );
  patchChildren(byId("suggestions"), suggestionKeys, (index) =>
    createSuggestionRow(suggestions[index], index + 1),
  );
  const diagnosticKeys = diagnostics.map(({ node, line, severity, message }) =>
    [node, line, severity, message].join(),
  );
  patchChildren(byId("diagnostics"), diagnosticKeys, (index) =>
    createDiagnosticRow(diagnostics[index]),
  );
  const hiddenBoxes = boxes.filter((box) => box.isHidden).sort((a, b) => a.node - b.node);
  const hiddenKeys = hiddenBoxes.map(({ node, path, label }) => [node, path, label].join());
  patchChildren(byId("hidden"), hiddenKeys, (index) => createHiddenRow(hiddenBoxes[index]));
  showStatus(status);
}

/** @param {Status} status */
export function showStatus({ text, isError }) {
  const kind = isError ? "failure" : "info";
  patchChildren(byId("status"), [kind + text], () =>
    createElement("span", kind, ...formatMessage(text)),
  );
}

/**
 * @param {Suggestion} suggestion
 * @param {number} number
 */
function createSuggestionRow({ title, geometry, confidence, reason }, number) {
  const row = createElement(
    "button",
    "row suggestion",
    createElement("span", "marker", String(number)),
    createElement("span", "subject", createElement("b", "", title), " ", geometry),
    createElement("span", "aside", `${Math.round(confidence * 100)}%`),
    createElement("span", "reason", ...formatMessage(reason)),
  );
  row.dataset.number = String(number);
  // By the second click of a double click, this position holds the next component's suggestion.
  row.addEventListener("click", (event) => event.detail < 2 && stage.accept(number));
  return row;
}

/** @param {Diagnostic} diagnostic */
function createDiagnosticRow({ node, line, severity, message }) {
  const row = createElement(
    "button",
    `row is-${severity}`,
    createElement("span", "marker", severity === "hint" ? "i" : "!"),
    createElement("span", "message", ...formatMessage(message)),
    createElement("span", "aside", `line ${line + 1}`),
  );
  row.title = severity;
  row.addEventListener("click", () => stage.select(node));
  return row;
}

/** @param {Box} box */
function createHiddenRow({ node, path, label }) {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const row = createElement(
    "button",
    "hidden-row",
    createElement("code", "", name),
    " ",
    label ?? "",
  );
  row.addEventListener("click", () => stage.select(node));
  return row;
}

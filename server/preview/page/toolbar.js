// The screen picker and the buttons.

import { camera } from "./camera.js";
import { send } from "./connection.js";
import { byId } from "./dom.js";

/** @import { Choices, Frame } from "./protocol.js" */

export const ZOOM_STEP = 1.25;

const picker = /** @type {HTMLSelectElement} */ (byId("screens"));
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let shownScreen = "";

/**
 * The screens of the displayed file, among the other files.
 * @param {Choices} choices
 */
export function showChoices({ files, uri, screens, screen }) {
  const entries = document.createDocumentFragment();
  for (const file of files) {
    const isShown = file.uri === uri;
    if (!isShown || screens.length < 2) {
      entries.append(new Option(file.title, `0 ${file.uri}`, false, isShown));
      continue;
    }
    const group = Object.assign(document.createElement("optgroup"), { label: file.title });
    screens.forEach((name, n) => {
      group.append(new Option(name, `${n} ${uri}`, false, n === screen));
    });
    entries.append(group);
  }
  picker.replaceChildren(entries);
  picker.value = `${screen} ${uri}`;
  document.title = [screens[screen], "Reglet"].filter(Boolean).join(" – ");
  if (shownScreen !== picker.value) camera.fit();
  shownScreen = picker.value;
}

/** @param {Frame} frame */
export function showHistory({ canUndo, canRedo }) {
  byId("undo").toggleAttribute("disabled", !canUndo);
  byId("redo").toggleAttribute("disabled", !canRedo);
}

/** The theme of VS Code, which it names on the body, else the system's, unless the button chose one. */
function applyTheme() {
  const kind = document.body.dataset.vscodeThemeKind;
  const isDark = kind ? !kind.endsWith("light") : systemIsDark.matches;
  const chosen = sessionStorage.getItem("theme");
  document.documentElement.classList.toggle("dark", chosen ? chosen === "dark" : isDark);
}

function toggleTheme() {
  const isDark = document.documentElement.classList.toggle("dark");
  sessionStorage.setItem("theme", isDark ? "dark" : "light");
}

function resetTheme() {
  sessionStorage.removeItem("theme");
  applyTheme();
}

export function startToolbar() {
  // Arrow keys step through a closed picker, which then has to keep the focus.
  let isStepping = false;
  picker.addEventListener("keydown", (event) => {
    isStepping = event.key.startsWith("Arrow") && !event.altKey;
    setTimeout(() => {
      isStepping = false;
    });
  });
  picker.addEventListener("change", () => {
    const uri = picker.value.slice(picker.value.indexOf(" ") + 1);
    send({ type: "show", uri, screen: Number.parseInt(picker.value, 10) });
    if (!isStepping) byId("stage").focus();
  });
  const actions = {
    undo: () => send({ type: "undo" }),
    redo: () => send({ type: "redo" }),
    "zoom-out": () => camera.zoomBy(1 / ZOOM_STEP),
    zoom: () => camera.zoomBy(1 / camera.zoom),
    "zoom-in": () => camera.zoomBy(ZOOM_STEP),
    fit: () => camera.fit(),
    theme: toggleTheme,
    "toggle-sidebar": () => byId("sidebar").toggleAttribute("hidden"),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  const attributeFilter = ["data-vscode-theme-kind"];
  new MutationObserver(resetTheme).observe(document.body, { attributeFilter });
  systemIsDark.addEventListener("change", resetTheme);
  applyTheme();
}

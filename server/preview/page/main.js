// The page keeps no layout of its own: it shows the last frame, and reports what the user does.

import { connect } from "./connection.js";
import { startKeyboard } from "./keyboard.js";
import { startPointer } from "./pointer.js";
import { showSidebar, showStatus } from "./sidebar.js";
import { stage } from "./stage.js";
import { showChoices, showHistory, startToolbar } from "./toolbar.js";

startToolbar();
startPointer();
startKeyboard();
connect(
  (update) => {
    if (update.type === "choices") return showChoices(update);
    showSidebar(update);
    showHistory(update);
    stage.show(update);
  },
  () => showStatus({ text: "Reglet has stopped, so this is out of date", isError: true }),
);

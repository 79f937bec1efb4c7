// Starts all that the first picture does not need: the tabs, their modes and the dialogs.

import { byId, find, iconButton } from "./dom.js";
import { startExports } from "./export/panel.js";
import { fold } from "./fold.js";
import { Inspector } from "./inspector.js";
import { PatternMode } from "./modes/pattern.js";
import { startProofs } from "./modes/proof.js";
import { StepsMode } from "./modes/steps.js";
import { startSurvey } from "./modes/survey.js";
import { WalkMode } from "./modes/walk.js";
import { startRulePanel } from "./rule/panel.js";
import { showPresets } from "./rule/presets.js";
import { state, update, watch } from "./state.js";

function startTabs() {
  const tabs = [...byId("tabs").querySelectorAll("button")].filter((tab) => !tab.hidden);
  tabs.forEach((tab, at) => {
    tab.addEventListener("click", () => {
      fold(false);
      update({ mode: tab.value });
    });
    tab.addEventListener("keydown", (event) => {
      const next = tabs.at((at + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0)) % tabs.length);
      if (next === tab) return;
      next?.focus();
      next?.click();
    });
  });
  const follow = () => {
    for (const tab of tabs) {
      const isChosen = tab.value === state.mode;
      tab.setAttribute("aria-selected", String(isChosen));
      tab.tabIndex = isChosen ? 0 : -1;
      byId(`${tab.value}-panel`).hidden = !isChosen;
    }
  };
  watch(["mode"], follow);
  follow();
}

/** A dialog closes by its button, or by a click beside it. */
function startDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    find("header", HTMLElement, dialog).append(iconButton("cross", "Close", () => dialog.close()));
    dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  }
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {import("./board/placement.js").PlacementBoard} board
 */
export function startPanels(stage, board) {
  stage.modes.steps = new StepsMode(stage);
  stage.modes.pattern = new PatternMode(stage, board);
  stage.modes.walk = new WalkMode(stage);
  new Inspector(stage);
  startTabs();
  startDialogs();
  startRulePanel();
  startProofs(stage);
  startExports(stage);
  startSurvey();
  void showPresets();
}

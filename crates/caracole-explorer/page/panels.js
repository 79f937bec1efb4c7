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
import { startVariations } from "./rule/variations.js";
import { state, update, watch } from "./state.js";
import { startWelcome } from "./welcome.js";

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
  /** @type {Map<string, number>} */
  const scrolled = new Map();
  byId("panels").addEventListener("scroll", () => scrolled.set(state.mode, byId("panels").scrollTop));
  const follow = () => {
    for (const tab of tabs) {
      const isChosen = tab.value === state.mode;
      tab.setAttribute("aria-selected", String(isChosen));
      tab.tabIndex = isChosen ? 0 : -1;
      byId(`${tab.value}-panel`).hidden = !isChosen;
    }
    byId("panels").scrollTop = scrolled.get(state.mode) ?? 0;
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

/** The list of keys shows while the board has the keyboard's focus, and on request. */
function startKeys() {
  const toggle = iconButton("help", "Keys", () =>
    toggle.setAttribute("aria-expanded", String(toggle.ariaExpanded !== "true")),
  );
  toggle.id = "show-keys";
  toggle.setAttribute("aria-expanded", "false");
  byId("zoom").append(toggle);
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
  startKeys();
  startRulePanel();
  startProofs(stage);
  startExports(stage);
  startSurvey(stage);
  startWelcome(stage);
  startVariations();
  showPresets(stage);
}

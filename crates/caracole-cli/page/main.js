// Starts the page.

import { Address } from "./address.js";
import { PlacementBoard } from "./board/placement.js";
import { beginActivity, byId, find, icon, iconButton } from "./dom.js";
import { startExports } from "./export/panel.js";
import { Inspector } from "./inspector.js";
import { PatternMode } from "./modes/pattern.js";
import { startProofs } from "./modes/proof.js";
import { StepsMode } from "./modes/steps.js";
import { startSurvey } from "./modes/survey.js";
import { WalkMode } from "./modes/walk.js";
import { describe } from "./rule/editor.js";
import { startRulePanel } from "./rule/panel.js";
import { showPresets } from "./rule/presets.js";
import { Slot } from "./server.js";
import { Stage } from "./stage.js";
import { state, update, watch } from "./state.js";
import { warn } from "./status.js";

/** @param {boolean} isFolded */
function fold(isFolded) {
  const [toggle, label] = [byId("fold"), isFolded ? "Show the panel" : "Hide the panel"];
  byId("panel").classList.toggle("folded", isFolded);
  toggle.replaceChildren(icon(isFolded ? "down" : "up"));
  toggle.setAttribute("aria-expanded", String(!isFolded));
  toggle.setAttribute("aria-label", (toggle.title = label));
}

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
  watch(["mode", "placement", "walk"], () => {
    for (const tab of tabs) {
      const isChosen = tab.value === state.mode;
      tab.setAttribute("aria-selected", String(isChosen));
      tab.tabIndex = isChosen ? 0 : -1;
      byId(`${tab.value}-panel`).hidden = !isChosen;
    }
  });
  byId("fold").addEventListener("click", () => fold(!byId("panel").classList.contains("folded")));
  // On a phone the panel would hide half of the first picture.
  fold(matchMedia("(max-width: 720px)").matches && !location.hash.includes("mode="));
}

/** A dialog closes by its button, or by a click beside it. */
function startDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    find("header", HTMLElement, dialog).append(iconButton("cross", "Close", () => dialog.close()));
    dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  }
}

async function start() {
  const [setup, placement, walk] = await Promise.all([
    new Slot().run({ job: "setup" }, warn),
    describe(new Slot(), { spec: { pieces: ["knight", "knight"] } }),
    describe(new Slot(), { spec: { process: "walk", pieces: ["knight"] } }),
  ]);
  if (!setup || !placement || !walk) return;
  Object.assign(state, { setup: setup.value, placement: placement.rule, walk: walk.rule });
  find("#survey-tab", HTMLButtonElement).hidden = !state.setup.survey;
  startTabs();
  startDialogs();
  const stage = new Stage();
  const board = new PlacementBoard(stage);
  const [pattern, steps] = [new PatternMode(stage, board), new StepsMode(stage)];
  stage.modes = { rule: board, survey: board, steps, pattern, walk: new WalkMode(stage) };
  new Inspector(stage);
  startRulePanel();
  startProofs(stage);
  startExports(stage);
  await new Address(stage).open();
  await board.firstPicture;
  startSurvey();
  await showPresets();
}

const end = beginActivity();
await start();
end();

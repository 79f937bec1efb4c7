// The panel in which a placement's rule is edited.

import { byId } from "../dom.js";
import { isRecoloured, state, watch } from "../state.js";
import { Armies } from "./armies.js";
import { startBars } from "./bars.js";
import { startBoardFields } from "./board-fields.js";
import { Editor, openPlacement } from "./editor.js";

/** Short leapers, whose patterns form close to the centre. */
const LEAPERS = ["wazir", "ferz", "dabbaba", "knight", "alfil", "threeleaper", "camel", "zebra", "giraffe", "antelope"];

/**
 * @template T
 * @param {T[]} choices
 */
function anyOf(choices) {
  return choices[Math.floor(Math.random() * choices.length)];
}

function randomRule() {
  const pieces = Array.from({ length: anyOf([2, 2, 3, 3, 4]) }, () => anyOf(LEAPERS));
  const name = `rule:${pieces}`;
  if (pieces.length === 2 || anyOf([true, false])) return name;
  // Each army bars the next, so that none has the board to itself.
  const bars = (/** @type {number} */ from, /** @type {number} */ to) =>
    to === (from + 1) % pieces.length ? 1 : from === to ? 0 : anyOf([0, 1]);
  const armies = [...pieces.keys()];
  return `${name}:bars=${armies.map((from) => armies.map((to) => bars(from, to)).join(""))}`;
}

export function startRulePanel() {
  const editor = new Editor("placement", byId("rule-panel"));
  new Armies(editor);
  startBars(editor);
  startBoardFields(editor);
  editor.load();
  byId("random").addEventListener("click", () => {
    let name = randomRule();
    while (name === state.placement.name) name = randomRule();
    void openPlacement(name);
  });
  const reset = byId("usual-colours");
  const offerReset = () => (reset.hidden = !isRecoloured());
  reset.addEventListener("click", () => openPlacement(state.placement.name, []));
  watch(["placement"], offerReset);
  offerReset();
}

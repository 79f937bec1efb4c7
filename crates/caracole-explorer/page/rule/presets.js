// Ready rules: the library's presets, and three walks of the OEIS.

import { byId } from "../dom.js";
import { state, watch } from "../state.js";
import { drawWalk, markCards, ruleCard, thumbnail } from "./cards.js";

/** @import { Stage } from "../stage.js" */

const WALKS = [
  { id: "A316667", words: "spiral walk", rule: "rule:knight:walk:first=1" },
  { id: "A341195", words: "half-plane", rule: "rule:knight:walk:board=half-zigzag:first=1" },
  { id: "A357046", words: "dominoes", rule: "rule:knight:walk:board=domino" },
];

/**
 * @param {Stage} stage
 * @param {import("../types.js").Setup["presets"][0]} preset
 */
export function presetCard(stage, { name, rule, credit }) {
  const captions = [name.replaceAll("-", " ")];
  return ruleCard({ rule, title: `${rule} (${credit})`, picture: thumbnail(rule), captions }, () => stage.home());
}

export function walkCards() {
  return WALKS.map(({ id, words, rule }) =>
    ruleCard({ rule, title: `${id} in the OEIS`, picture: thumbnail(rule, drawWalk), captions: [words, id] }),
  );
}

/** @param {Stage} stage */
export function showPresets(stage) {
  byId("presets").append(...state.setup.presets.map((preset) => presetCard(stage, preset)));
  byId("walk-presets").append(...walkCards());
  watch(["mode", "placement", "walk"], markCards);
  markCards();
}

// What a first visit sees under the board: one sentence about the picture, and a strip of other rules to try.

import { button, byId, element, icon, iconButton } from "./dom.js";
import { fold } from "./fold.js";
import { capitalised, listed } from "./format.js";
import { presetCard, walkCards } from "./rule/presets.js";
import { surprise } from "./rule/surprise.js";
import { armyName, state, update, watch } from "./state.js";

/** @import { Stage } from "./stage.js" */

/** The presets of the strip. The walks come after the first few, so that a narrow screen hints at both. */
const STRIKING = [
  "red-and-black",
  "frost",
  "knight-zebra",
  "ferns",
  "three-knights",
  "coral",
  "whirlpool",
  "alfil-threeleaper",
  "moth",
  "pinwheel",
  "four-knights",
  "origami",
];
const BEFORE_WALKS = 4;

function whoPlays() {
  const { pieces } = state.placement;
  const names = pieces.map((_, army) => armyName(army));
  const isPlain = pieces.length <= 3 && pieces.every((piece) => /^[a-z]+[^sxz]$/.test(piece));
  if (!isPlain || names.some((name) => name.startsWith("army"))) {
    return pieces.length > 1 ? `${pieces.length} armies of chess pieces` : "chess pieces";
  }
  const isAlike = new Set(pieces).size === 1;
  return isAlike ? `${listed(names)} ${pieces[0]}s` : listed(pieces.map((piece, army) => `${names[army]} ${piece}s`));
}

function sentence() {
  const { pieces, keys, board } = state.placement;
  const verb = pieces.length > 1 ? "take turns on" : "are put, one by one, on";
  const where = board.name === "spiral" ? "a chessboard numbered in a spiral" : "a numbered chessboard";
  const safe = keys.bars || pieces.length > 1 ? "no enemy attacks" : "none attacks";
  return `${capitalised(whoPlays())} ${verb} ${where}, each taking the lowest free cell that ${safe}.`;
}

/** @param {Stage} stage */
function startSurprise(stage) {
  const canvas = element("canvas", { width: 1, height: 1 });
  const search = async () => {
    card.classList.add("searching");
    if (await surprise(canvas)) stage.home();
    card.classList.remove("searching");
  };
  const card = button(
    { class: "card", id: "surprise-card" },
    search,
    element("span", {}, canvas, icon("die")),
    "Surprise me",
  );
  byId("surprise").addEventListener("click", search);
  return card;
}

/** @param {Stage} stage */
export function startWelcome(stage) {
  const presets = STRIKING.flatMap((wanted) => state.setup.presets.filter(({ name }) => name === wanted));
  const cards = presets.map((preset) => presetCard(stage, preset));
  byId("strip").append(startSurprise(stage), ...cards.toSpliced(BEFORE_WALKS, 0, ...walkCards()));
  // A mouse's wheel only turns one way.
  byId("strip").addEventListener("wheel", ({ deltaY }) => byId("strip").scrollBy(deltaY, 0), { passive: true });
  byId("watch").addEventListener("click", () => {
    fold(false);
    update({ mode: "steps" });
  });
  byId("welcome").append(iconButton("cross", "Hide these", () => (byId("welcome").hidden = true)));
  const explain = () => (byId("about").textContent = byId("rule-words").textContent = sentence());
  watch(["placement"], explain);
  explain();
  byId("welcome").hidden = false;
}

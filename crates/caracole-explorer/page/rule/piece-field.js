// One piece of a rule: its diagram, which opens the picker, and its name.

import { NOTATION, button, element } from "../dom.js";
import { diagram } from "./diagram.js";
import { TYPING_MILLISECONDS } from "./editor.js";
import { pickPiece } from "./picker.js";

/** @import { Editor } from "./editor.js" */

/**
 * @param {Editor} editor
 * @param {number} index
 * @param {string} label
 */
export function pieceField(editor, index, label) {
  const key = `piece-${index}`;
  const error = element("p", { class: "error", id: `${editor.kind}-${key}-error`, role: "alert", "data-keys": key });
  const input = element("input", { "aria-label": label, "aria-describedby": error.id, ...NOTATION });
  input.value = editor.draft.pieces[index];
  input.addEventListener("input", () => {
    editor.draft.pieces[index] = input.value;
    editor.changed(TYPING_MILLISECONDS);
  });
  let wasDrawn = false;
  const choose = (/** @type {string} */ text) => {
    editor.draft.pieces[index] = input.value = text;
    wasDrawn = text.startsWith("moves:");
    editor.changed();
  };
  const open = () => pickPiece(label, editor.sketch.moves[index]?.[0] ?? null, editor.sketch.geometry, choose);
  const picker = button({ class: "piece", "aria-label": `Pick: ${label}`, title: "Pick or draw a piece" }, open);
  const refresh = () => {
    const { pieces, moves, geometry } = editor.sketch;
    const name = pieces[index];
    picker.replaceChildren(name ? diagram(allMoves(moves[index]), geometry) : "?");
    if (wasDrawn && name) editor.draft.pieces[index] = input.value = name;
    wasDrawn = false;
  };
  refresh();
  return { picker, input, error, refresh };
}

/**
 * The moves of all the pieces that an army rotates through.
 * @param {import("../types.js").Moves[] | null} cycle
 */
function allMoves(cycle) {
  return cycle && { leaps: cycle.flatMap(({ leaps }) => leaps), rides: cycle.flatMap(({ rides }) => rides) };
}

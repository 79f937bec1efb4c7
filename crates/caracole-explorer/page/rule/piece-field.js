// One piece of a rule: its diagram, which opens the picker, and its name.

import { button, element } from "../dom.js";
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
  const error = element("p", { class: "error", id: `${editor.kind}-piece-${index}-error`, role: "alert" });
  const typing = { spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
  const input = element("input", { type: "text", "aria-label": label, "aria-describedby": error.id, ...typing });
  input.value = editor.draft.pieces[index];
  input.addEventListener("input", () => {
    editor.draft.pieces[index] = input.value;
    editor.changed(TYPING_MILLISECONDS);
  });
  let wasPicked = false;
  const choose = (/** @type {string} */ text) => {
    editor.draft.pieces[index] = input.value = text;
    wasPicked = text.startsWith("moves:");
    editor.changed();
  };
  const open = () => pickPiece(label, editor.rule.moves[index] ?? null, editor.rule.board, choose);
  const picker = button({ class: "piece", "aria-label": `Pick: ${label}`, title: "Pick or draw a piece" }, open);
  /** Follows the last good rule. */
  const refresh = () => {
    const { moves, board, spec } = editor.rule;
    if (index < moves.length) picker.replaceChildren(diagram(moves[index], board));
    if (wasPicked) editor.draft.pieces[index] = input.value = spec.pieces[index];
    wasPicked = false;
  };
  refresh();
  return { picker, input, error, refresh };
}

// The panel in which a walk's rule is edited.

import { Timer, byId, element, find, iconButton, showValue } from "../dom.js";
import { bracketed, placeIn } from "../place.js";
import { state, update, watch } from "../state.js";
import { startBoardFields } from "./board-fields.js";
import { Editor, TYPING_MILLISECONDS } from "./editor.js";
import { bindKey, startKeyFields } from "./key-fields.js";
import { pieceField } from "./piece-field.js";

/** What the piece does, in one sentence. */
function ruleInWords() {
  const { keys, board, pieces } = state.walk;
  const who = pieces.length > 1 ? "The pieces take turns. Each" : "The piece";
  if (keys.seek) return `${who} keeps heading for the lowest cell that it has not visited.`;
  const lowest = board.overlay ? `the lowest ${board.overlay}` : "the lowest label";
  const best = keys.prefer ? `the least ${keys.prefer}` : lowest;
  const cell = keys.visits ? `cell, of those visited fewer than ${keys.visits} times,` : "unvisited cell";
  const condition = keys.allow ? `, if ${keys.allow}` : "";
  return `${who} keeps moving to the ${keys.nearest ? "nearest " : ""}${cell} with ${best}${condition}.`;
}

/** @param {Editor} editor */
function startWalkers(editor) {
  /** @param {number[]} kept */
  const keep = (kept) => {
    editor.keepPieces(kept);
    editor.draft.pieces = kept.map((walker) => editor.draft.pieces[walker]);
    render();
    editor.changed();
  };
  const render = () => {
    const walkers = [...editor.draft.pieces.keys()];
    const fields = walkers.map((at) =>
      pieceField(editor, at, walkers.length > 1 ? `Walker ${at + 1}` : "Walking piece"),
    );
    const rows = fields.flatMap(({ picker, input, error }, at) => {
      const remove = iconButton("cross", `Remove walker ${at + 1}`, () => keep(walkers.toSpliced(at, 1)));
      return [element("div", { class: "row" }, picker, input, walkers.length > 1 && remove), error];
    });
    byId("walkers").replaceChildren(...rows);
    editor.onPieces = () => fields.forEach(({ refresh }) => refresh());
  };
  editor.addEventListener("load", render);
  byId("add-walker").addEventListener("click", () => keep([...editor.draft.pieces.keys(), 0]));
}

/**
 * One field serves two keys.
 * @param {Editor} editor
 */
function startStart(editor) {
  const input = find("#walk-start", HTMLInputElement);
  editor.addEventListener("load", () => {
    const { start = "", "start-cell": cell } = editor.draft.keys;
    input.value = cell ? bracketed(cell) : start;
  });
  editor.complete = () => {
    const place = placeIn(input, () => editor.changed());
    if (place) Object.assign(editor.draft.keys, { start: place.label ?? "", "start-cell": place.cell ?? "" });
    return place !== null;
  };
  input.addEventListener("input", () => editor.changed(TYPING_MILLISECONDS));
}

function startLimit() {
  const input = find("#move-limit", HTMLInputElement);
  const timer = new Timer();
  input.addEventListener("input", () => timer.set(TYPING_MILLISECONDS, () => update({ limit: input.value.trim() })));
  watch(["limit"], () => showValue(input, state.limit));
  input.value = state.limit;
}

export function startWalkPanel() {
  const editor = new Editor("walk", byId("walk-panel"));
  startWalkers(editor);
  startBoardFields(editor);
  startStart(editor);
  for (const key of ["prefer", "allow"]) bindKey(editor, key, find(`#walk-${key}`, HTMLInputElement));
  startKeyFields(editor);
  startLimit();
  const explain = () => (byId("walk-words").textContent = ruleInWords());
  watch(["walk"], explain);
  explain();
  editor.load();
  return editor;
}

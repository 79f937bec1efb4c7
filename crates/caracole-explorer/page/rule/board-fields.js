// The choice of board, for placements and walks alike.

import { NOTATION, byId, element } from "../dom.js";
import { state } from "../state.js";
import { bindKey } from "./key-fields.js";

/** @import { Editor } from "./editor.js" */

/** The name of any board that keys define, and the order that such a board starts with. */
const OWN = "custom";
const FIRST_ORDER = "ring, y, x";

/** @param {Editor} editor */
export function startBoardFields(editor) {
  const { kind } = editor;
  const errorOf = (/** @type {string} */ key) =>
    element("p", { class: "error", id: `${kind}-${key}-error`, role: "alert", "data-keys": key });
  const errors = ["board", "first"].map(errorOf);
  const board = element("select", { id: `${kind}-board`, "aria-describedby": errors[0].id });
  const first = element("input", { id: `${kind}-first`, "aria-describedby": errors[1].id, ...NOTATION });
  first.inputMode = "numeric";
  first.placeholder = "0";
  const description = element("p", { class: "muted" });
  const boards = state.setup.boards.filter(({ walksOnly }) => kind === "walk" || !walksOnly);
  /** @type {(field: HTMLElement, words: string, size: string) => HTMLElement} */
  const labelled = (field, words, size) =>
    element("div", { class: size }, element("label", { for: field.id }, words), field);
  const row = element(
    "div",
    { class: "row" },
    labelled(board, "Board", "wide"),
    labelled(first, "First label", "narrow"),
  );
  const own = element("div", { id: `${kind}-own-board`, class: "keys" });
  byId(`${kind}-board-fields`).append(row, description, ...errors, own);
  board.append(...boards.map(({ name }) => new Option(name)), new Option("your own…", OWN));

  const describe = () => {
    description.textContent = boards.find(({ name }) => name === board.value)?.description ?? "";
    own.hidden = board.value !== OWN;
  };
  editor.addEventListener("load", () => {
    board.value = editor.rule.board.name;
    describe();
  });
  board.addEventListener("change", () => {
    const { keys } = editor.draft;
    keys.board = board.value;
    if (board.value === OWN && !keys["board.order"] && !keys["board.label"]) keys["board.order"] = FIRST_ORDER;
    describe();
    editor.dispatchEvent(new Event("arrange"));
    editor.changed();
  });
  bindKey(editor, "first", first);
}

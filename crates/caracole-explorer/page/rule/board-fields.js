// The choice of board, for placements and walks alike.

import { byId, element } from "../dom.js";
import { state } from "../state.js";
import { TYPING_MILLISECONDS } from "./editor.js";

/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor */
export function startBoardFields(editor) {
  const { kind } = editor;
  const error = element("p", { class: "error", id: `${kind}-board-error`, role: "alert" });
  const board = element("select", { id: `${kind}-board`, "aria-describedby": error.id });
  const first = element("input", { id: `${kind}-first`, type: "text", inputmode: "numeric", autocomplete: "off" });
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
  byId(`${kind}-board-fields`).append(row, description, error);

  const describe = () => {
    const { name } = editor.rule.board;
    const { rotate, mirror } = editor.rule.spec;
    const own = boards.find((other) => other.name === name)?.description ?? "a board of your own";
    description.textContent = [own, mirror && "mirrored", rotate && `turned ${rotate}°`].filter(Boolean).join(", ");
  };
  editor.addEventListener("check", describe);
  editor.addEventListener("load", () => {
    const names = [...new Set([...boards.map(({ name }) => name), editor.rule.board.name])];
    board.replaceChildren(...names.map((name) => element("option", {}, name)));
    board.value = editor.rule.board.name;
    first.value = editor.rule.board.first;
    describe();
  });
  board.addEventListener("change", () => {
    board.querySelectorAll("option").forEach((option) => option.value === "custom" && option.remove());
    Object.assign(editor.draft, { board: board.value, numbering: undefined, rotate: undefined, mirror: undefined });
    editor.changed();
  });
  first.addEventListener("input", () => {
    if (!/^\s*\d{0,15}\s*$/.test(first.value)) {
      return editor.showError("board", "the first label must be a whole number; it is usually 0 or 1");
    }
    editor.draft.first = Number(first.value);
    editor.changed(TYPING_MILLISECONDS);
  });
}

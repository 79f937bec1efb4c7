// Fields for the keys of a rule. Each key of the library's table gets one, unless the panel has its own for it.

import { NOTATION, byId, element } from "../dom.js";
import { state } from "../state.js";
import { TYPING_MILLISECONDS } from "./editor.js";
import { tableOpener } from "./table-file.js";

/** @import { Editor } from "./editor.js" */

/**
 * Keeps a field and a key of the draft the same. A switch that is on holds "true".
 * @param {Editor} editor
 * @param {string} key
 * @param {HTMLInputElement} input
 */
export function bindKey(editor, key, input) {
  const isSwitch = input.type === "checkbox";
  const show = () => {
    const text = editor.draft.keys[key] ?? "";
    if (isSwitch) input.checked = text !== "";
    else input.value = text;
    if (text) input.closest("details")?.setAttribute("open", "");
  };
  editor.addEventListener("load", show);
  editor.addEventListener("arrange", show);
  input.addEventListener("input", () => {
    editor.draft.keys[key] = isSwitch ? String(input.checked || "") : input.value.trim();
    editor.changed(isSwitch ? 0 : TYPING_MILLISECONDS);
  });
}

/**
 * @param {Editor} editor
 * @param {import("../types.js").Key} key
 */
function keyField(editor, { name, label, help, isSwitch }) {
  const id = `${editor.kind}-${name.replace(".", "-")}`;
  const error = element("p", { class: "error", id: `${id}-error`, role: "alert", "data-keys": name });
  const input = element("input", { id, "aria-describedby": error.id, ...(isSwitch ? { type: "checkbox" } : NOTATION) });
  bindKey(editor, name, input);
  const row = isSwitch
    ? element("label", { class: "check" }, input, label)
    : element(
        "div",
        { class: "row" },
        element("label", { for: id }, label),
        input,
        name === "table" && tableOpener(input, error),
      );
  return element("div", { class: "key" }, row, element("p", { class: "muted" }, help), error);
}

/**
 * Call this once the panel's own fields are there.
 * @param {Editor} editor
 */
export function startKeyFields(editor) {
  for (const key of state.setup.keys) {
    const isWanted =
      key.processes.includes(editor.rule.process) && !editor.panel.querySelector(`[data-keys~="${key.name}"]`);
    if (isWanted)
      byId(`${editor.kind}-${key.name.startsWith("board.") ? "own-board" : "keys"}`).append(keyField(editor, key));
  }
}

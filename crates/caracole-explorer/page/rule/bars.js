// Who bars whom, as sentences whose objects can be switched on and off.

import { button, byId, dot, element } from "../dom.js";
import { capitalised } from "../format.js";
import { armyName, state } from "../state.js";

/** @import { Editor } from "./editor.js" */

/**
 * @param {Editor} editor
 * @param {number} attacker
 * @param {number} target
 */
function chip(editor, attacker, target) {
  const { bars, colours } = state.placement;
  const words = attacker === target ? "itself" : armyName(target);
  const flip = () => {
    const rows = (editor.draft.bars?.split(",") ?? bars.map((row) => row.map(Number).join(""))).map((row) => [...row]);
    rows[attacker][target] = rows[attacker][target] === "1" ? "0" : "1";
    editor.draft.bars = rows.map((row) => row.join("")).join();
    editor.changed();
  };
  const attributes = {
    id: `bars-${attacker}-${target}`,
    class: "chip",
    "aria-pressed": String(bars[attacker][target]),
    "aria-label": `${armyName(attacker)} bars ${words}`,
  };
  const node = button(attributes, flip, dot(colours[target]), words);
  node.disabled = editor.draft.pieces.length !== bars.length;
  return node;
}

/** @param {Editor} editor */
export function startBars(editor) {
  const render = () => {
    const [armies, focused] = [[...state.placement.bars.keys()], document.activeElement?.id];
    const sentence = (/** @type {number} */ attacker) => {
      const targets = [...armies.filter((army) => army !== attacker), attacker];
      const chips = element("span", { class: "chips" }, ...targets.map((target) => chip(editor, attacker, target)));
      return element("li", {}, element("span", {}, `${capitalised(armyName(attacker))} bars`), chips);
    };
    byId("bars").replaceChildren(...armies.map(sentence));
    if (focused?.startsWith("bars-")) document.getElementById(focused)?.focus();
  };
  editor.addEventListener("load", render);
  editor.addEventListener("check", render);
}

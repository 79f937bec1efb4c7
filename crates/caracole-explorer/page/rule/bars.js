// Who bars whom, as sentences whose objects can be switched on and off.

import { button, byId, dot, element } from "../dom.js";
import { capitalised } from "../format.js";
import { nameInColours } from "../state.js";

/** @import { Draft } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/**
 * Whether the army of each row bars that of each column, as "1" or "0".
 * @param {Draft} draft
 */
export function barsOf({ pieces, keys }) {
  const usual = () =>
    pieces.map((_, from) => pieces.map((__, to) => String(Number(from !== to || pieces.length === 1))));
  return keys.bars ? keys.bars.split(",").map((row) => [...row]) : usual();
}

/**
 * @param {Draft} draft
 * @param {number} attacker
 * @param {number} target
 */
export function flipBar(draft, attacker, target) {
  const rows = barsOf(draft);
  rows[attacker][target] = rows[attacker][target] === "1" ? "0" : "1";
  draft.keys.bars = rows.map((row) => row.join("")).join();
}

/** @param {Editor} editor */
export function startBars(editor) {
  const render = () => {
    const { draft } = editor;
    const rows = barsOf(draft);
    const armies = [...rows.keys()];
    const name = (/** @type {number} */ army) => nameInColours(army, draft.colours);
    /** @type {(attacker: number, target: number) => HTMLElement} */
    const chip = (attacker, target) => {
      const words = attacker === target ? "itself" : name(target);
      const flip = () => {
        flipBar(draft, attacker, target);
        render();
        editor.changed();
      };
      const attributes = {
        id: `bars-${attacker}-${target}`,
        class: "chip",
        "aria-pressed": String(rows[attacker][target] === "1"),
        "aria-label": `${name(attacker)} bars ${words}`,
      };
      return button(attributes, flip, dot(draft.colours[target]), words);
    };
    const sentence = (/** @type {number} */ attacker) => {
      const targets = [...armies.filter((army) => army !== attacker), attacker];
      const chips = element("span", { class: "chips" }, ...targets.map((target) => chip(attacker, target)));
      return element("li", {}, element("span", {}, `${capitalised(name(attacker))} bars`), chips);
    };
    const focused = document.activeElement?.id;
    byId("bars").replaceChildren(...armies.map(sentence));
    if (focused?.startsWith("bars-")) document.getElementById(focused)?.focus();
  };
  for (const event of ["load", "arrange", "check"]) editor.addEventListener(event, render);
}

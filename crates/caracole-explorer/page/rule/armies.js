// The list of armies: their pieces, colours and order.

import { byId, element, find, iconButton } from "../dom.js";
import { palette } from "../state.js";
import { pieceField } from "./piece-field.js";

/** @import { Editor } from "./editor.js" */

/**
 * Keeps some armies, in a new order. A number past the last army adds one, which bars all others and they it.
 * @param {import("../types.js").Draft} draft
 * @param {number[]} order
 */
export function arrange(draft, order) {
  const { pieces, colours, keys } = draft;
  const usual = palette().armies.map(({ colour }) => colour);
  // The usual colours belong to places in the order; once any is the user's, all go with their armies.
  const isOwn = colours.some((colour, army) => colour !== usual[army]);
  const spare = usual.find((colour) => !colours.includes(colour)) ?? usual[0];
  draft.pieces = order.map((army) => pieces[army] ?? pieces[army - 1]);
  draft.colours = order.map((army, place) => (isOwn ? (colours[army] ?? spare) : usual[place]));
  if (keys.bars) {
    const rows = keys.bars.split(",");
    keys.bars = order.map((from) => order.map((to) => rows[from]?.[to] ?? Number(from !== to)).join("")).join();
  }
  if (keys.facing) keys.facing = order.map((army) => keys.facing.split(",")[army] ?? "east").join();
  // Armies that swap places swap turns too, so only a change of their number changes the round.
  if (keys.turns && order.length !== pieces.length) {
    const round = [...keys.turns.split(",").map((army) => Number(army) - 1), pieces.length];
    keys.turns = round.flatMap((army) => (order.includes(army) ? order.indexOf(army) + 1 : [])).join();
  }
}

export class Armies {
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    editor.addEventListener("load", () => this.#render());
    byId("add-army").addEventListener("click", () => {
      this.#arrange([...this.#everyArmy(), this.#everyArmy().length]);
      find("#armies li:last-child input[type=text]", HTMLInputElement).select();
    });
  }

  #everyArmy() {
    return [...this.#editor.draft.pieces.keys()];
  }

  /** @param {number[]} order */
  #arrange(order) {
    const editor = this.#editor;
    editor.keepPieces(order.map((army) => Math.min(army, editor.draft.pieces.length - 1)));
    arrange(editor.draft, order);
    this.#render();
    editor.dispatchEvent(new Event("arrange"));
    editor.changed();
  }

  /**
   * @param {number} army
   * @param {1 | -1} step
   */
  #move(army, step) {
    const order = this.#everyArmy();
    [order[army], order[army + step]] = [order[army + step], order[army]];
    this.#arrange(order);
    const buttons = byId("armies").children[army + step].querySelectorAll("button");
    const [same, opposite] = step < 0 ? [buttons[1], buttons[2]] : [buttons[2], buttons[1]];
    (same.disabled ? opposite : same).focus();
  }

  #render() {
    const armies = this.#everyArmy();
    const fields = armies.map((army) => pieceField(this.#editor, army, `Piece of army ${army + 1}`));
    this.#editor.onPieces = () => fields.forEach(({ refresh }) => refresh());
    byId("armies").replaceChildren(...fields.map((field, army) => this.#row(field, army, armies.length)));
    find("#add-army", HTMLButtonElement).disabled = armies.length === palette().armies.length;
  }

  /**
   * @param {ReturnType<typeof pieceField>} field
   * @param {number} army
   * @param {number} count
   */
  #row({ picker, input, error }, army, count) {
    const editor = this.#editor;
    const name = `army ${army + 1}`;
    const colour = element("input", { type: "color", "aria-label": `Colour of ${name}`, title: "Colour" });
    colour.value = editor.draft.colours[army].slice(0, 7);
    colour.addEventListener("input", () => {
      editor.draft.colours[army] = colour.value;
      editor.changed(80);
    });
    const earlier = iconButton("up", `Move ${name} earlier`, () => this.#move(army, -1));
    const later = iconButton("down", `Move ${name} later`, () => this.#move(army, 1));
    later.classList.add("later");
    const remove = iconButton("cross", `Remove ${name}`, () => {
      this.#arrange(this.#everyArmy().filter((other) => other !== army));
      byId("add-army").focus();
    });
    [earlier.disabled, later.disabled, remove.disabled] = [army === 0, army === count - 1, count === 1];
    return element("li", {}, element("div", { class: "row" }, colour, picker, input, earlier, later, remove), error);
  }
}

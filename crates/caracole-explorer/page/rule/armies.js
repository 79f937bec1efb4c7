// The list of armies: their pieces, colours and order.

import { byId, element, find, iconButton } from "../dom.js";
import { state } from "../state.js";
import { pieceField } from "./piece-field.js";

/** @import { Editor } from "./editor.js" */

export class Armies {
  #editor;
  /** @type {(() => void)[]} */
  #refreshers = [];

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    editor.addEventListener("load", () => this.#render());
    editor.addEventListener("check", () => this.#refreshers.forEach((refresh) => refresh()));
    byId("add-army").addEventListener("click", () => {
      this.#arrange([...this.#everyArmy(), this.#everyArmy().length]);
      find("#armies li:last-child input[type=text]", HTMLInputElement).select();
    });
  }

  #everyArmy() {
    return [...this.#editor.draft.pieces.keys()];
  }

  /**
   * Keeps some armies, in a new order. A number past the last army adds one, which bars all others and they it.
   * @param {number[]} order
   */
  #arrange(order) {
    const { draft } = this.#editor;
    const { pieces, colours = [] } = draft;
    const usual = state.setup.armies.map(({ colour }) => colour);
    const rows = draft.bars?.split(",");
    // The usual colours belong to places in the order; once any is the user's, all go with their armies.
    const isOwn = colours.some((colour, army) => colour !== usual[army]);
    const spare = usual.find((colour) => !colours.includes(colour)) ?? usual[0];
    draft.pieces = order.map((army) => pieces[army] ?? pieces[army - 1]);
    draft.colours = order.map((army, place) => (isOwn ? (colours[army] ?? spare) : usual[place]));
    const digit = (/** @type {number} */ from, /** @type {number} */ to) => rows?.[from]?.[to] ?? Number(from !== to);
    draft.bars = rows && order.map((from) => order.map((to) => digit(from, to)).join("")).join();
    this.#render();
    this.#editor.changed();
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
    this.#refreshers = [];
    byId("armies").replaceChildren(...armies.map((army) => this.#row(army, armies.length)));
    find("#add-army", HTMLButtonElement).disabled = armies.length === state.setup.armies.length;
  }

  /**
   * @param {number} army
   * @param {number} count
   */
  #row(army, count) {
    const [editor, name] = [this.#editor, `army ${army + 1}`];
    const { picker, input, error, refresh } = pieceField(editor, army, `Piece of ${name}`);
    this.#refreshers.push(refresh);
    const colour = element("input", { type: "color", "aria-label": `Colour of ${name}`, title: "Colour" });
    colour.value = editor.draft.colours?.[army].slice(0, 7) ?? "";
    colour.addEventListener("input", () => {
      editor.draft.colours?.splice(army, 1, colour.value);
      editor.changed(80);
    });
    const earlier = iconButton("up", `Move ${name} earlier`, () => this.#move(army, -1));
    const later = iconButton("down", `Move ${name} later`, () => this.#move(army, 1));
    const remove = iconButton("cross", `Remove ${name}`, () => {
      this.#arrange(this.#everyArmy().filter((other) => other !== army));
      byId("add-army").focus();
    });
    [earlier.disabled, later.disabled, remove.disabled] = [army === 0, army === count - 1, count === 1];
    return element("li", {}, element("div", { class: "row" }, colour, picker, input, earlier, later, remove), error);
  }
}

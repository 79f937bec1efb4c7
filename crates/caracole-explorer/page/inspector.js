// The card that tells about the cell under the pointer, and the box that goes to a cell or a label.

import { paintFinding } from "./board/marks.js";
import { Timer, byId, element, find, iconButton, showError } from "./dom.js";
import { cellOf, grouped, pair } from "./format.js";
import { Slot } from "./server.js";
import { shownRule, watch } from "./state.js";

/** @import { Stage } from "./stage.js" */
/** @import { Cell, Finding, Spot } from "./types.js" */

/** The pointer must rest this long before the server is asked. */
const REST_MILLISECONDS = 40;
/** Pixels a cell after going to one: enough to read its label. */
const CLOSE_SCALE = 64;

export class Inspector {
  #stage;
  #slot = new Slot();
  #timer = new Timer();
  /** @type {Cell | null} */
  #cell = null;
  /** @type {Finding | null} */
  #finding = null;
  /** Whether the cell was chosen, and so stays when the pointer moves. */
  #isPinned = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    stage.viewer.onPoint = (cell) => this.#isPinned || this.#turnTo(cell);
    stage.viewer.onPick = (cell) => this.#pin(this.#isPinned && cell && this.#isOn(cell) ? null : cell);
    stage.overlay = (pen, view) => this.#finding && paintFinding(pen, view, this.#finding, this.#isPinned);
    watch(["mode", "placement", "walk"], () => this.#pin(null));
    watch(["theorem", "turn"], () => this.#ask());
    const slot = new Slot();
    byId("go").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#go(slot, find("#go input", HTMLInputElement).value);
    });
    byId("go").addEventListener("input", () => showError(byId("go-error"), ""));
  }

  /**
   * @param {Slot} slot
   * @param {string} place
   */
  async #go(slot, place) {
    const order = { job: "locate", rule: shownRule().name, place };
    /** @type {import("./server.js").Answer<Spot> | null} */
    const found = await slot.run(order, (message) => showError(byId("go-error"), message));
    if (!found) return;
    const [cell, { camera, viewer }] = [cellOf(found.value), this.#stage];
    viewer.onSteer();
    camera.glide(camera.placeOf(cell), Math.max(camera.scale, CLOSE_SCALE));
    this.#pin(cell);
  }

  /** @param {Cell} cell */
  #isOn(cell) {
    return this.#cell !== null && pair(this.#cell) === pair(cell);
  }

  /** @param {Cell | null} cell */
  #pin(cell) {
    this.#isPinned = cell !== null;
    this.#cell = null;
    this.#turnTo(cell);
  }

  /** @param {Cell | null} cell */
  #turnTo(cell) {
    if (cell && this.#isOn(cell)) return;
    this.#cell = cell;
    this.#slot.stop();
    if (cell) this.#timer.set(REST_MILLISECONDS, () => this.#ask());
    else this.#show(null);
  }

  async #ask() {
    const cell = this.#cell;
    const finding = cell && (await this.#stage.mode?.inspect(cell, this.#slot, (early) => this.#show(early)));
    if (cell === this.#cell) this.#show(finding ?? null);
  }

  /** @param {Finding | null} finding */
  #show(finding) {
    const card = byId("inspector");
    if (finding || this.#finding) this.#stage.viewer.redraw();
    this.#finding = finding;
    card.hidden = !finding;
    card.classList.toggle("pinned", this.#isPinned);
    if (!finding) return;
    const { x, y, label } = finding.spot;
    card.replaceChildren(
      element("h2", {}, label === null ? "Off the board" : `Label ${grouped(label)}`),
      element("p", { class: "muted" }, `(${x}, ${y})`),
      ...finding.lines.map((line) => element("p", {}, ...line)),
      ...(this.#isPinned ? [iconButton("cross", "Close", () => this.#pin(null))] : []),
    );
  }
}

/**
 * The label of a cell, with nothing said about it; null off the board.
 * @param {Cell} cell
 * @param {Slot} slot
 * @returns {Promise<Spot | null>}
 */
export async function locate(cell, slot) {
  /** @type {import("./server.js").Answer<Spot> | null} */
  const found = await slot.run({ job: "locate", rule: shownRule().name, place: pair(cell) }, () => {});
  return found?.value ?? null;
}

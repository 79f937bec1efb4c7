// The card that tells about the cell under the pointer, and the box that goes to a cell or a label.

import { paintFinding } from "./board/marks.js";
import { Timer, byId, element, find, iconButton, showError } from "./dom.js";
import { cellOf, pair } from "./format.js";
import { placeIn } from "./place.js";
import { Slot } from "./server.js";
import { shownRule, watch } from "./state.js";

/** @import { Stage } from "./stage.js" */
/** @import { Viewer } from "./view/viewer.js" */
/** @import { Cell, Finding, Spot } from "./types.js" */

/** The pointer must rest this long before the server is asked. */
const REST_MILLISECONDS = 40;
/** Pixels a cell after going to one: enough to read its label. */
const CLOSE_SCALE = 64;

export class Inspector {
  #stage;
  /** The board that was pointed at last. */
  #viewer;
  #slot = new Slot();
  #timer = new Timer();
  /** @type {Cell | null} */
  #cell = null;
  /** @type {Finding | null} */
  #finding = null;
  /** Whether the cell was chosen, and so stays when the pointer moves. */
  #isPinned = false;
  /** How often it has asked. Only the latest answer is shown. */
  #questions = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#viewer = stage.viewer;
    for (const viewer of stage.boards.keys()) {
      viewer.onPoint = (cell) => this.#isPinned || this.#turnTo(cell, viewer);
      viewer.onPick = (cell) => this.#pin(this.#isPinned && this.#isOn(cell, viewer) ? null : cell, viewer);
    }
    stage.overlay = (viewer, pen, view) => {
      if (!this.#finding || viewer !== this.#viewer) return;
      paintFinding(pen, view, this.#finding, this.#isPinned);
      keepClear(viewer, view, cellOf(this.#finding.spot));
    };
    stage.onRefresh = () => this.#ask();
    watch(["mode", "placement", "walk", "order"], () => this.#pin(null));
    watch(["theorem"], () => this.#ask());
    const slot = new Slot();
    byId("go").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#go(slot);
    });
    byId("go").addEventListener("input", () => showError(byId("go-error"), ""));
  }

  /** @param {Slot} slot */
  async #go(slot) {
    const input = find("#go input", HTMLInputElement);
    const place = placeIn(input, () => this.#go(slot));
    if (!place) return;
    const order = { job: "locate", rule: shownRule().name, ...place };
    /** @type {import("./server.js").Answer<Spot> | null} */
    const found = await slot.run(order, (message) => showError(byId("go-error"), message));
    if (!found) return;
    // A phone's keyboard would cover the cell.
    if (matchMedia("(pointer: coarse)").matches) input.blur();
    const cell = cellOf(found.value);
    const { camera, viewer } = this.#stage;
    viewer.onSteer();
    camera.glide(camera.placeOf(cell), Math.max(camera.scale, CLOSE_SCALE));
    this.#pin(cell);
  }

  /**
   * @param {Cell | null} cell
   * @param {Viewer} viewer
   */
  #isOn(cell, viewer) {
    return viewer === this.#viewer && cell !== null && this.#cell !== null && pair(this.#cell) === pair(cell);
  }

  /** @param {Cell | null} cell */
  #pin(cell, viewer = this.#stage.viewer) {
    this.#isPinned = cell !== null;
    this.#cell = null;
    this.#turnTo(cell, viewer);
  }

  /**
   * @param {Cell | null} cell
   * @param {Viewer} viewer
   */
  #turnTo(cell, viewer) {
    if (this.#isOn(cell, viewer)) return;
    if (!cell || viewer !== this.#viewer) this.#show(null);
    this.#cell = cell;
    this.#viewer = viewer;
    this.#slot.stop();
    if (cell) this.#timer.set(REST_MILLISECONDS, () => this.#ask());
  }

  async #ask() {
    const cell = this.#cell;
    const question = ++this.#questions;
    const inspect = this.#stage.boards.get(this.#viewer);
    const finding = cell && (await inspect?.(cell, this.#slot, (early) => this.#show(early)));
    if (cell === this.#cell && question === this.#questions) this.#show(finding ?? null);
  }

  /** @param {Finding | null} finding */
  #show(finding) {
    const card = byId("inspector");
    if (finding || this.#finding) this.#viewer.redraw();
    this.#finding = finding;
    card.hidden = !finding;
    card.classList.toggle("pinned", finding !== null && this.#isPinned);
    if (!finding) return;
    const { x, y, label } = finding.spot;
    card.replaceChildren(
      element("h2", {}, label === null ? "Off the board" : `Label ${label}`),
      element("p", { class: "muted" }, `(${x}, ${y})`),
      ...finding.lines.map((line) => element("p", {}, ...line)),
      ...(this.#isPinned ? [iconButton("cross", "Close", () => this.#pin(null))] : []),
    );
  }
}

/**
 * Moves the card to the top of the board while its usual place would hide its cell.
 * @param {Viewer} viewer
 * @param {import("./view/camera.js").View} view
 * @param {Cell} cell
 */
function keepClear(viewer, view, cell) {
  const card = byId("inspector");
  card.classList.remove("raised");
  const { left, right, top, bottom } = card.getBoundingClientRect();
  const board = viewer.canvas.getBoundingClientRect();
  const [x, y] = view.pointOf(cell);
  const margin = Math.min(view.scale / 2, CLOSE_SCALE / 2);
  /** @type {(at: number, from: number, to: number) => boolean} */
  const isBetween = (at, from, to) => at > from - margin && at < to + margin;
  card.classList.toggle("raised", isBetween(board.left + x, left, right) && isBetween(board.top + y, top, bottom));
}

/**
 * The label of a cell, with nothing said about it; null off the board.
 * @param {Cell} cell
 * @param {Slot} slot
 * @returns {Promise<Spot | null>}
 */
export async function locate(cell, slot) {
  /** @type {import("./server.js").Answer<Spot> | null} */
  const found = await slot.run({ job: "locate", rule: shownRule().name, cell: pair(cell) }, () => {});
  return found?.value ?? null;
}

// The labels of the cells in view, which also tell which cells are on the board.

import { pair } from "../format.js";
import { Slot } from "../server.js";
import { warn } from "../status.js";
import { eachCell } from "./cells.js";

/** @import { View } from "../view/camera.js" */
/** @import { Pen } from "../view/pen.js" */
/** @typedef {ReturnType<View["bounds"]>} Bounds */

/** From this many pixels a cell, labels are written. */
export const LEGIBLE_SCALE = 26;
/** So many cells beyond the view are fetched too, for panning. */
const MARGIN = 10n;
const MOST_LABELS = 2 ** 17;
const LEAST_SIZE = 8;
/** The width of a digit, in ems. */
const DIGIT = 0.6;

export class Labels {
  #slot = new Slot();
  #onChange;
  /** @type {{ rule: string, bounds: Bounds } | null} */
  #ordered = null;
  /** @type {{ bounds: Bounds, downwards: boolean, labels: (string | null)[] } | null} */
  #sheet = null;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Orders the labels of a view, unless they are here or on their way.
   * @param {View} view
   * @param {string} rule
   */
  async serve(view, rule) {
    const [{ left, right, top, bottom }, { downwards }] = [view.bounds(), view.camera.geometry];
    const has = this.#ordered?.rule === rule && this.#ordered.bounds;
    if (has && has.left <= left && has.right >= right && has.top <= top && has.bottom >= bottom) return;
    const bounds = { left: left - MARGIN, right: right + MARGIN, top: top - MARGIN, bottom: bottom + MARGIN };
    const [columns, rows] = [Number(bounds.right - bounds.left) + 1, Number(bounds.bottom - bounds.top) + 1];
    if (columns * rows > MOST_LABELS) return;
    this.#ordered = { rule, bounds };
    const corner = pair({ x: bounds.left, y: downwards ? bounds.top : -bounds.bottom });
    /** @type {import("../server.js").Answer<(string | null)[]> | null} */
    const answer = await this.#slot.run({ job: "labels", rule, corner, columns, rows }, warn);
    if (!answer) return;
    this.#sheet = { bounds, downwards, labels: answer.value };
    this.#onChange();
  }

  /**
   * Null off the board, and until it has arrived.
   * @param {bigint} u
   * @param {bigint} v
   */
  at(u, v) {
    if (!this.#sheet) return null;
    const { left, right, top, bottom } = this.#sheet.bounds;
    if (u < left || u > right || v < top || v > bottom) return null;
    const row = this.#sheet.downwards ? v - top : bottom - v;
    return this.#sheet.labels[Number(row * (right - left + 1n) + u - left)];
  }

  /**
   * @param {Pen} pen
   * @param {View} view
   * @param {(u: bigint, v: bigint) => string} inkOf
   */
  paint(pen, view, inkOf) {
    if (view.scale < LEGIBLE_SCALE) return;
    const room = view.scale * 0.74;
    const fitting = Math.floor(room / (LEAST_SIZE * DIGIT));
    eachCell(view, (u, v, centre) => {
      const label = this.at(u, v);
      if (label === null) return;
      const text = label.length > fitting ? `…${label.slice(2 - fitting)}` : label;
      const width = Math.min(label.length, fitting) * DIGIT;
      pen.text(text, centre, { size: Math.floor(Math.min(room / width, 4 + view.scale * 0.2)), colour: inkOf(u, v) });
    });
  }
}

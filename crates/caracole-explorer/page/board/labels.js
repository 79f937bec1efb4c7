// The labels of the cells in view, which also tell which cells are on the board.

import { pair } from "../format.js";
import { Slot } from "../server.js";
import { warn } from "../status.js";
import { polyline } from "../view/pen.js";
import { eachCell } from "./cells.js";

/** @import { View } from "../view/camera.js" */
/** @import { Pen } from "../view/pen.js" */
/** @typedef {ReturnType<View["bounds"]>} Bounds */
/** @typedef {{ labels: (string | null)[], numbers: (string | null)[] | null }} Sheet By rows. */

/** From this many pixels a cell, labels are written. */
export const LEGIBLE_SCALE = 26;
/** From this many, a cell has room for its domino's number or its digit, and for its label too. */
const BOTH_SCALE = 44;
/** So many cells beyond the view are fetched too, for panning. */
const MARGIN = 10n;
const MOST_LABELS = 2 ** 17;
const LEAST_SIZE = 8;
/** The width of a digit, in ems. */
const DIGIT = 0.6;

export class Labels {
  isWaiting = false;
  #slot = new Slot();
  #onChange;
  /** @type {{ rule: string, bounds: Bounds } | null} */
  #ordered = null;
  /** @type {Sheet & { bounds: Bounds, downwards: boolean } | null} */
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
    this.isWaiting = true;
    const corner = pair({ x: bounds.left, y: downwards ? bounds.top : -bounds.bottom });
    /** @type {import("../server.js").Answer<Sheet> | null} */
    const answer = await this.#slot.run({ job: "labels", rule, corner, columns, rows }, warn);
    if (this.#ordered.bounds === bounds) this.isWaiting = false;
    if (!answer) return;
    this.#sheet = { bounds, downwards, ...answer.value };
    this.#onChange();
  }

  /**
   * Null off the board, and until it has arrived.
   * @param {bigint} u
   * @param {bigint} v
   * @param {keyof Sheet} [what] The numbers are those of a board's dominoes or digits.
   */
  at(u, v, what = "labels") {
    if (!this.#sheet) return null;
    const { left, right, top, bottom } = this.#sheet.bounds;
    if (u < left || u > right || v < top || v > bottom) return null;
    const row = this.#sheet.downwards ? v - top : bottom - v;
    return this.#sheet[what]?.[Number(row * (right - left + 1n) + u - left)] ?? null;
  }

  /**
   * A tile on each two cells, side by side, that have one number.
   * @param {Pen} pen
   * @param {View} view
   * @param {import("./cells.js").Paper} paper
   */
  paintDominoes(pen, view, paper) {
    const half = view.scale * 0.46;
    const style = { fill: paper.cells[0], stroke: "#98927f", width: Math.max(view.scale / 40, 1) };
    /** @type {(u: bigint, v: bigint, du: bigint, dv: bigint) => boolean} */
    const joins = (u, v, du, dv) => this.at(u, v, "numbers") === this.at(u + du, v + dv, "numbers");
    eachCell(view, (u, v, [x, y]) => {
      if (this.at(u, v, "numbers") === null) return;
      const reach = (/** @type {bigint} */ du, /** @type {bigint} */ dv) =>
        half + (joins(u, v, du, dv) ? view.scale : 0);
      const [left, right, top, bottom] = [x - reach(-1n, 0n), x + reach(1n, 0n), y - reach(0n, -1n), y + reach(0n, 1n)];
      pen.shape(style, (path) =>
        polyline(path, [
          [left, top],
          [right, top],
          [right, bottom],
          [left, bottom],
          [left, top],
        ]),
      );
    });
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
      const size = Math.floor(Math.min(room / width, 4 + view.scale * 0.2));
      const number = this.at(u, v, "numbers");
      const colour = inkOf(u, v);
      if (number === null) return pen.text(text, centre, { size, colour });
      // The number decides the walk, so it stands out, and the label goes beneath it if there is room.
      const hasBoth = view.scale >= BOTH_SCALE;
      const large = Math.floor(Math.min(room / (number.length * DIGIT), view.scale * 0.34));
      pen.text(number, [centre[0], centre[1] - (hasBoth ? view.scale * 0.1 : 0)], { size: large, colour, bold: true });
      if (hasBoth) pen.text(text, [centre[0], centre[1] + view.scale * 0.2], { size: Math.floor(size * 0.7), colour });
    });
  }
}

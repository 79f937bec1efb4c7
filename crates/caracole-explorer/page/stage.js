// The board, and the mode that decides what is on it.

import { byId, find } from "./dom.js";
import { shownRule, state, watch } from "./state.js";
import { hint, showExtent, warn } from "./status.js";
import { Camera, crispScale } from "./view/camera.js";
import { zoomButtons } from "./view/controls.js";
import { Viewer } from "./view/viewer.js";

/** @import { Place } from "./view/camera.js" */
/** @import { Painter } from "./view/viewer.js" */
/** @import { Mode } from "./types.js" */

/** Zoomed right out, all that can be known is at least this many pixels wide. */
const SMALLEST_BOARD = 300;

export class Stage {
  camera = new Camera();
  viewer = new Viewer(find("#board", HTMLCanvasElement), this.camera, byId("panel"));
  /** @type {Record<string, Mode>} */
  modes = {};
  /** @type {Mode | null} */
  mode = null;
  /**
   * Every board on the page, with what tells about its cells.
   * @type {Map<Viewer, Mode["inspect"]>}
   */
  boards = new Map();
  /**
   * Drawn over any board, but not exported.
   * @type {(viewer: Viewer, ...drawing: Parameters<Painter>) => void}
   */
  overlay = () => {};
  onRefresh = () => {};
  /** Whether the user or an address has set the view, which a mode must then leave alone. */
  #isHeld = false;
  #hasView = false;

  constructor() {
    /** @type {Painter} */
    const paint = (pen, view) => {
      this.mode?.paint(pen, view);
      showExtent(view);
    };
    this.adopt(this.viewer, paint, async (...question) => this.mode?.inspect(...question) ?? null);
    watch(["look"], () => this.boards.forEach((_, viewer) => viewer.redraw()));
    byId("zoom").append(...zoomButtons(this.viewer));
    watch(["mode", "placement", "walk", "theorem"], () => this.#follow());
  }

  /**
   * @param {Viewer} viewer
   * @param {Painter} paint
   * @param {Mode["inspect"]} inspect
   */
  adopt(viewer, paint, inspect) {
    this.boards.set(viewer, inspect);
    viewer.paint = (pen, view) => {
      if (!this.#hasView) return;
      paint(pen, view);
      this.overlay(viewer, pen, view);
    };
    viewer.onSteer = () => (this.#isHeld = true);
    viewer.onHome = () => this.home();
  }

  /**
   * @param {Place} place
   * @param {number} scale
   */
  hold(place, scale) {
    this.#isHeld = this.#hasView = true;
    this.camera.jump(place, scale);
  }

  /** Lets the mode choose the view again. */
  release() {
    this.#isHeld = false;
  }

  home() {
    this.release();
    this.mode?.frame();
  }

  /**
   * Moves the camera for a mode, unless the view is held.
   * @param {Place} place
   * @param {number} scale
   */
  suggest(place, scale) {
    if (this.#isHeld) return;
    if (this.#hasView) this.camera.glide(place, scale);
    else this.camera.jump(place, scale);
    this.#hasView = true;
  }

  /**
   * Suggests a view of the rings up to some radius, wherever the board has them.
   * @param {number} wanted
   * @param {(scale: number) => number} [round]
   */
  suggestRings(wanted, round = (scale) => crispScale(scale, -1)) {
    const { extent, finite, horizon } = shownRule().board;
    const [{ left, right, bottom, top }, radius] = [extent, finite ? Math.min(wanted, horizon) : wanted];
    const [dx, dy] = [((left + right) / 2) * radius, ((bottom + top) / 2) * radius];
    const scale = this.viewer.view().fitting((right - left) * radius + 1, (top - bottom) * radius + 1);
    this.suggest(this.camera.placeOf({ x: 0n, y: 0n }, dx, dy), round(scale));
  }

  /** Says that the mode has new things to show, of which a card may tell. */
  refresh() {
    this.viewer.redraw();
    this.onRefresh();
  }

  #follow() {
    const [{ board }, mode] = [shownRule(), this.modes[state.mode]];
    const reach = state.theorem || state.mode === "walk" ? 1e18 : board.horizon;
    this.camera.leastScale = crispScale(SMALLEST_BOARD / (2 * reach + 1), -1);
    this.camera.geometry = board;
    document.body.dataset.mode = state.mode;
    warn("");
    hint("");
    if (mode !== this.mode) {
      this.mode?.leave();
      this.mode = mode;
      mode.enter();
    }
    this.viewer.redraw();
  }
}

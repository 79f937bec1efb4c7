// A canvas that shows what a camera sees.

import { beginActivity } from "../dom.js";
import { View, crispScale } from "./camera.js";
import { Gestures } from "./gestures.js";
import { CanvasPen } from "./pen.js";

/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Cell, Point } from "../types.js" */
/** @typedef {(pen: Pen, view: View) => void} Painter */

export class Viewer {
  /** @type {Painter} */
  paint = () => {};
  /**
   * The pointer is over a cell, or has left.
   * @type {(cell: Cell | null) => void}
   */
  onPoint = () => {};
  /**
   * A cell was chosen, or the choice was dropped.
   * @type {(cell: Cell | null) => void}
   */
  onPick = () => {};
  /** The user moved the camera. */
  onSteer = () => {};
  onHome = () => {};
  #cover;
  #isDue = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera Several viewers may share one.
   * @param {HTMLElement} [cover] A panel over the left or the bottom of the canvas.
   */
  constructor(canvas, camera, cover) {
    this.canvas = canvas;
    this.camera = camera;
    this.#cover = cover;
    new Gestures(this);
    const redraw = () => this.redraw();
    camera.addEventListener("move", redraw);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
    addEventListener("resize", redraw);
    const observer = new ResizeObserver(redraw);
    for (const watched of cover ? [canvas, cover] : [canvas]) observer.observe(watched);
  }

  view() {
    const own = this.canvas.getBoundingClientRect();
    const free = { left: 0, top: 0, right: own.width, bottom: own.height };
    const cover = this.#cover?.getBoundingClientRect();
    if (cover && cover.width > innerWidth * 0.8) free.bottom = Math.min(cover.top - own.top, own.height);
    else if (cover && !this.#cover?.classList.contains("folded")) free.left = Math.max(cover.right - own.left, 0);
    return new View(this.camera, own.width, own.height, free);
  }

  /** Paints again before the next frame. */
  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    const end = beginActivity();
    requestAnimationFrame(() => {
      this.#isDue = false;
      const view = this.view();
      if (view.width > 0 && view.height > 0) this.paint(new CanvasPen(this.canvas, view), view);
      end();
    });
  }

  /** @param {Point} point */
  cellAt(point) {
    return this.camera.cellOf(this.view().placeAt(point));
  }

  /**
   * From the camera's centre to a point of the canvas.
   * @param {Point} point
   * @returns {Point}
   */
  offsetOf([x, y]) {
    const { middle } = this.view();
    return [x - middle[0], y - middle[1]];
  }

  /**
   * Zooms one step in or out.
   * @param {1 | -1} direction
   * @param {Point} [about]
   */
  zoom(direction, about) {
    this.zoomTo(crispScale(this.camera.goalScale * 1.4 ** direction, direction), about);
  }

  /**
   * @param {number} scale
   * @param {Point} [about]
   */
  zoomTo(scale, about) {
    const { camera } = this;
    /** @type {Point} */
    const offset = about ? this.offsetOf(about) : [0, 0];
    camera.glide(camera.moved(camera.centre, offset), camera.allowed(scale), offset);
    this.onSteer();
  }
}

// Drag, wheel, pinch and keys.

import { Timer } from "../dom.js";
import { crispScale } from "./camera.js";

/** @import { Viewer } from "./viewer.js" */
/** @import { Point } from "../types.js" */

/** A press that moves fewer pixels is a tap. */
const TAP_SLOP = 5;
/** A flick carries on for as far as it would go in this time. */
const COAST_MILLISECONDS = 110;
/** Between these sizes, in the screen's pixels, cells that do not line up with them shimmer. */
const SHIMMERING = [0.5, 4];
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Gestures {
  #viewer;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #travelled = 0;
  /** Pixels a millisecond. */
  #flick = { x: 0, y: 0, at: 0 };
  /** @type {{ from: number, about: Point } | null} */
  #zoom = null;
  #settling = new Timer();

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    const canvas = viewer.canvas;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("pointerleave", () => viewer.onPoint(null));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("dblclick", (event) => viewer.zoom(event.shiftKey ? -1 : 1, this.#pointOf(event)));
    canvas.addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #pointOf(event) {
    const { left, top } = this.#viewer.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    this.#viewer.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.#pointOf(event));
    this.#travelled = this.#pointers.size > 1 ? Infinity : 0;
    this.#flick = { x: 0, y: 0, at: event.timeStamp };
    this.#viewer.camera.stop();
  }

  /** The middle of the fingers, and how far apart they are. */
  #grip() {
    const [first, second = first] = this.#pointers.values();
    /** @type {Point} */
    const middle = [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];
    return { middle, spread: Math.hypot(first[0] - second[0], first[1] - second[1]) || 1 };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#pointers.has(event.pointerId)) return this.#viewer.onPoint(this.#viewer.cellAt(this.#pointOf(event)));
    const before = this.#grip();
    this.#pointers.set(event.pointerId, this.#pointOf(event));
    const after = this.#grip();
    const [dx, dy] = [after.middle[0] - before.middle[0], after.middle[1] - before.middle[1]];
    const elapsed = Math.max(event.timeStamp - this.#flick.at, 8);
    this.#flick = { x: (this.#flick.x + dx / elapsed) / 2, y: (this.#flick.y + dy / elapsed) / 2, at: event.timeStamp };
    this.#travelled += Math.hypot(dx, dy);
    this.#carry(before.middle, after.middle, after.spread / before.spread);
  }

  /**
   * Takes what is under one point to another, and zooms there.
   * @param {Point} from
   * @param {Point} to
   * @param {number} factor
   */
  #carry(from, to, factor) {
    const { camera } = this.#viewer;
    if (factor !== 1) this.#zoom = { from: this.#zoom?.from ?? camera.scale, about: to };
    const place = camera.moved(camera.centre, this.#viewer.offsetOf(from));
    camera.jump(place, camera.allowed(camera.scale * factor), this.#viewer.offsetOf(to));
    this.#viewer.onSteer();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId) || this.#pointers.size > 0) return;
    const { camera } = this.#viewer;
    const { x, y, at } = this.#flick;
    if (this.#travelled < TAP_SLOP) this.#viewer.onPick(this.#viewer.cellAt(this.#pointOf(event)));
    else if (this.#zoom) this.#settle();
    else if (event.timeStamp - at < 50) {
      camera.glide(camera.centre, camera.scale, [x * COAST_MILLISECONDS, y * COAST_MILLISECONDS]);
    }
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const point = this.#pointOf(event);
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    // A pinch on a touch pad arrives as a fine wheel with the control key.
    const doublings = Math.max(Math.min(-pixels / (event.ctrlKey ? 60 : 240), 1), -1);
    this.#carry(point, point, 2 ** doublings);
    this.#settling.set(180, () => this.#settle());
  }

  /** Ends a zoom on a crisp scale: the nearest, unless that would undo it. */
  #settle() {
    const { camera } = this.#viewer;
    const [zoom, scale] = [this.#zoom, camera.scale];
    this.#zoom = null;
    if (!zoom || scale * devicePixelRatio < SHIMMERING[0] || scale * devicePixelRatio > SHIMMERING[1]) return;
    const [below, above] = [crispScale(scale, -1), crispScale(scale, 1)];
    const [nearest, other] = scale / below < above / scale ? [below, above] : [above, below];
    const undoes = Math.abs(Math.log2(nearest / zoom.from)) < 0.01 && Math.abs(Math.log2(scale / zoom.from)) > 0.1;
    this.#viewer.zoomTo(undoes ? other : nearest, zoom.about);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const viewer = this.#viewer;
    const { camera } = viewer;
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) {
      const { u, v } = camera.centre;
      camera.jump({ u: u - BigInt(arrow[0]), v: v - BigInt(arrow[1]), du: 0, dv: 0 }, camera.scale);
      viewer.onPick(camera.cellOf(camera.centre));
    } else if (arrow) camera.glide(camera.centre, camera.goalScale, [arrow[0] * 160, arrow[1] * 160]);
    else if (event.key === "+" || event.key === "=") viewer.zoom(1);
    else if (event.key === "-") viewer.zoom(-1);
    else if (event.key === "0" || event.key === "Home") viewer.onHome();
    else if (event.key === "Enter") viewer.onPick(camera.cellOf(camera.centre));
    else if (event.key === "Escape") viewer.onPick(null);
    else return;
    if (arrow) viewer.onSteer();
    event.preventDefault();
  }
}

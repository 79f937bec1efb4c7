// The steps of a walk, and their picture.

import { state } from "../state.js";
import { LEGIBLE_SCALE } from "./labels.js";

/** @import { View } from "../view/camera.js" */
/** @import { Path, Pen } from "../view/pen.js" */
/** @import { Cell, Point } from "../types.js" */

/** Each step is so many numbers: the way from the start in x and y, the walker, and the moves so far. */
const FIELDS = 4;
/** The line changes colour this many times from start to end. */
const SHADES = 96;
/** From the start to the end; each shows on a light and on a dark ground. */
const RAMP = ["#7a4fd6", "#3a74e0", "#12a5b8", "#2db36b", "#b5b81e", "#f0931a"];

/** @param {number} share */
function rampColour(share) {
  const place = share * (RAMP.length - 1);
  const stop = Math.min(Math.floor(place), RAMP.length - 2);
  const channel = (/** @type {number} */ at) => {
    const [from, to] = [RAMP[stop], RAMP[stop + 1]].map((colour) => parseInt(colour.slice(at, at + 2), 16));
    return Math.round(from + (to - from) * (place - stop));
  };
  return `rgb(${[1, 3, 5].map(channel).join(",")})`;
}

export class Route {
  #numbers = new Float64Array(0);
  length = 0;

  /**
   * @param {Cell} start
   * @param {number} walkers
   */
  constructor(start, walkers) {
    this.start = start;
    this.walkers = walkers;
  }

  /**
   * @param {number} from The number of the first of these steps.
   * @param {Uint8Array} bytes
   */
  add(from, bytes) {
    const [more, offset] = [new DataView(bytes.buffer, bytes.byteOffset, bytes.length), from * FIELDS];
    const numbers = new Float64Array(offset + bytes.length / 8);
    numbers.set(this.#numbers.subarray(0, offset));
    for (let at = offset; at < numbers.length; at++) numbers[at] = more.getFloat64((at - offset) * 8, true);
    this.#numbers = numbers;
    this.length = numbers.length / FIELDS;
  }

  /**
   * How many steps there are up to the end of a move.
   * @param {number} moves
   */
  stepsUntil(moves) {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#numbers[middle * FIELDS + 3] <= moves) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @param {number} step */
  cell(step) {
    const [dx, dy] = this.#numbers.subarray(step * FIELDS);
    return { x: this.start.x + BigInt(dx), y: this.start.y + BigInt(dy) };
  }

  /**
   * The move that first reached a cell, if any did.
   * @param {Cell} cell
   */
  moveTo({ x, y }) {
    const [dx, dy, numbers] = [Number(x - this.start.x), Number(y - this.start.y), this.#numbers];
    for (let at = 0; at < numbers.length; at += FIELDS) {
      if (numbers[at] === dx && numbers[at + 1] === dy) return numbers[at + 3];
    }
    return null;
  }

  /**
   * The middle of its first steps, and the scale at which they fill a view.
   * @param {View} view
   */
  framing(view, steps = this.length) {
    const [across, up] = [view.pixelsOf(1, 0), view.pixelsOf(0, 1)];
    const box = { left: 0, right: 0, top: 0, bottom: 0 };
    for (let at = 0; at < Math.min(steps, this.length) * FIELDS; at += FIELDS) {
      const x = (this.#numbers[at] * across[0] + this.#numbers[at + 1] * up[0]) / view.scale;
      const y = (this.#numbers[at + 1] * up[1]) / view.scale;
      [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
      [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
    }
    const { left, right, top, bottom } = box;
    const { camera } = view;
    return {
      centre: camera.moved(camera.placeOf(this.start), [(left + right) / 2, (top + bottom) / 2], 1),
      scale: view.fitting((right - left) * 1.15 + 3, (bottom - top) * 1.15 + 3),
    };
  }

  /**
   * @param {Pen} pen
   * @param {View} view
   * @param {number} steps How many are shown.
   */
  paint(pen, view, steps) {
    const width = Math.min(Math.max(view.scale * 0.13, 1 / view.ratio), 3);
    // Labels must be legible through the line.
    const opacity = view.scale >= LEGIBLE_SCALE ? 0.5 : 1;
    const stretch = Math.ceil(this.length / SHADES);
    const [{ armies }] = state.setup.palettes;
    for (let walker = 0; walker < this.walkers; walker++) {
      const own = armies[(walker % (armies.length - 1)) + 1].colour;
      /** @type {Point | null} */
      let last = null;
      for (let from = 0; from < steps; from += stretch) {
        const stroke = this.walkers > 1 ? own : rampColour(from / this.length);
        const to = Math.min(from + stretch, steps);
        pen.shape({ stroke, width, opacity }, (path) => (last = this.#trace(path, view, walker, [from, to], last)));
      }
    }
  }

  /**
   * Traces one walker's part of some steps, without what is out of sight or too small to see.
   * @param {Path} path
   * @param {View} view
   * @param {number} walker
   * @param {[number, number]} steps
   * @param {Point | null} last Where its line has come to.
   * @returns {Point | null}
   */
  #trace(path, view, walker, [from, to], last) {
    const [origin, across, up] = [view.pointOf(this.start), view.pixelsOf(1, 0), view.pixelsOf(0, 1)];
    const [numbers, { width, height }] = [this.#numbers, view];
    let [lastX, lastY] = last ?? origin;
    let isJoined = false;
    for (let at = from * FIELDS; at < to * FIELDS; at += FIELDS) {
      if (numbers[at + 2] !== walker) continue;
      const x = origin[0] + numbers[at] * across[0] + numbers[at + 1] * up[0];
      const y = origin[1] + numbers[at + 1] * up[1];
      if (Math.abs(x - lastX) + Math.abs(y - lastY) < 2) continue;
      const isBeside = (x < 0 && lastX < 0) || (x > width && lastX > width);
      const isSeen = !isBeside && !(y < 0 && lastY < 0) && !(y > height && lastY > height);
      if (isSeen && !isJoined) path.moveTo(lastX, lastY);
      if (isSeen) path.lineTo(x, y);
      isJoined = isSeen;
      lastX = x;
      lastY = y;
    }
    return [lastX, lastY];
  }
}

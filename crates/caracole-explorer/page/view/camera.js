// Where the viewer looks, and how that maps to the screen.
//
// Places are counted as they are drawn: u to the right and v down, with whole numbers at the centres of cells.
// A double cannot tell cells apart past 9e15, so a place is a BigInt cell and a small offset from it.

import { beginActivity } from "../dom.js";

/** @import { Cell, Geometry, Point } from "../types.js" */
/** @typedef {{ u: bigint, v: bigint, du: number, dv: number }} Place */

/** No coordinate lies further from 0. */
export const EDGE = 10n ** 18n;
export const LARGEST_SCALE = 256;
/** From one row of hexagons to the next, in cell widths. */
const HEX_ROW = Math.sqrt(3) / 2;
const GLIDE_MILLISECONDS = 320;
/** A flight from further than this many pixels starts at its goal. */
const LONGEST_FLIGHT = 4000;

export class Camera extends EventTarget {
  /** @type {Geometry} */
  geometry = { hex: false, downwards: false };
  /** @type {Place} */
  centre = { u: 0n, v: 0n, du: 0, dv: 0 };
  /** CSS pixels a cell. */
  scale = 1;
  /** How far out the user may zoom. */
  leastScale = 2 ** -10;
  /** The scale at which the current glide will end. */
  goalScale = 1;
  /** @type {(() => void) | null} */
  #stopGlide = null;

  /**
   * @param {Cell} cell
   * @returns {Place}
   */
  placeOf({ x, y }, dx = 0, dy = 0) {
    return this.geometry.downwards ? { u: x, v: y, du: dx, dv: dy } : { u: x, v: -y, du: dx, dv: -dy };
  }

  /**
   * The cell that holds a place.
   * @param {Place} place
   * @returns {Cell}
   */
  cellOf(place) {
    const [du, dv] = this.geometry.hex ? this.#nearestHexagon(place.du, place.dv) : [place.du, place.dv];
    const v = place.v + BigInt(Math.round(dv));
    return { x: place.u + BigInt(Math.round(du)), y: this.geometry.downwards ? v : -v };
  }

  /**
   * @param {number} u
   * @param {number} v
   */
  #nearestHexagon(u, v) {
    const corners = [0, 1, 2, 3].map((corner) => [Math.floor(u) + (corner & 1), Math.floor(v) + (corner >> 1)]);
    const distance = (/** @type {number[]} */ [a, b]) => Math.hypot(...this.pixels(a - u, b - v));
    return corners.reduce((best, corner) => (distance(corner) < distance(best) ? corner : best));
  }

  /**
   * How far some cells reach on the screen.
   * @param {number} du
   * @param {number} dv
   * @returns {Point}
   */
  pixels(du, dv, scale = this.scale) {
    const { hex, downwards } = this.geometry;
    return hex ? [(du + (downwards ? dv : -dv) / 2) * scale, dv * HEX_ROW * scale] : [du * scale, dv * scale];
  }

  /**
   * The place that lies some pixels from another.
   * @param {Place} from
   * @param {Point} pixels
   * @returns {Place}
   */
  moved(from, [x, y], scale = this.scale) {
    const dv = y / this.pixels(0, 1, scale)[1];
    const du = (x - this.pixels(0, dv, scale)[0]) / scale;
    const [u, restU] = carried(from.u, from.du + du);
    const [v, restV] = carried(from.v, from.dv + dv);
    return { u, v, du: restU, dv: restV };
  }

  /**
   * From the centre to a place, in pixels.
   * @param {Place} place
   */
  offsetOf(place) {
    const { u, v, du, dv } = this.centre;
    return this.pixels(Number(place.u - u) + place.du - du, Number(place.v - v) + place.dv - dv);
  }

  /** @param {number} scale */
  allowed(scale) {
    return Math.min(Math.max(scale, Math.min(this.leastScale, this.scale)), LARGEST_SCALE);
  }

  /**
   * Puts a place at an offset from the centre, at once.
   * @param {Place} place
   * @param {number} scale
   * @param {Point} [offset]
   */
  jump(place, scale, offset = [0, 0]) {
    this.stop();
    this.goalScale = scale;
    this.#show(place, scale, offset);
  }

  /**
   * The same, smoothly.
   * @param {Place} place
   * @param {number} scale
   * @param {Point} [offset]
   */
  glide(place, scale, offset = [0, 0]) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.jump(place, scale, offset);
    const [started, firstScale, away] = [performance.now(), this.scale, this.offsetOf(place)];
    const from = Math.hypot(...away) > LONGEST_FLIGHT ? offset : away;
    const duration = GLIDE_MILLISECONDS * Math.min(1 + Math.abs(Math.log2(scale / firstScale)) / 8, 2.5);
    const step = () => {
      const left = Math.max(1 - (performance.now() - started) / duration, 0) ** 3;
      /** @type {Point} */
      const now = [offset[0] + (from[0] - offset[0]) * left, offset[1] + (from[1] - offset[1]) * left];
      this.#show(place, scale * (firstScale / scale) ** left, now);
      if (left > 0) frame = requestAnimationFrame(step);
      else this.stop();
    };
    const end = beginActivity();
    this.stop();
    let frame = requestAnimationFrame(step);
    this.goalScale = scale;
    this.#stopGlide = () => {
      cancelAnimationFrame(frame);
      end();
    };
  }

  stop() {
    this.#stopGlide?.();
    this.#stopGlide = null;
    this.goalScale = this.scale;
  }

  /**
   * @param {Place} place
   * @param {number} scale
   * @param {Point} offset
   */
  #show(place, scale, [x, y]) {
    this.scale = scale;
    this.centre = this.moved(place, [-x, -y]);
    this.dispatchEvent(new Event("move"));
  }
}

/**
 * Moves the whole cells of an offset into the BigInt, and stops at the edge.
 * @param {bigint} whole
 * @param {number} offset
 * @returns {[bigint, number]}
 */
function carried(whole, offset) {
  const sum = whole + BigInt(Math.round(offset));
  return sum > EDGE ? [EDGE, 0] : sum < -EDGE ? [-EDGE, 0] : [sum, offset - Math.round(offset)];
}

/**
 * The next scale, in or out, at which cells line up with the screen's pixels, so that textures do not shimmer.
 * @param {number} scale
 * @param {1 | -1} direction
 */
export function crispScale(scale, direction) {
  const power = Math.log2(scale * devicePixelRatio);
  return 2 ** (direction > 0 ? Math.ceil(power - 1e-3) : Math.floor(power + 1e-3)) / devicePixelRatio;
}

/** What a camera shows on one canvas, at one moment. */
export class View {
  /**
   * @param {Camera} camera
   * @param {number} width
   * @param {number} height
   * @param {{ left: number, top: number, right: number, bottom: number }} free The part that nothing covers.
   */
  constructor(camera, width, height, free) {
    this.camera = camera;
    this.width = width;
    this.height = height;
    this.free = free;
    this.scale = camera.scale;
    this.hex = camera.geometry.hex;
    this.ratio = devicePixelRatio;
    /** @type {Point} */
    this.middle = [(free.left + free.right) / 2, (free.top + free.bottom) / 2];
    const { u, v, du, dv } = camera.centre;
    const [x, y] = camera.pixels(du, dv);
    const onPixel = (/** @type {number} */ at) => this.snapped(at - this.scale / 2) + this.scale / 2;
    /** The cell in the middle, and where its centre is drawn. */
    this.anchor = { u, v, x: onPixel(this.middle[0] - x), y: onPixel(this.middle[1] - y) };
  }

  /**
   * The nearest edge between the screen's pixels.
   * @param {number} at
   */
  snapped(at) {
    return Math.round(at * this.ratio) / this.ratio;
  }

  /**
   * Where a place is drawn.
   * @param {bigint} u
   * @param {bigint} v
   * @returns {Point}
   */
  point(u, v, du = 0, dv = 0) {
    const [x, y] = this.camera.pixels(Number(u - this.anchor.u) + du, Number(v - this.anchor.v) + dv);
    return [this.anchor.x + x, this.anchor.y + y];
  }

  /** @param {Cell} cell */
  pointOf(cell) {
    const { u, v } = this.camera.placeOf(cell);
    return this.point(u, v);
  }

  /**
   * How far a move of the board reaches on the screen.
   * @param {number} dx
   * @param {number} dy
   */
  pixelsOf(dx, dy) {
    return this.camera.pixels(dx, this.camera.geometry.downwards ? dy : -dy);
  }

  /** @param {Point} point */
  placeAt([x, y]) {
    const { u, v } = this.anchor;
    return this.camera.moved({ u, v, du: 0, dv: 0 }, [x - this.anchor.x, y - this.anchor.y]);
  }

  /** @param {Point} point */
  shows([x, y], margin = this.scale) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** @returns {Point[]} */
  corners(inset = 0) {
    return [0, 1, 3, 2].map((at) => [at & 1 ? this.width - inset : inset, at & 2 ? this.height - inset : inset]);
  }

  /** The first and last u and v that can be seen. The tips of hexagons reach a spare cell further. */
  bounds(spare = this.hex ? 1n : 0n) {
    // A cell that only touches the edge is not seen.
    const corners = this.corners(0.01).map((corner) => this.placeAt(corner));
    const extremes = (/** @type {bigint[]} */ all) => all.sort((a, b) => Number(a - b));
    const [us, vs] = [extremes(corners.map(({ u }) => u)), extremes(corners.map(({ v }) => v))];
    return { left: us[0] - spare, right: us[3] + spare, top: vs[0] - spare, bottom: vs[3] + spare };
  }

  /**
   * The scale at which so many cell widths fill the free part.
   * @param {number} across
   * @param {number} down
   */
  fitting(across, down = across) {
    const { left, top, right, bottom } = this.free;
    return Math.min(Math.max(right - left, 50) / across, Math.max(bottom - top, 50) / down, LARGEST_SCALE);
  }
}

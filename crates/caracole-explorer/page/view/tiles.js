// A pyramid of square pictures. At level L a pixel is 2^L cells wide, and the tile (0, 0) starts at the cell (0, 0).

/** @import { View } from "./camera.js" */
/** @import { Box, Pen } from "./pen.js" */
/** @import { Point } from "../types.js" */

/**
 * @typedef {object} Tile
 * @property {ImageBitmap | null} image Null if nothing is there.
 * @property {boolean} finished
 * @property {boolean} [failed] Whether it could not be finished, so that other levels must go on standing in.
 * @property {boolean} [solid] Whether the image is one pixel that stands for all.
 * @property {Uint8Array} [cells] At level 0, who stands on each cell.
 *
 * @typedef {{ level: number, column: bigint, row: bigint, key: string }} Site
 */

/** How many tiles are kept, unless the screen needs more. */
const KEPT = 400;
/** While tiles are missing, those of so many levels above and below stand in. */
const STAND_INS = [8, 7, 6, 5, 4, 3, 2, 1, -2, -1];
/** Pixels that are enlarged more than this are drawn as squares. */
const SMOOTH_UP_TO = 3;

export class Pyramid {
  /** @type {Map<string, Tile>} */
  tiles = new Map();
  #room = KEPT;

  /**
   * @param {number} side The side of a tile in pixels.
   * @param {number} topLevel
   */
  constructor(side, topLevel) {
    this.side = side;
    this.topLevel = topLevel;
  }

  /**
   * The finest level whose pixels are no smaller than the screen's.
   * @param {View} view
   */
  levelFor(view) {
    return Math.min(Math.max(Math.ceil(-Math.log2(view.scale * view.ratio) - 1e-3), 0), this.topLevel);
  }

  /**
   * The sites that can be seen.
   * @param {View} view
   */
  sites(view, level = this.levelFor(view)) {
    const { left, right, top, bottom } = view.bounds();
    const shift = BigInt(level + Math.log2(this.side));
    /** @type {Site[]} */
    const sites = [];
    for (let row = top >> shift; row <= bottom >> shift; row++) {
      for (let column = left >> shift; column <= right >> shift; column++) {
        sites.push({ level, column, row, key: `${level}:${column},${row}` });
      }
    }
    return sites.filter((site) => this.#visiblePart(view, site, this.side, this.side));
  }

  /**
   * The sites in view that have no finished tile, from the middle outwards.
   * @param {View} view
   */
  missing(view) {
    const sites = this.sites(view);
    this.#room = Math.max(KEPT, 3 * sites.length);
    const distance = (/** @type {Site} */ site) => {
      const [x, y] = this.#point(view, site, this.side / 2, this.side / 2);
      return Math.hypot(x - view.middle[0], y - view.middle[1]);
    };
    return sites.filter(({ key }) => !this.tiles.get(key)?.finished).sort((a, b) => distance(a) - distance(b));
  }

  /** @param {View} view */
  hasFailed(view) {
    return this.sites(view).some(({ key }) => this.tiles.get(key)?.failed);
  }

  /**
   * @param {string} key
   * @param {Tile} tile
   */
  put(key, tile) {
    this.#forget(key);
    this.tiles.set(key, tile);
    for (const oldest of this.tiles.keys()) {
      if (this.tiles.size <= this.#room) break;
      this.#forget(oldest);
    }
  }

  clear() {
    for (const key of this.tiles.keys()) this.#forget(key);
  }

  /** @param {string} key */
  #forget(key) {
    this.tiles.get(key)?.image?.close();
    this.tiles.delete(key);
  }

  /**
   * @param {Pen} pen
   * @param {View} view
   */
  paint(pen, view) {
    const level = this.levelFor(view);
    const others = this.missing(view).length > 0 || this.hasFailed(view) ? STAND_INS.map((step) => level + step) : [];
    for (const shown of [...others.filter((other) => other >= 0 && other <= this.topLevel), level]) {
      for (const site of this.sites(view, shown)) {
        const tile = this.tiles.get(site.key);
        if (!tile) continue;
        // A map keeps the order of insertion, which makes this tile the last to be forgotten.
        this.tiles.delete(site.key);
        this.tiles.set(site.key, tile);
        if (tile.image) this.#paintTile(pen, view, site, tile.image, tile.solid);
      }
    }
  }

  /**
   * Where a corner between a tile's pixels is drawn.
   * @param {View} view
   * @param {Site} site
   * @param {number} across
   * @param {number} down
   */
  #point(view, { level, column, row }, across, down) {
    const cell = (/** @type {bigint} */ tile, /** @type {number} */ pixel) =>
      (tile * BigInt(this.side) + BigInt(pixel)) << BigInt(level);
    return view.point(cell(column, across), cell(row, down), -0.5, -0.5);
  }

  /**
   * The pixels of a tile that can be seen. Canvases lose precision on pictures far larger than themselves.
   * @param {View} view
   * @param {Site} site
   * @param {number} columns
   * @param {number} rows
   * @returns {Box | null}
   */
  #visiblePart(view, site, columns, rows) {
    const [x, y] = this.#point(view, site, 0, 0);
    const pixel = view.scale * 2 ** site.level;
    const [slant, height] = view.camera.pixels(0, 1, pixel);
    const [top, bottom] = [Math.max(Math.floor(-y / height), 0), Math.min(Math.ceil((view.height - y) / height), rows)];
    const edges = [x + slant * top, x + slant * bottom];
    const left = Math.max(Math.floor(-Math.max(...edges) / pixel), 0);
    const right = Math.min(Math.ceil((view.width - Math.min(...edges)) / pixel), columns);
    return left < right && top < bottom ? [left, top, right - left, bottom - top] : null;
  }

  /**
   * @param {Pen} pen
   * @param {View} view
   * @param {Site} site
   * @param {ImageBitmap} image
   */
  #paintTile(pen, view, site, image, solid = false) {
    const part = this.#visiblePart(view, site, solid ? this.side : image.width, solid ? this.side : image.height);
    if (!part) return;
    const [left, top, width, height] = part;
    /** @type {(across: number, down: number) => Point} */
    const corner = (across, down) => {
      const [x, y] = this.#point(view, site, across, down);
      return [view.hex ? x : view.snapped(x), view.snapped(y)];
    };
    const [start, right, below] = [corner(left, top), corner(left + width, top), corner(left, top + height)];
    // Slanted edges cannot lie between pixels, so they overlap by one instead.
    const overlap = view.hex ? 1 / view.ratio : 0;
    const enlarged = view.scale * view.ratio * 2 ** site.level;
    const isWhole = !view.hex && Math.abs(enlarged - Math.round(enlarged)) < 0.01 && enlarged > 0.5;
    const smooth = !solid && !isWhole && enlarged < SMOOTH_UP_TO;
    /** @type {[Point, Point]} */
    const sides = [
      [right[0] - start[0] + overlap, 0],
      [below[0] - start[0], below[1] - start[1]],
    ];
    pen.image(image, solid ? [0, 0, 1, 1] : part, start, ...sides, smooth);
  }
}

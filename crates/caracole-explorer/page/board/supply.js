// Keeps a pyramid filled with the tiles of a rule that a viewer needs.

import { Timer } from "../dom.js";
import { grouped } from "../format.js";
import { Slot } from "../server.js";
import { state } from "../state.js";
import { showProgress, warn } from "../status.js";
import { Pyramid } from "../view/tiles.js";

/** @import { View } from "../view/camera.js" */
/** @import { Site, Tile } from "../view/tiles.js" */
/**
 * @typedef {{ rule: string, colours: string[], empty: string, proved: boolean }} Subject
 * @typedef {{ place: string, length: number, finished: boolean }} Entry
 * @typedef {{ tiles: Entry[], ring: number | null, share: number, note: string | null }} Delivery
 */

export const SIDE = 256;
const TOP_LEVEL = 52;
/** While the camera moves, an order is left to run for this long before another replaces it. */
const PATIENCE_MILLISECONDS = 150;

export class Supply {
  pyramid = new Pyramid(SIDE, TOP_LEVEL);
  /**
   * The picture of the rule before, which stays until there is something of the new one.
   * @type {Pyramid | null}
   */
  outgoing = null;
  /** @type {Subject} */
  subject = { rule: "", colours: [], empty: "", proved: false };
  /** The colour of each byte of a tile of cells, as a pixel. */
  #pixels = new Uint32Array(256);
  #slot = new Slot();
  #timer = new Timer();
  /** @type {{ keys: Set<string>, started: number } | null} */
  #order = null;
  #failure = "";
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Subject} subject */
  show(subject) {
    if (JSON.stringify(subject) === JSON.stringify(this.subject)) return;
    this.stop();
    if (this.outgoing) this.pyramid.clear();
    else [this.outgoing, this.pyramid] = [this.pyramid, new Pyramid(SIDE, TOP_LEVEL)];
    this.subject = subject;
    const channels = [subject.empty, ...subject.colours].flatMap(
      (colour) => colour.padEnd(9, "f").match(/\w\w/g) ?? [],
    );
    new Uint8Array(this.#pixels.buffer).fill(0).set(channels.map((hex) => parseInt(hex, 16)));
  }

  stop() {
    this.#slot.stop();
    this.#order = null;
    showProgress(this, null);
  }

  /**
   * Orders what is missing from a view, unless it is on its way.
   * @param {View} view
   */
  serve(view) {
    const missing = this.pyramid.missing(view);
    const order = this.#order;
    const coming = missing.filter(({ key }) => order?.keys.has(key)).length;
    if (missing.length === 0) return this.stop();
    if (coming === missing.length || (coming > 0 && order?.keys.size === state.setup.batch)) return;
    const wait = order ? order.started + PATIENCE_MILLISECONDS - performance.now() : 0;
    if (wait > 0) this.#timer.set(wait, this.#onChange);
    else void this.#fetch(missing.slice(0, state.setup.batch));
  }

  /**
   * @param {View} view
   * @returns {import("../types.js").Readiness}
   */
  readiness(view) {
    if (this.pyramid.hasFailed(view)) return { failure: this.#failure };
    return this.outgoing || this.pyramid.missing(view).length > 0 ? "waiting" : "ready";
  }

  /** @param {Site[]} sites */
  async #fetch(sites) {
    const [{ level }, pyramid] = [sites[0], this.pyramid];
    const order = (this.#order = { keys: new Set(sites.map(({ key }) => key)), started: performance.now() });
    const tiles = sites.map(({ column, row }) => `${column},${row}`);
    const giveUp = (/** @type {string} */ message) => {
      warn((this.#failure = message));
      for (const key of order.keys) {
        const tile = pyramid.tiles.get(key);
        if (!tile) pyramid.put(key, { image: null, finished: true, failed: true });
        else if (!tile.finished) tile.finished = tile.failed = true;
      }
    };
    await this.#slot.run({ job: "tiles", ...this.subject, level, tiles }, giveUp, (answer) =>
      this.#receive(level, answer),
    );
    if (order !== this.#order) return;
    this.stop();
    this.#dropOutgoing();
  }

  /**
   * @param {number} level
   * @param {import("../server.js").Answer<Delivery>} answer
   */
  async #receive(level, { value, bytes }) {
    const [subject, order] = [this.subject, this.#order];
    let end = 0;
    const decode = (/** @type {Entry} */ { length, finished }) =>
      this.#decode(level, bytes.subarray(end, (end += length)), finished);
    const tiles = await Promise.all(value.tiles.map(decode));
    if (subject !== this.subject) return tiles.forEach((tile) => tile.image?.close());
    tiles.forEach((tile, at) => {
      const key = `${level}:${value.tiles[at].place}`;
      if (this.pyramid.tiles.get(key)?.finished) tile.image?.close();
      else this.pyramid.put(key, tile);
    });
    const words = value.ring === null ? "Drawing from the proof" : `Ring ${grouped(value.ring)}`;
    if (order === this.#order) showProgress(this, value.share < 1 ? { words, share: value.share } : null);
    if (value.note && value.share === 1) warn(value.note);
    this.#dropOutgoing();
  }

  #dropOutgoing() {
    this.outgoing?.clear();
    this.outgoing = null;
    this.#onChange();
  }

  /**
   * @param {number} level
   * @param {Uint8Array<ArrayBuffer>} bytes One a cell at level 0, and above it four a pixel.
   * @param {boolean} finished
   * @returns {Promise<Tile>}
   */
  async #decode(level, bytes, finished) {
    if (bytes.length === 0) return { image: null, finished };
    const cells = level === 0 ? bytes.slice() : undefined;
    const rgba = cells ? new Uint8ClampedArray(this.#coloured(cells).buffer) : new Uint8ClampedArray(bytes);
    const solid = rgba.length === 4;
    return { image: await createImageBitmap(new ImageData(rgba, solid ? 1 : SIDE)), finished, solid, cells };
  }

  /** @param {Uint8Array} cells */
  #coloured(cells) {
    const [pixels, table] = [new Uint32Array(cells.length), this.#pixels];
    for (let at = 0; at < cells.length; at++) pixels[at] = table[cells[at]];
    return pixels;
  }
}

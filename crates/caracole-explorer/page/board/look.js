// A look of the library, laid over the flat tiles. A look depends on all that is in view, so it is one picture of the
// whole view, which is drawn again when the view comes to rest.

import { Timer, byId, find } from "../dom.js";
import { pair } from "../format.js";
import { Slot } from "../server.js";
import { state } from "../state.js";
import { showProgress, warn } from "../status.js";
import { EDGE } from "../view/camera.js";

/** @import { Place, View } from "../view/camera.js" */
/** @import { Pen } from "../view/pen.js" */
/** @import { Point, Readiness } from "../types.js" */
/** @import { Subject } from "./supply.js" */
/** @typedef {{ share: number, width: number, height: number, extent: Point }} Drawn Rows past the height are its key. */

/** A look applies up to so many pixels a cell. Closer by, the cells speak for themselves. */
const LARGEST_SCALE = { auto: 1, chosen: 8 };
/** A board whose average shows its regions from this far is not played a second time from further out. */
const FAR_SCALE = 1 / 8;
const REST_MILLISECONDS = 150;
const MOST_WIDTH = 2000;

export class LookLayer {
  /** @type {Readiness} */
  readiness = "ready";
  #slot = new Slot();
  #timer = new Timer();
  /** @type {{ image: ImageBitmap, centre: Place, extent: Point } | null} */
  #picture = null;
  /** What the picture shows, and the view that was last ordered. */
  #subject = "";
  #ordered = "";
  /** The scale at which the flat look was found to hide nothing, so that panning need not ask again. */
  #flatScale = 0;
  #onChange;
  #hasKey;

  /**
   * @param {() => void} onChange
   * @param {boolean} hasKey Whether it shows its key on the page.
   */
  constructor(onChange, hasKey) {
    this.#onChange = onChange;
    this.#hasKey = hasKey;
  }

  stop() {
    this.#timer.clear();
    this.#slot.stop();
    this.#ordered = "";
    this.readiness = "ready";
    showProgress(this, null);
  }

  #drop() {
    this.#picture?.image.close();
    this.#picture = null;
    if (this.#hasKey) byId("look-key").hidden = true;
  }

  /**
   * Orders the picture of a view, unless it is here or on its way.
   * @param {View} view
   * @param {Subject} subject
   * @param {boolean} mayOrder The flat tiles come first.
   */
  serve(view, subject, mayOrder) {
    const { look } = state;
    const applies = look !== "flat" && view.scale <= LARGEST_SCALE[look === "auto" ? look : "chosen"];
    if (!applies || this.#subject !== JSON.stringify([subject, look])) {
      this.#subject = JSON.stringify([subject, look]);
      this.#flatScale = 0;
      this.#drop();
      this.stop();
    }
    const isFlat = view.scale === this.#flatScale || (view.scale < this.#flatScale && this.#flatScale <= FAR_SCALE);
    if (!applies || isFlat) return this.stop();
    // An exported picture is painted through a smaller view with the same camera, and must not order again.
    const { u, v } = view.camera.centre;
    const key = [u, v, view.scale, innerWidth, innerHeight].join();
    if (key === this.#ordered) return;
    this.stop();
    if (!mayOrder) return;
    this.#ordered = key;
    this.readiness = "waiting";
    const bounds = view.bounds();
    this.#timer.set(REST_MILLISECONDS, () => this.#fetch(view, bounds, subject));
  }

  /**
   * @param {View} view
   * @param {ReturnType<View["bounds"]>} bounds
   * @param {Subject} subject
   */
  async #fetch({ camera, scale, ratio }, bounds, subject) {
    const reach = subject.proved && state.look !== "lead" ? EDGE : BigInt(state.placement.board.horizon);
    const [left, right, top, bottom] = [bounds.left, bounds.right, bounds.top, bounds.bottom].map((at) =>
      at > reach ? reach : at < -reach ? -reach : at,
    );
    const corner = (/** @type {bigint} */ u, /** @type {bigint} */ v) => pair(camera.cellOf({ u, v, du: 0, dv: 0 }));
    const across = Number(right - left + 1n) + (camera.geometry.hex ? Number(bottom - top) / 2 : 0);
    const width = Math.min(Math.ceil(across * scale * ratio), MOST_WIDTH);
    const order = {
      job: "look",
      ...subject,
      look: state.look,
      corners: [corner(left, top), corner(right, bottom)],
      width,
    };
    const follow = (/** @type {import("../server.js").Answer<Drawn>} */ { value }) =>
      showProgress(this, value.share < 1 ? { words: "Drawing the look", share: value.share } : null);
    const refuse = (/** @type {string} */ failure) => {
      // The flat picture is there already, and nobody asked for another.
      this.readiness = state.look === "auto" ? "ready" : { failure };
      if (state.look !== "auto") warn(failure);
      showProgress(this, null);
    };
    const key = this.#ordered;
    const answer = await this.#slot.run(order, refuse, follow);
    if (!answer) return;
    const { value, bytes } = answer;
    const pixels = bytes.length > 0 ? new ImageData(new Uint8ClampedArray(bytes), value.width) : null;
    const image = pixels && (await createImageBitmap(pixels, 0, 0, value.width, value.height));
    if (key !== this.#ordered) return image?.close();
    this.#drop();
    const centre = {
      u: (left + right) >> 1n,
      v: (top + bottom) >> 1n,
      du: Number((left + right) & 1n) / 2,
      dv: Number((top + bottom) & 1n) / 2,
    };
    if (image) this.#picture = { image, centre, extent: value.extent };
    else this.#flatScale = scale;
    if (this.#hasKey && pixels && pixels.height > value.height) showKey(pixels, value.height);
    this.readiness = "ready";
    this.#onChange();
  }

  /**
   * @param {Pen} pen
   * @param {View} view
   */
  paint(pen, view) {
    if (!this.#picture) return;
    const { image, centre, extent } = this.#picture;
    const [x, y] = view.point(centre.u, centre.v, centre.du, centre.dv);
    const [width, height] = extent.map((cells) => cells * view.scale);
    /** @type {Point} */
    const corner = [view.snapped(x - width / 2), view.snapped(y - height / 2)];
    const smooth = Math.abs(width * view.ratio - image.width) > 1;
    pen.image(image, [0, 0, image.width, image.height], corner, [width, 0], [0, height], smooth);
  }
}

/**
 * @param {ImageData} pixels
 * @param {number} top The first row of the key.
 */
function showKey(pixels, top) {
  const canvas = find("#look-key canvas", HTMLCanvasElement);
  Object.assign(canvas, { width: pixels.width, height: pixels.height - top });
  canvas.getContext("2d")?.putImageData(pixels, 0, -top);
  byId("look-key").hidden = false;
}

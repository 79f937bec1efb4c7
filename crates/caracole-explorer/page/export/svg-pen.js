// A pen that writes an SVG file.

import { element, svg } from "../dom.js";
import { CanvasPen, FONT } from "../view/pen.js";

/** @import { Pen } from "../view/pen.js" */

const short = (/** @type {number} */ length) => Number(length.toFixed(2));

/** @implements {Pen} */
export class SvgPen {
  #root;
  #size;
  /** @type {{ node: SVGElement, canvas: HTMLCanvasElement, pen: CanvasPen }[]} */
  #layers = [];

  /**
   * @param {{ width: number, height: number, ratio: number }} size
   * @param {string} title
   */
  constructor(size, title) {
    const { width, height } = (this.#size = size);
    const page = { width, height, viewBox: `0 0 ${width} ${height}` };
    const text = { "font-family": FONT, "text-anchor": "middle" };
    const lines = { "stroke-linecap": "round", "stroke-linejoin": "round" };
    this.#root = svg("svg", { ...page, ...text, ...lines }, svg("title", {}, title));
  }

  /** @type {Pen["shape"]} */
  shape({ fill = "none", stroke, width = 1, dash = [], opacity = 1 }, trace) {
    let d = "";
    trace({
      moveTo: (x, y) => (d += `M${short(x)} ${short(y)}`),
      lineTo: (x, y) => (d += `L${short(x)} ${short(y)}`),
      circle(x, y, radius) {
        const half = (/** @type {number} */ side) =>
          `a${short(radius)} ${short(radius)} 0 0 0 ${side * 2 * short(radius)} 0`;
        d += `M${short(x - radius)} ${short(y)}${half(1)}${half(-1)}z`;
      },
    });
    const outline = stroke && { stroke, "stroke-width": short(width), "stroke-dasharray": dash.join(" ") || "none" };
    if (d) this.#root.append(svg("path", { d, fill, ...outline, ...(opacity < 1 && { opacity }) }));
  }

  /** @type {Pen["text"]} */
  text(text, [x, y], { size, colour, bold }) {
    const lettering = { "font-size": size, fill: colour, ...(bold && { "font-weight": 600 }) };
    this.#root.append(svg("text", { x: short(x), y: short(y + size * 0.35), ...lettering }, text));
  }

  /**
   * Tiles in a row go onto one canvas, since viewers show seams between separate images.
   * @type {Pen["image"]}
   */
  image(...tile) {
    let layer = this.#layers.at(-1);
    if (layer?.node !== this.#root.lastChild) {
      const [{ width, height }, canvas] = [this.#size, element("canvas")];
      const node = svg("image", { width, height, preserveAspectRatio: "none", "image-rendering": "pixelated" });
      layer = { node, canvas, pen: new CanvasPen(canvas, this.#size) };
      this.#layers.push(layer);
      this.#root.append(node);
    }
    layer.pen.image(...tile);
  }

  toString() {
    // A picture waits in an attribute that loads nothing, since the page's policy forbids data URLs.
    for (const { node, canvas } of this.#layers) node.setAttribute("data-href", canvas.toDataURL());
    return new XMLSerializer().serializeToString(this.#root).replaceAll(' data-href="data:', ' href="data:');
  }
}

// What painters draw with. One pen draws on a canvas; another writes SVG.

/** @import { Point } from "../types.js" */

/**
 * @typedef {object} Path
 * @property {(x: number, y: number) => void} moveTo
 * @property {(x: number, y: number) => void} lineTo
 * @property {(x: number, y: number, radius: number) => void} circle
 *
 * @typedef {{ fill?: string, stroke?: string, width?: number, dash?: number[], opacity?: number }} Style
 * @typedef {{ size: number, colour: string, bold?: boolean }} Lettering
 * @typedef {[number, number, number, number]} Box Left, top, width and height.
 *
 * @typedef {object} Pen
 * @property {(style: Style, trace: (path: Path) => void) => void} shape
 * @property {(text: string, centre: Point, lettering: Lettering) => void} text
 * @property {(image: ImageBitmap, part: Box, corner: Point, across: Point, down: Point, smooth: boolean) => void} image
 *   Stretches part of an image over a parallelogram.
 */

export const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

/**
 * @param {Path} path
 * @param {Point[]} points
 */
export function polyline(path, points) {
  points.forEach(([x, y], at) => (at === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
}

/** @implements {Pen} */
export class CanvasPen {
  #context;
  #ratio;
  #font = "";

  /**
   * Clears a canvas, and sizes it for so many CSS pixels.
   * @param {HTMLCanvasElement} canvas
   * @param {{ width: number, height: number, ratio: number }} size
   */
  constructor(canvas, { width, height, ratio }) {
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineCap: "round", lineJoin: "round" });
    this.#context = context;
    this.#ratio = ratio;
  }

  /** @type {Pen["shape"]} */
  shape({ fill, stroke, width = 1, dash = [], opacity = 1 }, trace) {
    const context = this.#context;
    context.beginPath();
    trace({
      moveTo: (x, y) => context.moveTo(x, y),
      lineTo: (x, y) => context.lineTo(x, y),
      circle(x, y, radius) {
        context.moveTo(x + radius, y);
        context.arc(x, y, radius, 0, 2 * Math.PI);
      },
    });
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      Object.assign(context, { strokeStyle: stroke, lineWidth: width });
      context.setLineDash(dash);
      context.stroke();
    }
    context.globalAlpha = 1;
  }

  /** @type {Pen["text"]} */
  text(text, [x, y], { size, colour, bold }) {
    const font = `${bold ? 600 : 400} ${size}px ${FONT}`;
    if (font !== this.#font) this.#context.font = this.#font = font;
    this.#context.fillStyle = colour;
    this.#context.fillText(text, x, y + size * 0.05);
  }

  /** @type {Pen["image"]} */
  image(image, part, corner, across, down, smooth) {
    const [context, ratio] = [this.#context, this.#ratio];
    const [a, b, c, d, e, f] = [...across, ...down, ...corner].map((length) => length * ratio);
    context.imageSmoothingEnabled = smooth;
    context.setTransform(a, b, c, d, e, f);
    context.drawImage(image, ...part, 0, 0, 1, 1);
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
  }
}

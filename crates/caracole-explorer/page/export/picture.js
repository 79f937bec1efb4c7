// The view as a picture file. It holds the rule's name as its title.

import { element } from "../dom.js";
import { shownRule, state } from "../state.js";
import { View } from "../view/camera.js";
import { CanvasPen, polyline } from "../view/pen.js";
import { save } from "./save.js";
import { SvgPen } from "./svg-pen.js";

/** @import { Stage } from "../stage.js" */

/** The signature and the header chunk, after which any chunk may come. */
const PNG_OPENING = 33;

/**
 * The part of the board that the panel does not cover.
 * @param {Stage} stage
 */
export function exportedView({ camera, viewer }) {
  const { left, top, right, bottom } = viewer.view().free;
  const [width, height] = [Math.floor(right - left), Math.floor(bottom - top)];
  return new View(camera, width, height, { left: 0, top: 0, right: right - left, bottom: bottom - top });
}

/**
 * @param {Stage} stage
 * @param {import("../view/pen.js").Pen} pen
 * @param {View} view
 */
function paint(stage, pen, view) {
  // Beyond a placement's board the picture is transparent, but a route's colours need their ground.
  const fill = getComputedStyle(document.body).backgroundColor;
  if (state.mode === "walk") pen.shape({ fill }, (path) => polyline(path, view.corners()));
  stage.mode?.paint(pen, view);
  stage.viewer.redraw();
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

/** @param {string} title In ASCII, as every rule's name is. */
function titleChunk(title) {
  const body = new TextEncoder().encode(`tEXtTitle\0${title}`);
  const chunk = new DataView(new ArrayBuffer(body.length + 8));
  new Uint8Array(chunk.buffer).set(body, 4);
  chunk.setUint32(0, body.length - 4);
  chunk.setUint32(body.length + 4, crc32(body));
  return chunk.buffer;
}

/** @param {Stage} stage */
export async function savePng(stage) {
  const canvas = element("canvas");
  const view = exportedView(stage);
  paint(stage, new CanvasPen(canvas, view), view);
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("this browser cannot make a picture of this size");
  save(".png", png.slice(0, PNG_OPENING), titleChunk(shownRule().name), png.slice(PNG_OPENING));
}

/** @param {Stage} stage */
export async function saveSvg(stage) {
  const view = exportedView(stage);
  const pen = new SvgPen(view, shownRule().name);
  paint(stage, pen, view);
  save(".svg", pen.toString());
}

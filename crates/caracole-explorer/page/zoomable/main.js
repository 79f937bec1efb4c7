// The static page: the explorer's viewer over a Deep Zoom pyramid. Here a "cell" of the camera is a pixel.

import { beginActivity, byId, dot, element, find } from "../dom.js";
import { grouped } from "../format.js";
import { Camera, crispScale } from "../view/camera.js";
import { zoomButtons } from "../view/controls.js";
import { Pyramid } from "../view/tiles.js";
import { Viewer } from "../view/viewer.js";

/**
 * @typedef {object} Description
 * @property {string} edition Differs from that of any other board.
 * @property {string} rule
 * @property {number} radius
 * @property {{ piece: string, colour: string }[]} armies
 * @property {number} width
 * @property {number} height
 * @property {[number, number] | null} corner The cell of the top left pixel, if pixels are cells.
 * @property {boolean} downwards
 */

const SIDE = 256;
/** A web host gets no more requests at once, so that a fast zoom leaves no long queue. */
const MOST_REQUESTS = 8;

// Another board may have stood at this address, and a browser may still hold its files.
/** @type {Description} */
const board = await (await fetch("board.json", { cache: "no-store" })).json();
const topLevel = Math.ceil(Math.log2(Math.max(board.width, board.height)));
const pyramid = new Pyramid(SIDE, topLevel);
const camera = new Camera();
const viewer = new Viewer(find("#board", HTMLCanvasElement), camera);
/** @type {Set<string>} */
const requested = new Set();

/** @param {import("../view/tiles.js").Site} site */
async function load({ level, column, row, key }) {
  const end = beginActivity();
  requested.add(key);
  try {
    const file = await fetch(`board_files/${topLevel - level}/${column}_${row}.png?${board.edition}`);
    pyramid.put(key, { image: await createImageBitmap(await file.blob()), finished: true });
  } catch {
    pyramid.put(key, { image: null, finished: true });
    byId("pointer").textContent = "Some tiles could not be loaded; reload the page to try again.";
  }
  requested.delete(key);
  viewer.redraw();
  end();
}

/** @param {import("../view/tiles.js").Site} site */
function isInside({ level, column, row }) {
  const span = SIDE * 2 ** level;
  return column >= 0 && row >= 0 && Number(column) * span < board.width && Number(row) * span < board.height;
}

function home() {
  const centre = { u: 0n, v: 0n, du: (board.width - 1) / 2, dv: (board.height - 1) / 2 };
  const fitting = viewer.view().fitting(board.width, board.height);
  camera.leastScale = fitting / 4;
  camera.jump(centre, fitting > 0.5 ? crispScale(fitting, -1) : fitting);
}

/** @type {import("../view/viewer.js").Painter} */
function paint(pen, view) {
  for (const site of pyramid.missing(view)) {
    if (!isInside(site)) pyramid.put(site.key, { image: null, finished: true });
    else if (!requested.has(site.key) && requested.size < MOST_REQUESTS) void load(site);
  }
  pyramid.paint(pen, view);
}

/** @param {import("../types.js").Cell | null} pixel */
function showCoordinates(pixel) {
  const [across, down] = [Number(pixel?.x ?? -1), Number(pixel?.y ?? -1)];
  const corner = across >= 0 && down >= 0 && across < board.width && down < board.height ? board.corner : null;
  byId("pointer").textContent = corner && `(${corner[0] + across}, ${corner[1] + (board.downwards ? down : -down)})`;
}

Object.assign(viewer, { paint, onPoint: showCoordinates, onPick: showCoordinates, onHome: home });
camera.geometry = { hex: false, downwards: true };

document.title = `${board.armies.map(({ piece }) => piece).join(", ")} · Caracole`;
byId("zoom").append(...zoomButtons(viewer));
byId("legend").replaceChildren(
  element("ol", {}, ...board.armies.map(({ piece, colour }) => element("li", {}, dot(colour), piece))),
  element("p", { class: "muted" }, "In turn, each army takes the lowest free cell that no enemy attacks."),
  element("p", { class: "muted" }, `Made by Caracole from ${board.rule}, up to ring ${grouped(board.radius)}.`),
);
home();

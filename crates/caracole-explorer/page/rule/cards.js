// Cards that open a rule, and their thumbnails.

import { Route } from "../board/route.js";
import { button, element } from "../dom.js";
import { cellOf } from "../format.js";
import { Slot } from "../server.js";
import { ownColouring, shownRule } from "../state.js";
import { Camera, View } from "../view/camera.js";
import { CanvasPen } from "../view/pen.js";
import { describe, openRule } from "./editor.js";

/** @import { Ending, Walk } from "../types.js" */
/** @typedef {(slot: Slot, rule: string, canvas: HTMLCanvasElement) => Promise<unknown>} Draw */

/** The side of a walk's thumbnail, in CSS pixels, and the most moves in it. */
const WALK_SIDE = 96;
const WALK_MOVES = "5000";

/**
 * @param {{ rule: string, title: string, picture: Node, captions: string[], proving?: boolean }} card
 * @param {() => void} [onOpen]
 */
export function ruleCard({ rule, title, picture, captions, proving }, onOpen) {
  const open = async () => (await openRule({ name: rule, ...ownColouring() }, proving)) && onOpen?.();
  const lines = captions.map((words, line) => element("span", line > 0 ? { class: "muted" } : {}, words));
  return button({ class: "card", value: rule, title }, open, picture, ...lines);
}

/** Marks the cards of the rule that is shown. */
export function markCards() {
  for (const card of document.querySelectorAll("button.card[value]")) {
    card.setAttribute("aria-current", String(card.getAttribute("value") === shownRule().name));
  }
}

/**
 * Draws a placement, and gives its pixels.
 * @param {Slot} slot
 * @param {string} rule
 * @param {HTMLCanvasElement} canvas
 */
export async function drawPlacement(slot, rule, canvas) {
  /** @type {import("../server.js").Answer<{ side: number }> | null} */
  const answer = await slot.run({ job: "thumbnail", rule }, () => {});
  if (!answer) return null;
  const image = new ImageData(new Uint8ClampedArray(answer.bytes), answer.value.side);
  canvas.width = canvas.height = image.width;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return image;
}

/** @type {Draw} */
export async function drawWalk(slot, rule, canvas) {
  const walk = /** @type {Walk | undefined} */ ((await describe(slot, { name: rule, colours: [] }))?.rule);
  if (!walk) return;
  const route = new Route(cellOf(walk.start), walk.pieces.length);
  const receive = (/** @type {import("../server.js").Answer<Ending>} */ { value, bytes }) =>
    route.add(value.from, bytes);
  await slot.run({ job: "walk", rule, limit: WALK_MOVES }, () => {}, receive);
  const camera = Object.assign(new Camera(), { geometry: walk.board });
  const view = () => new View(camera, WALK_SIDE, WALK_SIDE, { left: 0, top: 0, right: WALK_SIDE, bottom: WALK_SIDE });
  const { centre, scale } = route.framing(view());
  camera.jump(centre, scale);
  route.paint(new CanvasPen(canvas, view()), view(), route.length);
}

/** @type {WeakMap<Element, () => Promise<unknown>>} */
const undrawn = new WeakMap();
const drawer = new Slot();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
const sighting = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    sighting.unobserve(target);
    queue = queue.then(() => target.isConnected && undrawn.get(target)?.());
  }
});

/**
 * A canvas that is drawn once it comes into sight. Thumbnails take turns, so that they hardly delay the board.
 * @param {string} rule
 * @param {Draw} [draw]
 */
export function thumbnail(rule, draw = drawPlacement) {
  const canvas = element("canvas", { width: 1, height: 1 });
  undrawn.set(canvas, () => draw(drawer, rule, canvas));
  sighting.observe(canvas);
  return canvas;
}

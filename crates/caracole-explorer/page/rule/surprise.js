// Tries random rules, and opens the one whose picture has most structure.

import { Slot } from "../server.js";
import { ownColouring, state } from "../state.js";
import { drawPlacement } from "./cards.js";
import { LEAPERS, anyOf } from "./chance.js";
import { openRule } from "./editor.js";

/** The search ends at the first rule that scores this much, or else takes the best of so many. */
const STRIKING = 0.1;
const MOST_TRIES = 40;
/** Pixels are pooled in squares of this side, in which a fine texture or noise becomes an even colour. */
const POOL = 4;
/** Neighbouring squares whose red, green and blue differ by more, in all, lie on an edge; by less, in one region. */
const EDGE = 70;
const EVEN = 20;

function randomRule() {
  const count = anyOf([2, 2, 2, 3, 3, 4]);
  const piece = () => [...new Set(Array.from({ length: count > 2 ? 1 : anyOf([1, 2, 2, 3]) }, () => anyOf(LEAPERS)))];
  const armies = [...Array(count).keys()];
  const name = `rule:${armies.map(() => piece().join("+"))}`;
  if (count === 2 || anyOf([true, false])) return name;
  // Each army bars the next, so that none has the board to itself.
  const bars = (/** @type {number} */ from, /** @type {number} */ to) =>
    to === (from + 1) % count ? 1 : from === to ? 0 : anyOf([0, 1]);
  return `${name}:bars=${armies.map((from) => armies.map((to) => bars(from, to)).join(""))}`;
}

/**
 * High for a picture with many edges and with even regions between them. A flat one lacks the first, and noise the
 * second.
 * @param {ImageData} image
 */
function structure({ data, width }) {
  const side = Math.floor(width / POOL);
  const pooled = new Float32Array(3 * side * side);
  for (let y = 0; y < side * POOL; y++) {
    for (let x = 0; x < side * POOL; x++) {
      const square = Math.floor(y / POOL) * side + Math.floor(x / POOL);
      for (const channel of [0, 1, 2]) pooled[3 * square + channel] += data[4 * (y * width + x) + channel] / POOL ** 2;
    }
  }
  /** @type {(one: number, other: number) => number} */
  const apart = (one, other) =>
    [0, 1, 2].reduce((sum, channel) => sum + Math.abs(pooled[3 * one + channel] - pooled[3 * other + channel]), 0);
  const inner = [...Array(side * (side - 1)).keys()].filter((square) => square % side < side - 1);
  const steps = inner.map((square) => Math.max(apart(square, square + 1), apart(square, square + side)));
  const share = (/** @type {(step: number) => boolean} */ test) => steps.filter(test).length / steps.length;
  return share((step) => step > EDGE) * share((step) => step < EVEN);
}

const slot = new Slot();

/**
 * Says whether it opened a rule. A later call ends an earlier one.
 * @param {HTMLCanvasElement} canvas Shows each rule as it is tried.
 */
export async function surprise(canvas) {
  let best = { rule: "", score: -1 };
  const before = state.placement.name;
  for (let tries = 0; tries < MOST_TRIES && best.score < STRIKING; tries++) {
    const rule = randomRule();
    const image = await drawPlacement(slot, rule, canvas);
    if (!image || state.placement.name !== before) return false;
    const score = structure(image);
    if (score > best.score && rule !== before) best = { rule, score };
  }
  return openRule({ name: best.rule, ...ownColouring() });
}

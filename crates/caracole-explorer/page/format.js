// Numbers and words for people.

/** @import { Cell, Spot } from "./types.js" */

/** @param {number | bigint | string} whole */
export function grouped(whole) {
  return BigInt(whole).toLocaleString("en-GB");
}

/**
 * A size to two figures: 1,400, 23 million, 4.1 × 10¹⁷.
 * @param {number} amount
 */
export function roughly(amount) {
  const rounded = Number(Math.round(amount).toPrecision(2));
  if (rounded < 1e15) return rounded.toLocaleString("en-US", rounded < 1e6 ? {} : LONG_NAMES);
  const [figures, power] = rounded.toExponential().split("e+");
  return `${figures} × 10${[...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("")}`;
}

/** @type {Intl.NumberFormatOptions} */
const LONG_NAMES = { notation: "compact", compactDisplay: "long" };

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string[]} words */
export function listed(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} share */
export function percent(share) {
  // Only all is 100%.
  return `${share < 1 ? Math.min(Number((share * 100).toFixed(1)), 99.9) : 100}%`;
}

/**
 * @param {Spot | { x: number, y: number }} spot
 * @returns {Cell}
 */
export function cellOf(spot) {
  return { x: BigInt(spot.x), y: BigInt(spot.y) };
}

/** @param {Cell | Spot} cell */
export function pair(cell) {
  return `${cell.x},${cell.y}`;
}

// The command lines that give what the page shows.

import { pair } from "../format.js";
import { patternRadius } from "../modes/pattern.js";
import { isRecoloured, shownRule, state } from "../state.js";
import { EDGE } from "../view/camera.js";
import { fileName } from "./save.js";

/** @import { View } from "../view/camera.js" */

/** @param {(string | number | false)[]} words */
function command(...words) {
  const quoted = (/** @type {string} */ word) =>
    /^[\w%+,./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ["caracole", ...words.flatMap((word) => (word === false ? [] : quoted(String(word))))].join(" ");
}

function colours() {
  return isRecoloured() ? ["--colours", state.placement.colours.join()] : [];
}

/** The short and long sides of ISO 216 paper, in millimetres. */
export const PAPERS = { A4: [210, 297], A3: [297, 420], A2: [420, 594], A1: [594, 841], A0: [841, 1189] };

/**
 * The part of the view that has cells to show.
 * @param {View} view
 */
function knownBounds(view) {
  const reach = state.theorem ? EDGE : BigInt(state.placement.board.horizon);
  const known = (/** @type {bigint} */ at) => (at > reach ? reach : at < -reach ? -reach : at);
  const { left, right, top, bottom } = view.bounds();
  return { left: known(left), right: known(right), top: known(top), bottom: known(bottom) };
}

/**
 * @param {View} view
 * @param {ReturnType<typeof knownBounds>} bounds
 * @param {(string | number)[]} size
 */
function cropCommand(view, { left, right, top, bottom }, size, ending = ".png") {
  const corner = (/** @type {bigint} */ u, /** @type {bigint} */ v) => pair(view.camera.cellOf({ u, v, du: 0, dv: 0 }));
  const crop = ["--crop", `${corner(left, top)},${corner(right, bottom)}`];
  const source = state.theorem !== null && "--from-proof";
  return command("place", state.placement.name, ...crop, ...size, ...colours(), source, "-o", fileName(ending));
}

/** @param {View} view */
function screenCommand(view) {
  const [bounds, pixels] = [knownBounds(view), view.scale * view.ratio];
  const width = Math.max(Math.round(Number(bounds.right - bounds.left + 1n) * pixels), 1);
  return cropCommand(view, bounds, pixels >= 1 ? ["--scale", Math.round(pixels)] : ["--width", width]);
}

/**
 * The middle of the view, cut to the paper's shape. A crop of hexagons is slanted, and only gets the paper's width.
 * @param {View} view
 * @param {string} paper
 */
export function posterCommand(view, paper) {
  const [short, long] = PAPERS[/** @type {keyof typeof PAPERS} */ (paper)].map(BigInt);
  let { left, right, top, bottom } = knownBounds(view);
  const [columns, rows] = [right - left + 1n, bottom - top + 1n];
  const [width, height] = columns >= rows ? [long, short] : [short, long];
  if (!view.hex) {
    // Rounding keeps the picture within the paper's height.
    const least = (/** @type {bigint} */ a, /** @type {bigint} */ b) => (a < b ? a : b);
    const across = least(columns, (rows * width + height - 1n) / height);
    const down = least(rows, (across * height) / width) || 1n;
    [left, top] = [left + (columns - across) / 2n, top + (rows - down) / 2n];
    [right, bottom] = [left + across - 1n, top + down - 1n];
  }
  return cropCommand(view, { left, right, top, bottom }, ["--print-width", `${width}mm`], `-${paper}.png`);
}

/** @param {View} view */
export function viewCommands(view) {
  const [{ name }, output] = [shownRule(), ["-o", fileName(".png")]];
  if (state.mode === "walk") {
    return [command("walk", name, "--max-moves", state.move < 0 ? state.limit : state.move, ...output)];
  }
  if (state.mode === "steps") {
    const rounds = Math.max(Math.ceil(state.turn / state.placement.colours.length), 1);
    return [command("place", name, "--pieces", rounds, "--attacked", "--cursors", ...colours(), ...output)];
  }
  const classify = state.mode === "pattern" ? [command("classify", name, "--radius", patternRadius())] : [];
  return [screenCommand(view), ...classify];
}

/**
 * @param {string} list
 * @param {string} terms
 */
export function listCommand(list, terms) {
  return command(state.mode === "walk" ? "walk" : "place", shownRule().name, "--list", list, "--terms", terms);
}

export function proofCommand() {
  return command("prove", state.placement.name, "-o", fileName("-proof.json"));
}

/** @param {string} radius */
export function zoomableCommand(radius) {
  return command("explore", state.placement.name, "--radius", radius, ...colours(), "-o", fileName(".zip"));
}

// The command lines that give what the page shows.

import { grouped, pair } from "../format.js";
import { patternRadius } from "../modes/pattern.js";
import { USUAL, ownColouring, shownRule, state } from "../state.js";
import { EDGE, View } from "../view/camera.js";
import { fileName } from "./save.js";

/** @param {(string | number | false)[]} words */
function command(...words) {
  const quoted = (/** @type {string} */ word) =>
    /^[\w%+,./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ["caracole", ...words.flatMap((word) => (word === false ? [] : quoted(String(word))))].join(" ");
}

function colours() {
  const { colours: own, palette, empty } = ownColouring();
  const flags = { "--palette": palette, "--colours": own.join(), "--empty-colour": empty };
  return Object.entries(flags).flatMap(([flag, value]) => (value ? [flag, value] : []));
}

/** The short and long sides of ISO 216 paper, in millimetres. */
export const PAPERS = { A4: [210, 297], A3: [297, 420], A2: [420, 594], A1: [594, 841], A0: [841, 1189] };

/**
 * The part of the view that has coordinates.
 * @param {View} view
 */
function knownBounds(view) {
  const known = (/** @type {bigint} */ at) => (at > EDGE ? EDGE : at < -EDGE ? -EDGE : at);
  const { left, right, top, bottom } = view.bounds(0n);
  return { left: known(left), right: known(right), top: known(top), bottom: known(bottom) };
}

/** @param {View} view */
function reachOf(view) {
  return Math.max(...Object.values(knownBounds(view)).map((at) => Math.abs(Number(at))));
}

/**
 * What to know about the command of a view that reaches further than the page has computed.
 * @param {View} view
 */
export function viewRemark(view) {
  const { board } = state.placement;
  const isBoard = state.mode !== "walk" && state.mode !== "steps";
  if (!isBoard || state.theorem || board.finite || reachOf(view) <= board.horizon) return "";
  const start = `The saved picture ends at ring ${grouped(board.horizon)}, as the page's does.`;
  return reachOf(view) <= state.setup.mostRadius
    ? `${start} The command simulates the whole view, which takes longer.`
    : `${start} No simulation reaches this far, so the command works only if it finds a proof.`;
}

/**
 * @param {View} view
 * @param {ReturnType<typeof knownBounds>} bounds
 * @param {(string | number)[]} size
 */
function cropCommand(view, { left, right, top, bottom }, size, ending = ".png") {
  const corner = (/** @type {bigint} */ u, /** @type {bigint} */ v) => pair(view.camera.cellOf({ u, v, du: 0, dv: 0 }));
  const crop = ["--crop", `${corner(left, top)},${corner(right, bottom)}`];
  if (state.look !== USUAL.look) crop.push("--look", state.look);
  if (view.hex) crop.push("--upright");
  const source =
    ((state.theorem !== null && state.look !== "lead") || reachOf(view) > state.setup.mostRadius) && "--from-proof";
  return command("place", state.placement.name, ...crop, ...size, ...colours(), source, "-o", fileName(ending));
}

/** @param {View} view */
function screenCommand(view) {
  const pixels = view.scale * view.ratio;
  const isWhole = !view.hex && Number.isInteger(pixels);
  return cropCommand(
    view,
    knownBounds(view),
    isWhole ? ["--scale", pixels] : ["--width", Math.round(view.width * view.ratio)],
  );
}

/**
 * The middle of the view, cut to the paper's shape.
 * @param {View} view
 * @param {string} paper
 */
export function posterCommand(view, paper) {
  const sides = PAPERS[/** @type {keyof typeof PAPERS} */ (paper)];
  const [width, height] = view.width >= view.height ? sides.toReversed() : sides;
  const fitting = Math.min(view.width / width, view.height / height);
  const free = { left: 0, top: 0, right: width * fitting, bottom: height * fitting };
  const bounds = knownBounds(new View(view.camera, free.right, free.bottom, free));
  // Cells that the edges cut are drawn whole, which must not make the picture higher than the paper.
  const rows = ((bounds.right - bounds.left + 1n) * BigInt(height)) / BigInt(width) || 1n;
  if (!view.hex && bounds.bottom - bounds.top >= rows) bounds.bottom = bounds.top + rows - 1n;
  return cropCommand(view, bounds, ["--print-width", `${width}mm`], `-${paper}.png`);
}

/** @param {View} view */
export function viewCommands(view) {
  const [{ name }, output] = [shownRule(), ["-o", fileName(".png")]];
  if (state.mode === "walk") {
    return [command("walk", name, "--max-moves", state.move < 0 ? state.limit : state.move, ...output)];
  }
  if (state.mode === "steps") {
    const rounds = Math.max(Math.ceil(state.turn / state.placement.round.length), 1);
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

/**
 * @param {string} list
 * @param {string} terms
 */
export function draftCommand(list, terms) {
  return `${listCommand(list, terms)} --draft ${fileName("-draft")}`;
}

export function proofCommand() {
  return command("prove", shownRule().name, "-o", fileName("-proof.json"));
}

/** @param {string} radius */
export function zoomableCommand(radius) {
  return command("explore", state.placement.name, "--radius", radius, ...colours(), "-o", fileName(".zip"));
}

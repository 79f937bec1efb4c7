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

/** @param {View} view */
function cropCommand(view) {
  const reach = state.theorem ? EDGE : BigInt(state.placement.board.horizon);
  const known = (/** @type {bigint} */ at) => (at > reach ? reach : at < -reach ? -reach : at);
  const { left, right, top, bottom } = view.bounds();
  const corner = (/** @type {bigint} */ u, /** @type {bigint} */ v) =>
    pair(view.camera.cellOf({ u: known(u), v: known(v), du: 0, dv: 0 }));
  const pixels = view.scale * view.ratio;
  const width = Math.max(Math.round(Number(known(right) - known(left) + 1n) * pixels), 1);
  const size = pixels >= 1 ? ["--scale", Math.round(pixels)] : ["--width", width];
  const crop = ["--crop", `${corner(left, top)},${corner(right, bottom)}`];
  const source = state.theorem !== null && "--from-proof";
  return command("place", state.placement.name, ...crop, ...size, ...colours(), source, "-o", fileName(".png"));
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
  return [cropCommand(view), ...classify];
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

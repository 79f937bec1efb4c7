// The dialog in which a piece is picked from diagrams, or made by clicking its moves.

import { button, byId, element, find, showError } from "../dom.js";
import { Slot } from "../server.js";
import { warn } from "../status.js";
import { diagram, movesWithin, onPage } from "./diagram.js";

/** @import { Geometry, Moves, Point } from "../types.js" */
/** @typedef {{ geometry: Geometry, choose: (text: string) => void, kinds: Map<string, "leap" | "ride"> }} Picking */

/** A finger needs larger cells than a mouse. */
const RINGS = matchMedia("(pointer: coarse)").matches ? 3 : 4;
const slot = new Slot();

/**
 * @param {Moves | null} moves
 * @returns {Picking["kinds"]}
 */
function kindsOf(moves) {
  const kinds = new Map();
  moves?.leaps.forEach((leap) => kinds.set(String(leap), "leap"));
  moves?.rides.forEach(([dx, dy]) => kinds.set(`${dx},${dy}`, "ride"));
  return kinds;
}

/**
 * A move with all its rotations and reflections.
 * @param {Point} move
 * @param {boolean} hex
 */
function orbit(move, hex) {
  const turned = [move];
  while (turned.length < (hex ? 6 : 4)) {
    const [dx, dy] = turned[turned.length - 1];
    turned.push([-dy, hex ? dx + dy : dx]);
  }
  return turned.flatMap(([dx, dy]) => [`${dx},${dy}`, `${dy},${dx}`]);
}

/**
 * @param {Picking} picking
 * @param {Point} move
 */
function toggle(picking, move) {
  const { kinds, geometry } = picking;
  const isOn = (/** @type {string} */ id) => find(id, HTMLInputElement).checked;
  const kind = isOn("#picker-ride") ? "ride" : "leap";
  const removes = kinds.get(String(move)) === kind;
  for (const key of isOn("#picker-symmetric") ? orbit(move, geometry.hex) : [String(move)]) {
    if (removes) kinds.delete(key);
    else kinds.set(key, kind);
  }
  chooseDrawn(picking);
}

/** @param {Picking} picking */
function chooseDrawn(picking) {
  const steps = [...picking.kinds].map(([key, kind]) => (kind === "ride" ? `${key}x` : key));
  markGrid(picking);
  picking.choose(steps.length > 0 ? `moves:${steps.join("/")}` : "");
  showError(byId("picker-error"), steps.length > 0 ? "" : "it has no moves yet; click a cell, or a piece below");
}

/** @param {Picking} picking */
function markGrid({ kinds }) {
  for (const cell of byId("picker-grid").querySelectorAll("button")) {
    cell.setAttribute("aria-pressed", String(kinds.has(cell.value)));
    cell.classList.toggle("ride", kinds.get(cell.value) === "ride");
  }
}

/** @param {Picking} picking */
function makeGrid(picking) {
  const cells = movesWithin(picking.geometry, RINGS).map((move) => {
    const attributes = { value: String(move), "aria-label": `Move ${move}` };
    const isHome = String(move) === "0,0";
    const node = isHome ? element("span") : button(attributes, () => toggle(picking, move));
    const [left, top] = onPage(picking.geometry, move).map((at) => `${((at + RINGS) * 100) / (2 * RINGS + 1)}%`);
    Object.assign(node.style, { left, top });
    return node;
  });
  byId("picker-grid").replaceChildren(...cells);
  byId("picker-grid").style.setProperty("--cells", String(2 * RINGS + 1));
  byId("picker-grid").classList.toggle("hex", picking.geometry.hex);
  markGrid(picking);
}

/**
 * @param {string} title
 * @param {Moves | null} moves Those of the piece as it is.
 * @param {Geometry} geometry
 * @param {(text: string) => void} choose
 */
export async function pickPiece(title, moves, geometry, choose) {
  const [dialog, picking] = [find("#picker", HTMLDialogElement), { geometry, choose, kinds: kindsOf(moves) }];
  byId("picker-title").textContent = title;
  byId("picker-clear").onclick = () => {
    picking.kinds.clear();
    chooseDrawn(picking);
  };
  showError(byId("picker-error"), "");
  makeGrid(picking);
  byId("picker-pieces").replaceChildren();
  dialog.showModal();
  /** @type {import("../server.js").Answer<{ name: string, moves: Moves }[]> | null} */
  const named = await slot.run({ job: "pieces", hex: geometry.hex }, warn);
  const card = (/** @type {{ name: string, moves: Moves }} */ piece) => {
    const pick = () => {
      choose(piece.name);
      dialog.close();
    };
    return button({ class: "card" }, pick, diagram(piece.moves, geometry), element("span", {}, piece.name));
  };
  byId("picker-pieces").replaceChildren(...(named?.value ?? []).map(card));
}

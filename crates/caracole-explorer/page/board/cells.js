// Cells from close by: a chequered board, and a disc for each piece.

import { polyline } from "../view/pen.js";

/** @import { View } from "../view/camera.js" */
/** @import { Path, Pen } from "../view/pen.js" */
/** @import { Point } from "../types.js" */
/** @typedef {{ cells: string[], label: string, isDark?: boolean }} Paper The three shades of a board, and the ink of its labels. */

/** @type {Paper} */
const LIGHT_PAPER = { cells: ["#fbf8f1", "#ece6d8", "#f3efe4"], label: "#6f6a5e" };
/** @type {Paper} */
const DARK_PAPER = { cells: ["#33363d", "#292c32", "#2e3138"], label: "#c3c6cd", isDark: true };
/** The radius of a piece, in cell widths. */
export const DISC = 0.42;

const TIP = 1 / Math.sqrt(3);
const HEXAGON = [0, 1, 2, 3, 4, 5].map((at) => [Math.sin, Math.cos].map((part) => TIP * part((at * Math.PI) / 3)));
const SQUARE = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];

/**
 * The paper that suits a palette.
 * @param {string} empty
 */
export function paperFor(empty) {
  return luminance(empty) < 0.2 ? DARK_PAPER : LIGHT_PAPER;
}

/** The paper of the page's own theme. */
export function themePaper() {
  return matchMedia("(prefers-color-scheme: dark)").matches ? DARK_PAPER : LIGHT_PAPER;
}

/**
 * The outline of a cell.
 * @param {Path} path
 * @param {View} view
 * @param {Point} centre
 */
export function traceCell(path, view, [x, y], size = view.scale) {
  /** @type {(corner: number[]) => Point} */
  const place = ([dx, dy]) =>
    view.hex ? [x + dx * size, y + dy * size] : [view.snapped(x + dx * size), view.snapped(y + dy * size)];
  const corners = (view.hex ? HEXAGON : SQUARE).map(place);
  // Coming back by hand is far quicker than closing each of thousands of outlines.
  polyline(path, [...corners, corners[0]]);
}

/**
 * Visits the cells in view.
 * @param {View} view
 * @param {(u: bigint, v: bigint, centre: Point) => void} visit
 */
export function eachCell(view, visit) {
  const { left, right, top, bottom } = view.bounds();
  for (let v = top; v <= bottom; v++) {
    let [x, y] = view.point(left, v);
    for (let u = left; u <= right; u++, x += view.scale) {
      if (view.shows([x, y])) visit(u, v, [x, y]);
    }
  }
}

/**
 * Fills cells with the colour that each is given, if any.
 * @param {Pen} pen
 * @param {View} view
 * @param {(u: bigint, v: bigint) => string | undefined} colourOf
 */
export function paintCells(pen, view, colourOf) {
  /** @type {Map<string, Point[]>} */
  const groups = new Map();
  eachCell(view, (u, v, centre) => {
    const colour = colourOf(u, v);
    if (colour) (groups.get(colour) ?? groups.set(colour, []).get(colour))?.push(centre);
  });
  // Slanted edges would leave hairlines between neighbours that only touch.
  const size = view.scale + (view.hex ? 0.6 : 0);
  for (const [fill, centres] of groups) {
    pen.shape({ fill }, (path) => centres.forEach((centre) => traceCell(path, view, centre, size)));
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Paper} paper
 * @param {(u: bigint, v: bigint) => boolean} isOnBoard
 */
export function paintChequer(pen, view, paper, isOnBoard) {
  const shades = view.hex ? 3n : 2n;
  const lean = view.camera.geometry.downwards ? -1n : 1n;
  const shade = (/** @type {bigint} */ sum) => paper.cells[Number(((sum % shades) + shades) % shades)];
  paintCells(pen, view, (u, v) => (isOnBoard(u, v) ? shade(u + lean * v) : undefined));
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {string} fill
 * @param {Point[]} centres
 * @param {Paper} paper
 */
export function paintDiscs(pen, view, fill, centres, paper) {
  const radius = Math.max(view.scale * DISC, 1.5);
  const style = lineColour(fill, paper) === fill ? { fill } : { fill, stroke: paper.label };
  // Many small paths are drawn faster than one that covers the screen.
  for (const [x, y] of centres) pen.shape(style, (path) => path.circle(x, y, radius));
}

/** @param {string} colour */
function luminance(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * Black or white, whichever reads better on a colour.
 * @param {string} colour
 */
export function inkOn(colour) {
  return luminance(colour) > 0.26 ? "#1f2328" : "#ffffff";
}

/**
 * An army's colour for thin lines: its own, unless the paper would swallow it.
 * @param {string} colour
 * @param {Paper} paper
 */
export function lineColour(colour, paper) {
  return (paper.isDark ? luminance(colour) < 0.06 : luminance(colour) > 0.85) ? paper.label : colour;
}

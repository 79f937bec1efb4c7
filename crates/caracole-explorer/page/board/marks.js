// Marks over the board: frames around cells, and lines of attack.

import { cellOf } from "../format.js";
import { state } from "../state.js";
import { polyline } from "../view/pen.js";
import { DISC, traceCell } from "./cells.js";

/** @import { View } from "../view/camera.js" */
/** @import { Path, Pen, Style } from "../view/pen.js" */
/** @import { Finding, Placed, Point, Spot } from "../types.js" */

const HIGHLIGHT = "#1673e6";

/**
 * A line that shows on any ground, because it has a white edge.
 * @param {Pen} pen
 * @param {Style & { width: number }} style
 * @param {(path: Path) => void} trace
 */
export function strokeWithHalo(pen, style, trace) {
  pen.shape({ ...style, stroke: "#ffffff", width: style.width + 2.5, opacity: 0.9 }, trace);
  pen.shape(style, trace);
}

/**
 * An arrow from a piece to a cell that it attacks.
 * @param {Pen} pen
 * @param {View} view
 * @param {Omit<Placed, "piece">} attacker
 * @param {Spot} target
 */
export function paintAttack(pen, view, attacker, target) {
  const [from, to] = [view.pointOf(cellOf(attacker.spot)), view.pointOf(cellOf(target))];
  const [angle, length] = [Math.atan2(from[1] - to[1], from[0] - to[0]), Math.hypot(from[0] - to[0], from[1] - to[1])];
  /** @type {(start: Point, distance: number, turn?: number) => Point} */
  const back = ([x, y], distance, turn = 0) => [
    x + distance * Math.cos(angle + turn),
    y + distance * Math.sin(angle + turn),
  ];
  const [tip, barb] = [back(to, view.scale * 0.3), Math.min(view.scale * 0.16, 9)];
  strokeWithHalo(pen, { stroke: state.placement.colours[attacker.army], width: 1.75 }, (path) => {
    polyline(path, [back(to, Math.min(length - view.scale * DISC, 1e4)), tip]);
    polyline(path, [back(tip, barb, 0.5), tip, back(tip, barb, -0.5)]);
  });
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Finding} finding
 * @param {boolean} isPinned
 */
export function paintFinding(pen, view, { spot, attackers = [] }, isPinned) {
  const centre = view.pointOf(cellOf(spot));
  if (!view.shows(centre) || (view.scale < 6 && !isPinned)) return;
  if (view.scale >= 12) attackers.forEach((attacker) => paintAttack(pen, view, attacker, spot));
  const size = Math.max(view.scale, 10);
  strokeWithHalo(pen, { stroke: HIGHLIGHT, width: 2 }, (path) => traceCell(path, view, centre, size));
}

// Small pictures of how a piece moves.

import { svg } from "../dom.js";

/** @import { Geometry, Moves, Point } from "../types.js" */

/**
 * Where a move leads on the page, in cell widths.
 * @param {Geometry} geometry
 * @param {Point} move
 * @returns {Point}
 */
export function onPage({ hex, downwards }, [dx, dy]) {
  const down = downwards ? dy : -dy;
  return hex ? [dx + dy / 2, (down * Math.sqrt(3)) / 2] : [dx, down];
}

/**
 * The moves that reach the cells within some rings.
 * @param {Geometry} geometry
 * @param {number} rings
 */
export function movesWithin({ hex }, rings) {
  const steps = Array.from({ length: 2 * rings + 1 }, (_, at) => at - rings);
  const moves = steps.flatMap((dy) => steps.map((dx) => /** @type {Point} */ ([dx, dy])));
  return moves.filter(([dx, dy]) => !hex || Math.abs(dx + dy) <= rings);
}

/**
 * @param {Moves | null} moves Null for a piece that goes anywhere.
 * @param {Geometry} geometry
 */
export function diagram(moves, geometry) {
  const { leaps, rides } = moves ?? { leaps: movesWithin(geometry, 2), rides: [] };
  const ringOf = (/** @type {Point | Moves["rides"][0]} */ [dx, dy]) =>
    Math.max(...[dx, dy, geometry.hex ? dx + dy : 0].map(Math.abs));
  const rings = Math.max(2, ...leaps.map(ringOf), ...rides.map((ride) => 2 * ringOf(ride)));
  /** @type {(move: Point, radius: number, kind: string) => SVGElement} */
  const disc = (move, radius, kind) => {
    const [cx, cy] = onPage(geometry, move);
    return svg("circle", { cx, cy, r: radius, class: kind });
  };
  const ray = (/** @type {Moves["rides"][0]} */ [dx, dy, most]) => {
    const steps = Math.min(rings / ringOf([dx, dy]), most ?? Infinity);
    const [x2, y2] = onPage(geometry, [dx * steps, dy * steps]);
    return svg("line", { x1: 0, y1: 0, x2, y2, "stroke-width": rings / 9, class: "ride" });
  };
  const [half, radius] = [rings * 1.08 + 0.6, Math.max(0.36, rings / 11)];
  return svg(
    "svg",
    { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`, class: "diagram", "aria-hidden": "true" },
    ...(rings <= 4 ? movesWithin(geometry, rings).map((move) => disc(move, 0.13, "cell")) : []),
    ...rides.map(ray),
    ...leaps.slice(0, 400).map((leap) => disc(leap, radius, "leap")),
    disc([0, 0], radius * 1.1, "piece"),
  );
}

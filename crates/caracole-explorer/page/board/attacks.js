// Which cells the pieces of a position attack.

import { cellOf, pair } from "../format.js";
import { state } from "../state.js";

/** @import { View } from "../view/camera.js" */
/** @import { Cell, Moves, Placed, Point } from "../types.js" */

/**
 * How many steps of a ride lead from one cell to another, or 0 if none do.
 * @param {Point} way
 * @param {Moves["rides"][0]} ride
 */
function stepsAlong([dx, dy], [x, y]) {
  const steps = x ? dx / x : dy / y;
  return dx * y === dy * x && Number.isInteger(steps) && steps > 0 ? steps : 0;
}

/**
 * @param {Placed} piece
 * @param {Cell | Placed["spot"]} cell
 * @returns {Point}
 */
function wayTo({ spot }, cell) {
  return [Number(cell.x) - Number(spot.x), Number(cell.y) - Number(spot.y)];
}

export class Position {
  /** @type {Map<Placed, Moves>} */
  #moves = new Map();

  /** @param {Placed[]} pieces */
  constructor(pieces) {
    this.pieces = pieces;
    this.holders = new Map(pieces.map((piece) => [pair(piece.spot), piece]));
    const blockers = state.placement.keys.blocked ? pieces : [];
    for (const piece of pieces) {
      const { leaps, rides } = state.placement.moves[piece.army][piece.piece];
      /** @type {(ride: Moves["rides"][0]) => Moves["rides"][0]} */
      const cut = (ride) => {
        const stops = blockers.map(({ spot }) => stepsAlong(wayTo(piece, spot), ride) || Infinity);
        return [ride[0], ride[1], Math.min(ride[2] ?? Infinity, ...stops)];
      };
      this.#moves.set(piece, { leaps, rides: rides.map(cut) });
    }
  }

  /** @param {Cell} cell */
  attackers(cell) {
    const attacks = (/** @type {[Placed, Moves]} */ [piece, { leaps, rides }]) => {
      const way = wayTo(piece, cell);
      const reaches = (/** @type {Moves["rides"][0]} */ ride) => {
        const steps = stepsAlong(way, ride);
        return steps > 0 && steps <= Number(ride[2]);
      };
      return leaps.some(([x, y]) => x === way[0] && y === way[1]) || rides.some(reaches);
    };
    return [...this.#moves].filter(attacks).map(([piece]) => piece);
  }

  /**
   * The cells in view that a piece attacks.
   * @param {Placed} piece
   * @param {View} view
   * @returns {Cell[]}
   */
  attackedBy(piece, view) {
    const { leaps = [], rides = [] } = this.#moves.get(piece) ?? {};
    const from = cellOf(piece.spot);
    const [left, top] = view.pointOf(from);
    const moves = [...leaps];
    for (const [dx, dy, most] of rides) {
      // Only the part of the ride that is nearest the middle of the screen can be in view.
      const [across, down] = view.pixelsOf(dx, dy);
      const length = Math.hypot(across, down);
      const nearest = ((view.width / 2 - left) * across + (view.height / 2 - top) * down) / length ** 2;
      const span = Math.hypot(view.width, view.height) / 2 / length + 1;
      const first = Math.max(Math.floor(nearest - span), 1);
      for (let more = 0; more <= 2 * span && first + more <= Number(most); more++) {
        moves.push([dx * (first + more), dy * (first + more)]);
      }
    }
    const isSeen = (/** @type {Point} */ move) => {
      const [x, y] = view.pixelsOf(...move);
      return view.shows([left + x, top + y]);
    };
    return moves.filter(isSeen).map(([dx, dy]) => ({ x: from.x + BigInt(dx), y: from.y + BigInt(dy) }));
  }
}

// The finished board of a placement, at any distance.

import { dot } from "../dom.js";
import { capitalised, grouped, listed, pair } from "../format.js";
import { armyName, pieceName, state, update, watch } from "../state.js";
import { hint, warn } from "../status.js";
import { crispScale } from "../view/camera.js";
import { eachCell, inkOn, paintCells, paintChequer, paintDiscs, paperFor } from "./cells.js";
import { LEGIBLE_SCALE, Labels } from "./labels.js";
import { LookLayer } from "./look.js";
import { SIDE, Supply } from "./supply.js";

/** @import { Stage } from "../stage.js" */
/** @import { Place, View } from "../view/camera.js" */
/** @import { Pen } from "../view/pen.js" */
/** @import { Pyramid } from "../view/tiles.js" */
/** @import { Viewer } from "../view/viewer.js" */
/** @import { Cell, Finding, Mode, Point, Spot } from "../types.js" */
/** @typedef {{ spot: Spot, army: number | null, piece: number | null, attackers: Spot[][] | null }} Inspection */

/** From this many pixels a cell, pieces are discs; and from this many, hexagons have their own shape. */
const DISC_SCALE = 20;
const HEXAGON_SCALE = 8;
/** The byte of a cell that is off the board, or not known. */
const UNKNOWN = 255;
/** About how far the first view reaches. */
const OPENING_RADIUS = 600;

/**
 * Who stands on a cell: an army from 1, or 0.
 * @param {Pyramid} pyramid
 * @returns {(u: bigint, v: bigint) => number}
 */
function occupants(pyramid) {
  const [shift, mask] = [BigInt(Math.log2(SIDE)), BigInt(SIDE - 1)];
  /** @type {{ column?: bigint, row?: bigint, cells?: Uint8Array }} */
  let last = {};
  return (u, v) => {
    const [column, row] = [u >> shift, v >> shift];
    if (column !== last.column || row !== last.row) {
      last = { column, row, cells: pyramid.tiles.get(`0:${column},${row}`)?.cells };
    }
    return last.cells?.[last.cells.length === 1 ? 0 : Number(v & mask) * SIDE + Number(u & mask)] ?? UNKNOWN;
  };
}

/** Paints one rule on one viewer. */
export class PlacementPainter {
  /** @param {Viewer} viewer */
  constructor(viewer, hasKey = false) {
    this.labels = new Labels(() => viewer.redraw());
    this.look = new LookLayer(() => viewer.redraw(), hasKey);
    this.supply = new Supply(() => viewer.redraw());
  }

  /**
   * @param {Pen} pen
   * @param {View} view
   */
  paint(pen, view, mayOrder = true) {
    if (mayOrder) this.supply.serve(view);
    else this.stop();
    this.#paintCells(pen, view);
    this.look.serve(view, this.supply.subject, mayOrder && this.supply.readiness(view) === "ready");
    this.look.paint(pen, view);
  }

  stop() {
    this.supply.stop();
    this.look.stop();
  }

  /**
   * @param {Pen} pen
   * @param {View} view
   */
  #paintCells(pen, view) {
    const { supply } = this;
    const [pyramid, { colours, empty, rule }] = [supply.outgoing ?? supply.pyramid, supply.subject];
    const occupant = occupants(pyramid);
    if (view.scale < DISC_SCALE) {
      if (!view.hex || view.scale < HEXAGON_SCALE) return pyramid.paint(pen, view);
      const fills = [empty, ...colours];
      return paintCells(pen, view, (u, v) => fills[occupant(u, v)]);
    }
    const paper = paperFor(empty);
    paintChequer(pen, view, paper, (u, v) => occupant(u, v) !== UNKNOWN);
    const armies = colours.map(() => /** @type {Point[]} */ ([]));
    eachCell(view, (u, v, centre) => armies[occupant(u, v) - 1]?.push(centre));
    armies.forEach((centres, army) => paintDiscs(pen, view, colours[army], centres, paper));
    if (view.scale >= LEGIBLE_SCALE) void this.labels.serve(view, rule);
    const inks = colours.map(inkOn);
    this.labels.paint(pen, view, (u, v) => inks[occupant(u, v) - 1] ?? paper.label);
  }

  /** @type {Mode["readiness"]} */
  readiness(view) {
    const cells = this.labels.isWaiting ? "waiting" : this.supply.readiness(view);
    return cells === "ready" ? this.look.readiness : cells;
  }
}

/** @implements {Mode} */
export class PlacementBoard {
  #stage;
  #painter;
  /** @type {{ place: Place, scale: number, shape: string } | null} */
  #left = null;
  #shape = "";
  #arrived = () => {};
  /** Other work waits for this. */
  firstPicture = new Promise((resolve) => {
    this.#arrived = () => {
      this.#arrived = () => {};
      // The frame that holds it must reach the screen first.
      setTimeout(resolve);
    };
    setTimeout(resolve, 1000);
  });

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#painter = new PlacementPainter(stage.viewer, true);
    watch(["placement"], () => stage.mode === this && this.#followRule());
  }

  enter() {
    this.#shape = shapeOfBoard();
    this.#stage.release();
    if (this.#left?.shape === this.#shape) this.#stage.suggest(this.#left.place, this.#left.scale);
    else this.frame();
  }

  leave() {
    const { centre, goalScale } = this.#stage.camera;
    if (this.#stage.mode === this) this.#left = { place: centre, scale: goalScale, shape: this.#shape };
    this.#painter.stop();
    hint("");
  }

  frame() {
    // A board that lies all round the origin may overflow the view; any other must show its corner.
    const { finite, extent } = state.placement.board;
    const mayOverflow = !finite && Object.values(extent).every((reach) => reach !== 0);
    this.#stage.suggestRings(OPENING_RADIUS, (scale) => crispScale(scale, mayOverflow ? 1 : -1));
  }

  /** A new rule keeps the view, unless there would be nothing in it. */
  #followRule() {
    const { camera } = this.#stage;
    const isLost = !state.proving && (camera.scale < camera.leastScale || isPastHorizon(camera.cellOf(camera.centre)));
    if (isLost || this.#shape !== shapeOfBoard()) this.#stage.home();
    this.#shape = shapeOfBoard();
  }

  /** @type {Mode["paint"]} */
  paint(pen, view) {
    const { name, colours, empty, board, whyUnprovable } = state.placement;
    this.#painter.supply.show({ rule: name, colours, empty, proved: state.theorem !== null });
    const { left, right, top, bottom } = view.bounds();
    const isCut = !state.theorem && [left, right, top, bottom].some((x) => isPastHorizon({ x, y: 0n }));
    // What lies beyond the horizon is about to come from the proof, so simulating up to it would be wasted.
    this.#painter.paint(pen, view, !(isCut && state.proving));
    if (this.#painter.supply.pyramid.tiles.size > 0) this.#arrived();
    const remedy = { label: "Prove it to go further", action: () => update({ proving: true }) };
    if (!isCut || board.finite || state.proving) hint("");
    else hint(`Simulated up to ring ${grouped(board.horizon)}.`, whyUnprovable ? undefined : remedy);
  }

  /** @type {Mode["readiness"]} */
  readiness(view) {
    return this.#painter.readiness(view);
  }

  /** @type {Mode["inspect"]} */
  inspect(cell, slot, meanwhile) {
    const { name, colours } = state.placement;
    return inspector({ rule: name, order: [...colours.keys()] }, state.theorem !== null)(cell, slot, meanwhile);
  }
}

/**
 * What tells about the cells of the rule in one of its turn orders.
 * @param {{ rule: string, order: number[] }} turnOrder
 * @param {boolean} proved
 * @returns {Mode["inspect"]}
 */
export function inspector({ rule, order }, proved) {
  return async (cell, slot, meanwhile) => {
    let answers = 0;
    const waiting = (/** @type {import("../server.js").Answer<Inspection>} */ { value }) => {
      if (++answers === 2) meanwhile({ spot: value.spot, lines: [["Playing up to it…"]] });
    };
    const answer = await slot.run({ job: "cell", rule, proved, cell: pair(cell) }, warn, waiting);
    if (!answer || answer.value.spot.label === null) return null;
    const { spot, army, piece, attackers } = answer.value;
    if (army === null) return { spot, lines: [["Too far out to simulate."]] };
    if (army > 0) return { spot, lines: [pieceWords(order[army - 1], piece)] };
    if (!attackers) return { spot, lines: [["Empty."]] };
    return explainVacancy(
      spot,
      order.map((_, own) => attackers[order.indexOf(own)]),
    );
  };
}

function shapeOfBoard() {
  const { hex, downwards, extent } = state.placement.board;
  return JSON.stringify([hex, downwards, extent]);
}

/** @param {Cell} cell */
function isPastHorizon({ x, y }) {
  return Math.max(Math.abs(Number(x)), Math.abs(Number(y))) > state.placement.board.horizon;
}

/**
 * @param {number} army
 * @param {number | null} piece
 */
export function pieceWords(army, piece) {
  return [dot(state.placement.colours[army]), `${capitalised(armyName(army))} ${pieceName(army, piece)}`];
}

/**
 * @param {Spot} spot
 * @param {Spot[][]} byArmy The pieces of each army that attack it.
 * @returns {Finding}
 */
function explainVacancy(spot, byArmy) {
  const { bars, colours } = state.placement;
  const everyArmy = colours.map((_, army) => army);
  const guards = everyArmy.filter((army) => byArmy[army].length > 0 && bars[army].includes(true));
  const lines = guards.map((army) => {
    const labels = byArmy[army].map(({ label }) => label ?? "");
    const shown = labels.length > 3 ? [...labels.slice(0, 2), "others"] : labels;
    const barred = everyArmy.filter((other) => bars[army][other]).map(armyName);
    const whom = barred.length > 3 ? `${barred.length} armies` : listed(barred);
    return [dot(colours[army]), `${capitalised(armyName(army))} on ${listed(shown)} bars ${whom}.`];
  });
  const unexplained = everyArmy.filter((army) => !guards.some((guard) => bars[guard][army]));
  if (unexplained.length > 0) lines.push([`A rider much further out bars ${listed(unexplained.map(armyName))}.`]);
  const attackers = guards.flatMap((army) => byArmy[army].map((from) => ({ army, spot: from })));
  return { spot, lines: [["Empty."], ...lines], attackers };
}

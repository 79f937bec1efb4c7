// The first turns, one at a time: where each army looks, and why it passes over the cells that it does.

import { Position } from "../board/attacks.js";
import { inkOn, lineColour, paintChequer, paintDiscs, themePaper, traceCell } from "../board/cells.js";
import { LEGIBLE_SCALE, Labels } from "../board/labels.js";
import { paintAttack } from "../board/marks.js";
import { pieceWords } from "../board/placement.js";
import { byId, dot, element, find, showError } from "../dom.js";
import { capitalised, cellOf, counted, grouped, pair } from "../format.js";
import { locate } from "../inspector.js";
import { Slot } from "../server.js";
import { armyName, pieceName, state, update, watch } from "../state.js";
import { polyline } from "../view/pen.js";
import { Player } from "./player.js";

/** @import { Stage } from "../stage.js" */
/** @import { View } from "../view/camera.js" */
/** @import { Pen } from "../view/pen.js" */
/** @import { Mode, Placed, Point, Turn } from "../types.js" */

/** Where the slider ends, unless the address goes further. */
const LAST_TURN = 500;
/** From this many pixels a cell, the board and the attacked cells are drawn. */
const DETAIL_SCALE = 12;
/** So many of the cells that a turn passed over have an arrow, and so many are explained at first. */
const ARROWS = 4;
const EXPLAINED = 200;
const YELLOW = "#f3c94e";

/** @implements {Mode} */
export class StepsMode {
  #stage;
  #slot = new Slot();
  #labels;
  #player = new Player(byId("steps-player"), "Turn", (turn) => update({ turn }));
  /** @type {Turn | null} */
  #turn = null;
  #position = new Position([]);
  /** @type {import("../types.js").Readiness} */
  #readiness = "waiting";
  #explained = EXPLAINED;
  #showsAttacks = find("#show-attacks", HTMLInputElement);

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#labels = new Labels(() => stage.viewer.redraw());
    this.#player.pace = (turn) => 1.2 + turn / 30;
    this.#showsAttacks.addEventListener("change", () => stage.viewer.redraw());
    this.#player.onPlay = () => stage.release();
    byId("more-skips").addEventListener("click", () => this.#fetch(this.#explained * 5));
    watch(["placement"], () => (this.#turn = null));
    watch(["turn", "placement"], () => stage.mode === this && this.#fetch());
  }

  enter() {
    this.#stage.home();
    void this.#fetch();
  }

  leave() {
    this.#player.pause();
    this.#slot.stop();
  }

  /**
   * The view widens in a few jumps, so that it keeps still while one watches. Once the labels would be too small, it
   * follows the last piece instead.
   */
  frame() {
    const { camera, viewer } = this.#stage;
    const view = viewer.view();
    const reach = (this.#turn?.pieces ?? []).flatMap(({ spot }) => [spot.x, spot.y].map((at) => Math.abs(Number(at))));
    const needed = Math.max(0, ...reach) + 1;
    const radius = 4 * 1.4 ** Math.max(Math.ceil(Math.log(needed / 4) / Math.log(1.4)), 0) + 0.5;
    const last = this.#turn?.last && cellOf(this.#turn.last.piece.spot);
    if (!last || view.fitting(2 * radius + 1) >= LEGIBLE_SCALE) {
      return this.#stage.suggestRings(radius, (scale) => Math.max(Math.floor(scale), LEGIBLE_SCALE));
    }
    const [x, y] = camera.offsetOf(camera.placeOf(last)).map(Math.abs);
    const { left, right, top, bottom } = view.free;
    const isInside = x < (right - left) / 2 - 2 * LEGIBLE_SCALE && y < (bottom - top) / 2 - 2 * LEGIBLE_SCALE;
    if (!isInside || camera.scale !== LEGIBLE_SCALE) this.#stage.suggest(camera.placeOf(last), LEGIBLE_SCALE);
  }

  async #fetch(explained = EXPLAINED) {
    const order = { job: "turn", rule: state.placement.name, turn: String(state.turn), explained };
    this.#player.show(state.turn, Math.max(LAST_TURN, state.turn));
    this.#readiness = "waiting";
    this.#explained = explained;
    /** @type {import("../server.js").Answer<Turn> | null} */
    const answer = await this.#slot.run(order, (failure) => this.#show(null, failure));
    if (answer) this.#show(answer.value);
  }

  /** @param {Turn | null} turn */
  #show(turn, failure = "") {
    this.#turn = turn;
    this.#position = new Position(turn?.pieces ?? []);
    this.#readiness = turn ? "ready" : { failure };
    showError(byId("steps-error"), failure);
    byId("turn").hidden = !turn;
    if (turn) narrate(turn);
    this.frame();
    this.#stage.refresh();
  }

  readiness() {
    return this.#labels.isWaiting ? "waiting" : this.#readiness;
  }

  /** @type {Mode["paint"]} */
  paint(pen, view) {
    const [{ name, colours }, turn, labels] = [state.placement, this.#turn, this.#labels];
    const paper = themePaper();
    const isDetailed = view.scale >= DETAIL_SCALE;
    if (isDetailed) {
      void labels.serve(view, name);
      paintChequer(pen, view, paper, (u, v) => labels.at(u, v) !== null);
    } else pen.shape({ fill: paper.cells[0] }, (path) => polyline(path, view.corners()));
    if (!turn) return;
    const fill = (/** @type {Point[]} */ centres, /** @type {import("../view/pen.js").Style} */ style) =>
      pen.shape(style, (path) => centres.forEach((centre) => traceCell(path, view, centre)));
    const centre = (/** @type {{ spot: Placed["spot"] }} */ { spot }) => view.pointOf(cellOf(spot));
    fill((turn.last?.skips ?? []).map(centre), { fill: YELLOW, opacity: 0.35 });
    fill(turn.last ? [centre(turn.last.piece)] : [], { fill: YELLOW });
    const holders = this.#position.holders;
    if (isDetailed && this.#showsAttacks.checked) this.#paintAttacked(pen, view);
    paintCursors(pen, view, turn.cursors);
    const barred = (turn.last?.skips ?? []).filter(({ taken }) => !taken).slice(-ARROWS);
    if (isDetailed) barred.forEach(({ by, spot }) => paintAttack(pen, view, by, spot));
    for (const piece of turn.pieces) paintDiscs(pen, view, colours[piece.army], [centre(piece)], paper);
    labels.paint(pen, view, (u, v) => {
      const army = holders.get(pair(view.camera.cellOf({ u, v, du: 0, dv: 0 })))?.army;
      return army === undefined ? paper.label : inkOn(colours[army]);
    });
  }

  /**
   * Each army has its own place along the foot of a cell, and crosses it if it attacks the cell.
   * @param {Pen} pen
   * @param {View} view
   */
  #paintAttacked(pen, view) {
    const { pieces, holders } = this.#position;
    const { colours } = state.placement;
    const pitch = view.scale * Math.min(0.2, 0.7 / colours.length);
    const arm = pitch * 0.28;
    colours.forEach((colour, army) => {
      const stroke = lineColour(colour, themePaper());
      const own = pieces.filter((piece) => piece.army === army);
      const cells = new Map(
        own.flatMap((piece) => this.#position.attackedBy(piece, view)).map((cell) => [pair(cell), cell]),
      );
      pen.shape({ stroke, width: Math.max(arm / 2.2, 1) }, (path) => {
        for (const [key, cell] of cells) {
          const { u, v } = view.camera.placeOf(cell);
          if (holders.has(key) || this.#labels.at(u, v) === null) continue;
          const [middle, level] = view.point(u, v);
          const [x, y] = [middle + (army - (colours.length - 1) / 2) * pitch, level + view.scale * 0.3];
          for (const lean of [arm, -arm]) {
            path.moveTo(x - arm, y - lean);
            path.lineTo(x + arm, y + lean);
          }
        }
      });
    });
  }

  /** @type {Mode["inspect"]} */
  async inspect(cell, slot) {
    const spot = await locate(cell, slot);
    if (!spot || !this.#turn) return null;
    const holder = this.#position.holders.get(pair(cell));
    if (holder) return { spot, lines: [pieceWords(holder.army, holder.piece)] };
    const attackers = this.#position.attackers(cell);
    const lines = attackers
      .slice(0, 6)
      .map((piece) => [dot(state.placement.colours[piece.army]), `${who(piece)} attacks it.`]);
    return { spot, attackers, lines: [["Vacant so far."], ...lines] };
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Turn["cursors"]} cursors
 */
function paintCursors(pen, view, cursors) {
  const width = Math.min(Math.max(view.scale / 22, 1), 3);
  cursors.forEach((spot, army) => {
    if (!spot) return;
    const sharing = cursors.slice(0, army).filter((other) => other?.label === spot.label).length;
    const size = Math.max(view.scale - width * (1 + 2.6 * sharing), 2);
    const style = { stroke: lineColour(state.placement.colours[army], themePaper()), width };
    pen.shape(style, (path) => traceCell(path, view, view.pointOf(cellOf(spot)), size));
  });
}

/** @param {Placed} piece */
function who({ army, piece, spot }) {
  const kind = state.placement.moves[army].length > 1 ? ` ${pieceName(army, piece)}` : "";
  return `${capitalised(armyName(army))}${kind} on ${spot.label}`;
}

/** @param {Turn} turn */
function narrate({ last }) {
  const { colours, round } = state.placement;
  const army = round[(state.turn + round.length - 1) % round.length];
  const name = capitalised(armyName(army));
  const skips = (last?.skips ?? []).map(({ spot, taken, by }) => {
    const reason = taken ? `${capitalised(armyName(by.army))} stands there.` : `${who(by)} attacks it.`;
    return element("li", {}, element("b", {}, spot.label ?? ""), dot(colours[by.army]), reason);
  });
  let story =
    state.turn === 0 ? `The board is empty, and ${armyName(round[0])} goes first.` : `${name} has no cell left.`;
  if (last) {
    const passing = last.skipCount > 0 ? `passes over ${counted(last.skipCount, "cell")} and ` : "";
    const kind = state.placement.moves[army].length > 1 ? ` with its ${pieceName(army, last.piece.piece)}` : "";
    const facing = state.placement.keys.facing?.split(",")[army].replace(".cw", ", clockwise");
    story = `${name}${facing ? ` (facing ${facing})` : ""} ${passing}takes ${last.piece.spot.label}${kind}.`;
  }
  const unexplained = (last?.skipCount ?? 0) - skips.length;
  byId("more-skips").hidden = unexplained === 0;
  byId("more-skips").textContent = `Show more of the ${counted(unexplained, "cell")} before these`;
  byId("turn-title").textContent = state.turn === 0 ? "Before the first turn" : `Turn ${grouped(state.turn)}`;
  byId("turn-story").textContent = story;
  byId("turn-skips").replaceChildren(...skips);
}

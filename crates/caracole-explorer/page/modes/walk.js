// One piece that keeps moving to the best cell that it has not visited.

import { paintChequer, themePaper } from "../board/cells.js";
import { Labels } from "../board/labels.js";
import { Route } from "../board/route.js";
import { byId } from "../dom.js";
import { capitalised, cellOf, grouped } from "../format.js";
import { locate } from "../inspector.js";
import { startWalkPanel } from "../rule/walk-panel.js";
import { Slot } from "../server.js";
import { state, update, watch } from "../state.js";
import { showProgress } from "../status.js";
import { Player } from "./player.js";

/** @import { Stage } from "../stage.js" */
/** @import { Cell, Ending, Mode, Readiness } from "../types.js" */

/** From this many pixels a cell, the board is drawn. */
const DETAIL_SCALE = 12;
const LARGEST_SCALE = 64;
/** Playback starts with so many steps in view, and doubles them whenever it has shown them all. */
const FIRST_STEPS = 16;
const TRAP = "#e0301e";

function showTheorem() {
  byId("walk-proof").hidden = !state.walkTheorem;
  byId("walk-theorem").textContent = `Proved. ${state.walkTheorem?.headline}`;
  byId("walk-statement").textContent = state.walkTheorem?.statement ?? "";
}

/** @implements {Mode} */
export class WalkMode {
  #stage;
  #slot = new Slot();
  #labels;
  #player = new Player(byId("walk-player"), "Move", (move) => update({ move: move < this.#moves ? move : -1 }));
  /** @type {{ route: Route, ending: Ending } | null} */
  #walk = null;
  /** @type {Readiness} */
  #readiness = "waiting";
  #editor = startWalkPanel();
  /** How many steps the view was last fitted to. */
  #framed = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#labels = new Labels(() => stage.viewer.redraw());
    this.#player.pace = (move) => Math.min(3 + move / 2, Math.max(this.#moves / 10, 3));
    this.#player.onPlay = () => {
      stage.release();
      this.#framed = 0;
    };
    watch(["walk", "limit"], () => stage.mode === this && this.enter());
    watch(["walkTheorem"], showTheorem);
    watch(["move"], () => this.#showMove());
  }

  get #moves() {
    return this.#walk?.ending.moves ?? 0;
  }

  get #shown() {
    return state.move < 0 ? this.#moves : Math.min(state.move, this.#moves);
  }

  enter() {
    this.#player.pause();
    this.#stage.release();
    void this.#fetch();
  }

  leave() {
    this.#player.pause();
    this.#slot.stop();
    showProgress(this, null);
  }

  async #fetch() {
    const { name, start, moves } = state.walk;
    const route = new Route(cellOf(start), moves.length);
    const receive = (/** @type {import("../server.js").Answer<Ending>} */ { value, bytes }) => {
      route.add(value.from, bytes);
      showProgress(this, { words: `Move ${grouped(value.moves)}`, share: value.moves / parseInt(state.limit) || 0 });
    };
    /** @type {(failure: string, key: string | null) => void} */
    const refuse = (failure, key) => {
      this.#editor.showFault({ message: failure, key });
      this.#show(null, { failure }, "This walk cannot be made");
    };
    this.#editor.showFault(null);
    this.#readiness = "waiting";
    byId("walk-outcome").textContent = "Walking…";
    const answer = await this.#slot.run({ job: "walk", rule: name, limit: state.limit }, refuse, receive);
    if (!answer) return;
    this.#show({ route, ending: answer.value }, "ready", answer.value.words);
    if (answer.value.traps.length > 0 || state.walkTheorem) return;
    // A walk that the prover declines, or cannot settle, simply stays "still moving".
    /** @type {import("../server.js").Answer<import("../types.js").Theorem | null> | null} */
    const proof = await this.#slot.run({ job: "endless", rule: name }, () => {});
    if (proof?.value) update({ walkTheorem: proof.value });
  }

  /**
   * @param {{ route: Route, ending: Ending } | null} walk
   * @param {Readiness} readiness
   * @param {string} outcome
   */
  #show(walk, readiness, outcome) {
    this.#walk = walk;
    this.#readiness = readiness;
    showProgress(this, null);
    byId("walk-outcome").textContent = `${capitalised(outcome)}.`;
    byId("walk-extent").textContent = walk?.ending.extent ?? "";
    byId("walk-playback").hidden = !walk;
    this.frame();
    this.#showMove();
    this.#stage.refresh();
  }

  #showMove() {
    this.#player.show(this.#shown, this.#moves);
    byId("walk-move").textContent = `Move ${grouped(this.#shown)} of ${grouped(this.#moves)}`;
    if (this.#stage.mode === this && this.#framed !== this.#stepsInView) this.frame();
    this.#stage.viewer.redraw();
  }

  get #stepsInView() {
    const steps = this.#walk?.route.stepsUntil(this.#shown) ?? 0;
    return Math.max(2 ** Math.ceil(Math.log2(steps)), FIRST_STEPS);
  }

  frame() {
    if (!this.#walk) return this.#stage.suggestRings(10);
    this.#framed = this.#stepsInView;
    const { centre, scale } = this.#walk.route.framing(this.#stage.viewer.view(), this.#framed);
    this.#stage.suggest(centre, Math.min(scale, LARGEST_SCALE));
  }

  readiness() {
    return this.#labels.isWaiting ? "waiting" : this.#readiness;
  }

  /** @type {Mode["paint"]} */
  paint(pen, view) {
    const paper = themePaper();
    const labels = this.#labels;
    if (view.scale >= DETAIL_SCALE) {
      void labels.serve(view, state.walk.name);
      if (state.walk.board.overlay === "domino") labels.paintDominoes(pen, view, paper);
      else paintChequer(pen, view, paper, (u, v) => labels.at(u, v) !== null);
    }
    if (!this.#walk) return;
    const { route, ending } = this.#walk;
    const steps = route.stepsUntil(this.#shown);
    route.paint(pen, view, steps);
    const radius = Math.max(view.scale * 0.4, 5);
    /** @type {(cell: Cell, style: import("../view/pen.js").Style, size?: number) => void} */
    const mark = (cell, style, size = radius) => pen.shape(style, (path) => path.circle(...view.pointOf(cell), size));
    const ring = { fill: paper.cells[0], stroke: paper.label, width: 2 };
    mark(route.start, ring);
    if (steps > 0) mark(route.cell(steps - 1), { ...ring, stroke: "#1673e6", width: 3 });
    const traps = this.#shown === ending.moves ? ending.traps : [];
    for (const trap of traps.map(cellOf)) {
      mark(trap, { fill: TRAP, opacity: 0.22 }, radius + 9);
      mark(trap, { fill: TRAP, stroke: TRAP, width: 3 });
    }
    labels.paint(pen, view, (u, v) => (traps.some(({ label }) => label === labels.at(u, v)) ? "#ffffff" : paper.label));
  }

  /** @type {Mode["inspect"]} */
  async inspect(cell, slot) {
    const spot = await locate(cell, slot);
    if (!spot || !this.#walk) return null;
    const { route, ending } = this.#walk;
    const move = route.moveTo(cell);
    const lines = [[move === null ? "Not visited." : move === 0 ? "The start." : `Reached on move ${grouped(move)}.`]];
    if (ending.traps.some(({ label }) => label === spot.label)) lines.push(["The piece is trapped here."]);
    if (spot.number) lines.unshift([`${capitalised(state.walk.board.overlay ?? "")} ${spot.number}.`]);
    return { spot, lines };
  }
}

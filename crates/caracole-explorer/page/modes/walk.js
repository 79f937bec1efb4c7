// One piece that keeps moving to the best cell that it has not visited.

import { DARK_PAPER, LIGHT_PAPER, paintChequer } from "../board/cells.js";
import { Labels } from "../board/labels.js";
import { Route } from "../board/route.js";
import { Timer, byId, element, find, showError } from "../dom.js";
import { capitalised, cellOf, grouped } from "../format.js";
import { locate } from "../inspector.js";
import { startBoardFields } from "../rule/board-fields.js";
import { Editor, TYPING_MILLISECONDS } from "../rule/editor.js";
import { pieceField } from "../rule/piece-field.js";
import { Slot } from "../server.js";
import { state, update, watch } from "../state.js";
import { showProgress } from "../status.js";
import { Player } from "./player.js";

/** @import { Stage } from "../stage.js" */
/** @import { Cell, Mode, Spot } from "../types.js" */
/** @typedef {{ from: number, words: string, moves: number, traps: Spot[] }} Ending */

/** From this many pixels a cell, the board is drawn. */
const DETAIL_SCALE = 12;
const TRAP = "#e0301e";
/** The parts of a walk's rule that have a field. */
const FIELDS = ["start", "prefer", "allow"];

function startFields() {
  const editor = new Editor("walk", byId("walk-panel"));
  startBoardFields(editor);
  /** @type {ReturnType<typeof pieceField>[]} */
  let pieces = [];
  editor.addEventListener("check", () => pieces.forEach(({ refresh }) => refresh()));
  editor.addEventListener("load", () => {
    const { pieces: texts, walk = {} } = editor.draft;
    pieces = texts.map((_, at) => pieceField(editor, at, texts.length > 1 ? `Walker ${at + 1}` : "Walking piece"));
    const rows = pieces.flatMap(({ picker, input, error }) => [element("div", { class: "row" }, picker, input), error]);
    byId("walkers").replaceChildren(...rows);
    const typed = { ...walk, start: walk.start ?? walk["start-cell"] };
    for (const [key, value] of Object.entries({ prefer: "", allow: "", ...typed })) {
      if (FIELDS.includes(key)) find(`#walk-${key}`, HTMLInputElement).value = String(value ?? "");
    }
    const others = Object.entries(walk).filter(([key]) => !FIELDS.includes(key) && key !== "start-cell");
    const words = others.map(([key, value]) => (value === true ? key : `${key} ${value}`));
    byId("walk-others").textContent = words.length > 0 ? `Also in this rule: ${words.join(", ")}.` : "";
  });
  for (const key of FIELDS) {
    const input = find(`#walk-${key}`, HTMLInputElement);
    input.addEventListener("input", () => {
      const [walk, text] = [(editor.draft.walk ??= {}), input.value.trim() || undefined];
      const isCell = text?.split(",").length === 2;
      if (key === "start")
        Object.assign(walk, { start: isCell ? undefined : text, "start-cell": isCell ? text : undefined });
      else walk[key] = text;
      editor.changed(TYPING_MILLISECONDS);
    });
  }
  editor.load();
  const [limit, timer] = [find("#move-limit", HTMLInputElement), new Timer()];
  limit.addEventListener("input", () => timer.set(TYPING_MILLISECONDS, () => update({ limit: limit.value })));
}

/** @implements {Mode} */
export class WalkMode {
  #stage;
  #slot = new Slot();
  #labels;
  #player = new Player(byId("walk-player"), "Move", (move) => update({ move: move < this.#moves ? move : -1 }));
  /** @type {{ route: Route, ending: Ending } | null} */
  #walk = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#labels = new Labels(() => stage.viewer.redraw());
    this.#player.pace = (move) => Math.min(3 + move / 2, Math.max(this.#moves / 10, 3));
    startFields();
    watch(["walk", "limit"], () => stage.mode === this && this.enter());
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
    const limit = find("#move-limit", HTMLInputElement);
    if (limit !== document.activeElement) limit.value = state.limit;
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
    const refuse = (/** @type {string} */ message) => {
      showError(byId("move-limit-error"), message);
      showProgress(this, null);
      if (!this.#walk) this.frame();
    };
    const answer = await this.#slot.run({ job: "walk", rule: name, limit: state.limit }, refuse, receive);
    if (!answer) return;
    showError(byId("move-limit-error"), "");
    showProgress(this, null);
    this.#walk = { route, ending: answer.value };
    byId("walk-outcome").textContent = `${capitalised(answer.value.words)}.`;
    this.#showMove();
    this.frame();
  }

  #showMove() {
    this.#player.show(this.#shown, this.#moves);
    byId("walk-move").textContent = `Move ${grouped(this.#shown)} of ${grouped(this.#moves)}`;
    this.#stage.viewer.redraw();
  }

  frame() {
    if (!this.#walk) return this.#stage.suggestRings(10);
    const [{ route }, { camera, viewer }] = [this.#walk, this.#stage];
    const { left, right, top, bottom } = route.box(viewer.view());
    const scale = Math.min(viewer.view().fitting((right - left) * 1.15 + 3, (bottom - top) * 1.15 + 3), 64);
    this.#stage.suggest(camera.moved(camera.placeOf(route.start), [(left + right) / 2, (top + bottom) / 2], 1), scale);
  }

  /** @type {Mode["paint"]} */
  paint(pen, view) {
    const paper = matchMedia("(prefers-color-scheme: dark)").matches ? DARK_PAPER : LIGHT_PAPER;
    const labels = this.#labels;
    if (view.scale >= DETAIL_SCALE) {
      void labels.serve(view, state.walk.name);
      paintChequer(pen, view, paper, (u, v) => labels.at(u, v) !== null);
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
    return { spot, lines };
  }
}

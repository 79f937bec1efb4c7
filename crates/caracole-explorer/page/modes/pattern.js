// What the pattern is: the verdict, its sectors over the board, and which army leads.

import { strokeWithHalo } from "../board/marks.js";
import { byId, element, find, showError } from "../dom.js";
import { capitalised, cellOf, percent } from "../format.js";
import { Slot } from "../server.js";
import { state, update, watch } from "../state.js";
import { showProgress } from "../status.js";
import { polyline } from "../view/pen.js";
import { leadPlot } from "./lead-plot.js";
import { startOrders } from "./orders.js";

/** @import { PlacementBoard } from "../board/placement.js" */
/** @import { Stage } from "../stage.js" */
/** @import { View } from "../view/camera.js" */
/** @import { Pen } from "../view/pen.js" */
/** @import { Edge, Mode, Point, Report } from "../types.js" */
/** @typedef {{ share: number, report: Report | null, fillings: string[] }} Classified */

const INK = "#1673e6";
/** Sectors are drawn while the ring that was examined is at least this many pixels from the centre. */
const LEAST_RADIUS = 60;

/** @type {Record<string, string>} */
const KINDS = {
  periodic: "each ring is an earlier one with its repeating stretches longer",
  settling: "it does not repeat, but may yet",
  "self-similar": "it comes again magnified",
  chaotic: "it grows ever more intricate",
  sparse: "the pieces take a vanishing share of the board",
};

/** The radius that is classified. Riders are slower. */
export function patternRadius() {
  const { moves, board } = state.placement;
  return (
    state.radius || String(Math.min(moves.flat().some(({ rides }) => rides.length > 0) ? 1000 : 10_000, board.horizon))
  );
}

/** @implements {Mode} */
export class PatternMode {
  #stage;
  #board;
  #slot = new Slot();
  /** @type {Report | null} */
  #report = null;
  #isClassifying = false;
  #showsSectors = find("#show-sectors", HTMLInputElement);
  #radius = find("#pattern-radius", HTMLInputElement);

  /**
   * @param {Stage} stage
   * @param {PlacementBoard} board
   */
  constructor(stage, board) {
    this.#stage = stage;
    this.#board = board;
    startOrders(stage, patternRadius);
    this.#showsSectors.addEventListener("change", () => stage.viewer.redraw());
    this.#radius.addEventListener("change", () => update({ radius: this.#radius.value.trim() }));
    watch(["placement", "radius"], () => this.#show(null));
    watch(["placement", "radius"], () => stage.mode === this && this.enter());
    // The verdict heeds a proof.
    watch(["theorem"], () => stage.mode === this && state.theorem && this.#classify());
  }

  enter() {
    this.#radius.value = patternRadius();
    this.#stage.home();
    void this.#classify();
  }

  leave() {
    this.#slot.stop();
    this.#board.leave();
    showProgress(this, null);
  }

  frame() {
    const radius = this.#report?.radius ?? (Number(patternRadius()) || 1000);
    this.#stage.suggestRings(Math.min(radius, state.placement.board.horizon) * 1.1, (scale) => scale);
  }

  async #classify() {
    const refuse = (/** @type {string} */ message) => {
      showError(byId("pattern-radius-error"), message);
      showProgress(this, null);
      this.#isClassifying = false;
    };
    const progress = (/** @type {import("../server.js").Answer<Classified>} */ { value }) =>
      showProgress(this, value.report ? null : { words: "Classifying", share: value.share });
    showError(byId("pattern-radius-error"), "");
    const order = { job: "pattern", rule: state.placement.name, radius: patternRadius() };
    this.#isClassifying = true;
    const answer = await this.#slot.run(order, refuse, progress);
    if (!answer) return;
    this.#isClassifying = false;
    this.#show(answer.value);
    this.frame();
  }

  /** @param {Classified | null} classified */
  #show(classified) {
    const report = (this.#report = classified?.report ?? null);
    byId("report").hidden = byId("details").hidden = !report;
    this.#stage.viewer.redraw();
    if (!report) return;
    // The description may open with its own heading.
    const [, heading, rest] = report.description.match(/^([^:.]{1,30}): (.*)$/s) ?? [];
    byId("verdict").textContent = heading ?? `${capitalised(report.verdict)} so far`;
    byId("kind").replaceChildren(element("b", {}, capitalised(report.kind)), `: ${KINDS[report.kind]}.`);
    byId("description").textContent = capitalised(rest ?? report.description);
    const item = (/** @type {Report["sectors"][0]} */ { fraction }, /** @type {number} */ at) => {
      const share = element("span", { class: "muted" }, percent(fraction));
      return element(
        "li",
        {},
        element("b", {}, `${at + 1}`),
        element("span", {}, classified?.fillings[at] ?? ""),
        share,
      );
    };
    byId("sectors").replaceChildren(...report.sectors.map(item));
    byId("lead").replaceChildren(leadPlot(report.lead.points, state.placement.colours));
    byId("lead-section").hidden = state.placement.colours.length < 2;
  }

  /** @type {Mode["paint"]} */
  paint(pen, view) {
    this.#board.paint(pen, view);
    const report = this.#showsSectors.checked ? this.#report : null;
    if (report && report.radius * view.scale >= LEAST_RADIUS) paintSectors(pen, view, report);
  }

  /** @type {Mode["readiness"]} */
  readiness(view) {
    return this.#isClassifying ? "waiting" : this.#board.readiness(view);
  }

  /** @type {Mode["inspect"]} */
  inspect(cell, slot, meanwhile) {
    return this.#board.inspect(cell, slot, meanwhile);
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Report} report
 */
function paintSectors(pen, view, { sectors, radius }) {
  const ends = (/** @type {Edge} */ edge) => [edge.inner, edge.cell].map((cell) => view.pointOf(cellOf(cell)));
  const origin = view.pointOf({ x: 0n, y: 0n });
  for (const edge of sectors.flatMap(({ edges }) => edges ?? [])) {
    // A dashed line of millions of pixels would stall the browser.
    const dash = edge.straight || radius * view.scale > 1e4 ? [] : [5, 7];
    strokeWithHalo(pen, { stroke: INK, width: 1.5, dash }, (path) => polyline(path, ends(edge)));
  }
  sectors.forEach(({ edges }, at) => {
    if (!edges) return;
    const turn = (edges[1].angle - edges[0].angle + 360) % 360 || 360;
    const angle = ((edges[0].angle + turn / 2) * Math.PI) / 180;
    const [near, far] = edges.map((edge) => Math.hypot(...ends(edge)[1].map((length, axis) => length - origin[axis])));
    // Neighbouring thin sectors take turns further in, so that their numbers do not cover each other.
    const distance = Math.min(near, far, radius * view.scale) * (turn < 12 ? 0.95 - 0.12 * (at % 3) : 0.72);
    /** @type {Point} */
    const centre = [origin[0] + distance * Math.cos(angle), origin[1] - distance * Math.sin(angle)];
    pen.shape({ fill: INK, stroke: "#ffffff", width: 1.5 }, (path) => path.circle(...centre, 11));
    pen.text(String(at + 1), centre, { size: 12, colour: "#ffffff", bold: true });
  });
}

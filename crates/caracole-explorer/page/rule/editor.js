// A rule while it is being typed. Each change is checked by the server; a bad one leaves the last good rule shown.

import { Timer, showError } from "../dom.js";
import { Slot } from "../server.js";
import { state, update, watch } from "../state.js";
import { warn } from "../status.js";

/** @import { Checked, Colouring, Draft, Fault, Placement, Rule, Sketch, Walk } from "../types.js" */
/** @typedef {{ spec: object } | { name: string } & Colouring | { draft: Draft }} Given */

/** Typing must pause this long, so that half a word is not an error. */
export const TYPING_MILLISECONDS = 220;

/**
 * @param {Slot} slot
 * @param {Given} rule
 * @returns {Promise<Checked | null>}
 */
export async function describe(slot, rule) {
  /** @type {import("../server.js").Answer<Checked> | null} */
  const answer = await slot.run({ job: "rule", ...rule }, warn);
  return answer?.value ?? null;
}

/**
 * A copy of a rule that can be changed.
 * @param {Rule} rule
 * @returns {Draft}
 */
export function draftOf({ process, pieces, keys, colours, palette, empty }) {
  return structuredClone({ process, pieces, keys, colours, palette, empty });
}

const opener = new Slot();

/**
 * Shows a rule, and says whether it could.
 * @param {Given} given
 */
export async function openRule(given, proving = false) {
  const { rule, fault } = (await describe(opener, given)) ?? {};
  if (fault) warn(fault.message);
  if (rule?.process === "walk") update({ walk: /** @type {Walk} */ (rule), mode: "walk" });
  else if (rule) {
    const mode = state.mode === "walk" ? "rule" : state.mode;
    update({ placement: /** @type {Placement} */ (rule), mode, ...(proving && { proving }) });
  }
  return Boolean(rule);
}

/**
 * The fields show the draft, good or bad. It fires "load" when they must be made afresh, "arrange" when one field has
 * changed the keys of others, and "check" when a change has been checked.
 */
export class Editor extends EventTarget {
  /** @type {Draft} */
  draft = { process: "place", pieces: [], keys: {}, colours: [] };
  /**
   * What could be read of the draft's pieces, even if the rest of it is bad.
   * @type {Sketch}
   */
  sketch = { geometry: { hex: false, downwards: false }, pieces: [], moves: [] };
  /** Draws the pieces again. */
  onPieces = () => {};
  /** Puts the last touches to the draft, and says whether it can be checked. */
  complete = () => true;
  #slot = new Slot();
  #timer = new Timer();
  /** @type {Rule | null} */
  #own = null;

  /**
   * @param {"placement" | "walk"} kind
   * @param {HTMLElement} panel Each of its errors lists in `data-keys` the keys that it is for.
   */
  constructor(kind, panel) {
    super();
    this.kind = kind;
    this.panel = panel;
    watch([kind], () => state[kind] !== this.#own && this.load());
  }

  /** The last good rule. */
  get rule() {
    return state[this.kind];
  }

  load() {
    this.#timer.clear();
    this.#slot.stop();
    const { board, pieces, moves } = this.rule;
    this.draft = draftOf(this.rule);
    this.sketch = { geometry: board, pieces, moves };
    this.dispatchEvent(new Event("load"));
    this.showFault(null);
  }

  /**
   * Rearranges the sketch, so that it goes on matching pieces that are moved, copied or removed.
   * @param {number[]} kept
   */
  keepPieces(kept) {
    const { geometry, pieces, moves } = this.sketch;
    this.sketch = { geometry, pieces: kept.map((at) => pieces[at]), moves: kept.map((at) => moves[at]) };
  }

  /** Call this after changing the draft. */
  changed(delay = 0) {
    this.#slot.stop();
    if (delay > 0) return this.#timer.set(delay, () => this.#check());
    this.#timer.clear();
    void this.#check();
  }

  async #check() {
    const checked = this.complete() && (await describe(this.#slot, { draft: this.draft }));
    if (!checked) return;
    this.sketch = checked.sketch;
    this.showFault(checked.fault ?? null);
    if (checked.rule) update({ [this.kind]: (this.#own = checked.rule) });
    this.onPieces();
    this.dispatchEvent(new Event("check"));
  }

  /**
   * Shows a fault beside the field of its key, and clears the others.
   * @param {Fault | null} fault
   */
  showFault(fault) {
    const places = [...this.panel.querySelectorAll("[data-keys]")].filter((place) => place instanceof HTMLElement);
    const placeOf = (/** @type {string} */ key) => places.find(({ dataset }) => dataset.keys?.split(" ").includes(key));
    const chosen = placeOf(`piece-${fault?.piece}`) ?? placeOf(fault?.key ?? "rule") ?? placeOf("rule");
    for (const place of places) showError(place, fault && place === chosen ? fault.message : "");
  }
}

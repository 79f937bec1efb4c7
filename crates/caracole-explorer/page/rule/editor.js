// A rule while it is being typed. Each change is checked by the server; a bad one leaves the last good rule shown.

import { Timer, showError } from "../dom.js";
import { Slot } from "../server.js";
import { isRecoloured, state, update, watch } from "../state.js";
import { warn } from "../status.js";

/** @import { Rule, Spec } from "../types.js" */
/** @typedef {{ rule?: Rule, error: string, field: string }} Checked */

/** Typing must pause this long, so that half a word is not an error. */
export const TYPING_MILLISECONDS = 220;

/**
 * @param {Slot} slot
 * @param {{ spec: Spec } | { name: string, colours: string[] }} rule
 * @returns {Promise<Checked | null>}
 */
export async function describe(slot, rule) {
  /** @type {import("../server.js").Answer<Checked> | null} */
  const answer = await slot.run({ job: "rule", ...rule }, warn);
  return answer?.value ?? null;
}

const opener = new Slot();

/**
 * Shows the placement of a canonical name, in the colours that the user has chosen.
 * @param {string} name
 */
export async function openPlacement(name, colours = isRecoloured() ? state.placement.colours : []) {
  const checked = await describe(opener, { name, colours });
  if (checked?.rule) update({ placement: /** @type {import("../types.js").Placement} */ (checked.rule) });
  else if (checked) warn(checked.error);
}

/** Fires "load" when its fields must be made afresh, and "check" when a change to them has been accepted. */
export class Editor extends EventTarget {
  /** @type {Spec} */
  draft = { pieces: [] };
  #slot = new Slot();
  #timer = new Timer();
  /** @type {Rule | null} */
  #own = null;

  /**
   * @param {"placement" | "walk"} kind
   * @param {HTMLElement} panel Its errors have the ids `KIND-FIELD-error`.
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
    this.draft = structuredClone(this.rule.spec);
    if (this.kind === "placement") this.draft.colours = [...state.placement.colours];
    this.dispatchEvent(new Event("load"));
    this.showError("", "");
  }

  /** Call this after changing the draft. */
  changed(delay = 0) {
    this.#slot.stop();
    if (delay > 0) return this.#timer.set(delay, () => this.#check());
    this.#timer.clear();
    void this.#check();
  }

  async #check() {
    const checked = await describe(this.#slot, { spec: this.draft });
    if (!checked) return;
    this.showError(checked.field ?? "", checked.error ?? "");
    if (!checked.rule) return;
    this.#own = checked.rule;
    update({ [this.kind]: checked.rule });
    this.dispatchEvent(new Event("check"));
  }

  /**
   * @param {string} field
   * @param {string} message
   */
  showError(field, message) {
    const places = [...this.panel.querySelectorAll("p.error")].filter((place) => place instanceof HTMLElement);
    const named = (/** @type {string} */ name) => places.find(({ id }) => id === `${this.kind}-${name}-error`);
    const chosen = named(field) ?? named("rule");
    for (const place of places.filter(({ id }) => id.startsWith(this.kind))) {
      showError(place, place === chosen ? message : "");
    }
  }
}

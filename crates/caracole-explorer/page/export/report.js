// What each part of the Export dialog says about its work.

import { byId, showError } from "../dom.js";
import { Slot } from "../server.js";

/**
 * @template T
 * @typedef {import("../server.js").Answer<T>} Answer
 */

/** A part's status line, and its errors. Each error lists in `data-keys` the keys that it is for. */
export class Report {
  #name;

  /** @param {string} name The part has the id `export-NAME`. */
  constructor(name) {
    this.#name = name;
    byId("export").addEventListener("close", () => this.say(""));
  }

  get #errors() {
    return [...byId(`export-${this.#name}`).querySelectorAll("p.error")].filter(
      (place) => place instanceof HTMLElement,
    );
  }

  /** @param {string} words */
  say(words) {
    byId(`${this.#name}-status`).textContent = words;
    for (const place of this.#errors) showError(place, "");
  }

  /**
   * @param {string} message
   * @param {string | null} [key]
   */
  fail(message, key) {
    this.say("");
    const own = this.#errors.find(({ dataset }) => key && dataset.keys?.split(" ").includes(key));
    showError(own ?? byId(`${this.#name}-error`), `nothing was saved: ${message}`);
  }
}

/**
 * Runs a job when a part's form is sent, until the dialog closes.
 * @template T
 * @param {string} name
 * @param {() => { job: string }} order
 * @param {(value: T) => string} progress
 * @param {(answer: Answer<T>, report: Report) => void} finish
 */
export function exportOnSubmit(name, order, progress, finish) {
  const slot = new Slot();
  const report = new Report(name);
  byId(`export-${name}`).addEventListener("submit", async (event) => {
    event.preventDefault();
    const follow = (/** @type {Answer<T>} */ { value }) => report.say(progress(value));
    const answer = await slot.run(order(), (message, key) => report.fail(message, key), follow);
    if (answer) finish(answer, report);
  });
  byId("export").addEventListener("close", () => slot.stop());
}

// Buttons and a slider that step and play through a count.

import { element, icon, iconButton } from "../dom.js";

export class Player {
  #slider;
  #toggle = iconButton("play", "Play", () => (this.#frame ? this.pause() : this.#play()));
  #frame = 0;
  #seek;
  /** Steps a second, given how far it has come. */
  pace = (/** @type {number} */ at) => 1 + at / 10;
  onPlay = () => {};

  /**
   * @param {HTMLElement} place
   * @param {string} noun What is counted.
   * @param {(value: number) => void} seek
   */
  constructor(place, noun, seek) {
    this.#seek = seek;
    this.#slider = element("input", { type: "range", min: 0, "aria-label": `${noun} shown` });
    const goTo = (/** @type {number} */ value) => {
      this.pause();
      seek(Math.min(Math.max(value, 0), this.#last));
    };
    this.#slider.addEventListener("input", () => goTo(this.#value));
    this.#toggle.className = "primary square";
    const name = noun.toLowerCase();
    const buttons = [
      iconButton("first", "Back to the start", () => goTo(0)),
      iconButton("back", `Previous ${name}`, () => goTo(this.#value - 1)),
      this.#toggle,
      iconButton("forward", `Next ${name}`, () => goTo(this.#value + 1)),
      iconButton("last", "On to the end", () => goTo(this.#last)),
    ];
    place.append(element("div", { class: "row" }, ...buttons), this.#slider);
  }

  get #value() {
    return this.#slider.valueAsNumber;
  }

  get #last() {
    return Number(this.#slider.max);
  }

  /**
   * @param {number} value
   * @param {number} last
   */
  show(value, last) {
    Object.assign(this.#slider, { max: last, value });
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#label("play", "Play");
  }

  #play() {
    let [at, then] = [this.#value < this.#last ? this.#value + 1 : 0, performance.now()];
    const advance = () => {
      const now = performance.now();
      at = Math.min(at + (this.pace(at) * Math.min(now - then, 200)) / 1000, this.#last);
      then = now;
      this.#seek(Math.floor(at));
      if (at < this.#last) this.#frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.#label("pause", "Pause");
    this.onPlay();
    advance();
  }

  /**
   * @param {"play" | "pause"} name
   * @param {string} words
   */
  #label(name, words) {
    this.#toggle.replaceChildren(icon(name));
    this.#toggle.setAttribute("aria-label", (this.#toggle.title = words));
  }
}

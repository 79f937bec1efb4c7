// A label or a cell, as people type and paste them.

import { button, byId, showError } from "./dom.js";

/** @typedef {{ label?: string, cell?: string }} Place It has both if the text could be either. */

/**
 * @param {string} typed
 * @returns {Place}
 */
export function readPlace(typed) {
  const text = typed.replaceAll("\u2212", "-").replace(/\s+/g, " ").trim();
  const bare = text.replace(/^(label|cell) ?/i, "");
  const pair = bare.match(/^[([]? ?([^ ,;()[\]]+) ?[ ,;] ?([^ ,;()[\]]+) ?[)\]]?$/);
  const cell =
    pair &&
    pair
      .slice(1)
      .map((part) => part.replace(/^0+(?=\d)/, ""))
      .join();
  const label = /^[1-9]\d{0,2}([ ,]\d{3})+$/.test(bare) ? bare.replace(/\D/g, "") : null;
  if (label && (!cell || /^label/i.test(text))) return { label };
  if (label && cell && text === bare) return { label, cell };
  return cell ? { cell } : { label: bare };
}

/**
 * A cell in the form that cannot pass for a label.
 * @param {string} cell
 */
export function bracketed(cell) {
  return `(${cell.replace(",", ", ")})`;
}

/**
 * The place in a field. If it could be a label or a cell, gives null and asks in the field's error; the answer is
 * written into the field.
 * @param {HTMLInputElement} input
 * @param {() => void} onAnswer
 */
export function placeIn(input, onAnswer) {
  const place = readPlace(input.value);
  if (!place.label || !place.cell) return place;
  const question = byId(input.getAttribute("aria-describedby") ?? "");
  const choice = (/** @type {string} */ noun, /** @type {string} */ text) => {
    const choose = () => {
      input.value = text;
      showError(question, "");
      onAnswer();
    };
    return button({ class: "choice" }, choose, `${noun} ${text}`);
  };
  showError(question, "which do you mean?");
  question.append(choice("Label", place.label), choice("Cell", bracketed(place.cell)));
  return null;
}

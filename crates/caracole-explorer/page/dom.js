// Builds and finds elements. Text is only ever added as text, never as markup.

import { capitalised } from "./format.js";

/** @typedef {Node | string | null | false} Child */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children.filter((child) => child !== null && child !== false));
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Record<string, string | number>} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", action);
  return node;
}

const ICONS = {
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  home: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  cross: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  first: "M4 3.5v9M12 3.5L7.5 8l4.5 4.5",
  back: "M10 3.5L5.5 8l4.5 4.5",
  forward: "M6 3.5L10.5 8 6 12.5",
  last: "M12 3.5v9M4 3.5L8.5 8 4 12.5",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  save: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  help: "M5.5 6a2.5 2.5 0 1 1 3.6 2.2C8.3 8.7 8 9.1 8 10M8 12.8v.1",
  die: "M4.5 2.5h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2M5.5 5.5h.1M8 8h.1M10.5 10.5h.1",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg("svg", { viewBox: "0 0 16 16", class: "icon", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => void} action
 */
export function iconButton(name, label, action) {
  return button({ class: "quiet square", "aria-label": label, title: label }, action, icon(name));
}

/** @param {string} colour */
export function dot(colour) {
  const node = element("span", { class: "dot", "aria-hidden": "true" });
  node.style.background = colour;
  return node;
}

/**
 * Shows a message beside a field, or clears it.
 * @param {HTMLElement} place
 * @param {string} message
 */
export function showError(place, message) {
  place.textContent = capitalised(message);
  const field = document.querySelector(`[aria-describedby="${place.id}"]`);
  field?.setAttribute("aria-invalid", String(message !== ""));
  if (!message) return;
  place.closest("details")?.setAttribute("open", "");
  // A phone's keyboard leaves little room, and the message lies below its field.
  if (field === document.activeElement) place.scrollIntoView({ block: "nearest" });
}

/** What a field for notation needs, so that a phone does not correct it. */
export const NOTATION = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/**
 * Shows a value in a field, and leaves the caret alone if the field has it already.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
export function showValue(input, value) {
  if (input.value.trim() !== value) input.value = value;
}

let activities = 0;

/** Marks the board as busy until the function that it returns is called. */
export function beginActivity() {
  /** @param {number} change */
  const count = (change) => byId("stage").setAttribute("aria-busy", String((activities += change) > 0));
  count(1);
  return () => count(-1);
}

/** Runs an action after a delay. Setting it again replaces the action that was waiting. */
export class Timer {
  /** @type {(() => void) | null} */
  #cancel = null;

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  set(milliseconds, action) {
    const end = beginActivity();
    this.clear();
    const handle = setTimeout(() => {
      this.#cancel = null;
      action();
      end();
    }, milliseconds);
    this.#cancel = () => {
      clearTimeout(handle);
      end();
    };
  }

  clear() {
    this.#cancel?.();
    this.#cancel = null;
  }
}

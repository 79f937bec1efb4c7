// The line under the board that says how large the view is and what is being computed, and the notice above it.

import { button, byId, find, iconButton } from "./dom.js";
import { capitalised, roughly } from "./format.js";

/** @param {import("./view/camera.js").View} view */
export function showExtent({ free, scale }) {
  const text = `${roughly((free.right - free.left) / scale)} cells across`;
  if (byId("extent").textContent !== text) byId("extent").textContent = text;
}

/** @type {Map<object, { words: string, share: number }>} */
const tasks = new Map();

/** The work that the line shows, if there is any. */
export function currentTask() {
  return [...tasks.values()].at(0);
}

/**
 * @param {object} owner
 * @param {{ words: string, share: number } | null} task Null once it has ended.
 */
export function showProgress(owner, task) {
  if (task) tasks.set(owner, task);
  else tasks.delete(owner);
  const first = currentTask();
  byId("work").hidden = !first;
  if (!first) return;
  byId("work-words").textContent = first.words;
  find("#work progress", HTMLProgressElement).value = first.share;
}

/**
 * Shows a message until it is dismissed or the rule changes; an empty one clears it.
 * @param {string} message
 */
export function warn(message) {
  const dismiss = iconButton("cross", "Dismiss", () => warn(""));
  byId("notice").replaceChildren(...(message ? [capitalised(message), dismiss] : []));
}

/**
 * Shows a remark about the view, with something to do about it; an empty one clears it.
 * @param {string} message
 * @param {{ label: string, action: () => void }} [remedy]
 */
export function hint(message, remedy) {
  const place = byId("hint");
  if (place.textContent === message + (remedy?.label ?? "")) return;
  place.replaceChildren(...(message ? [message] : []), ...(remedy ? [button({}, remedy.action, remedy.label)] : []));
}

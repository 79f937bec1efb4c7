// The panel folds away to leave more of the board.

import { byId, icon } from "./dom.js";

/** @param {boolean} isFolded */
export function fold(isFolded) {
  const [toggle, label] = [byId("fold"), isFolded ? "Show the panel" : "Hide the panel"];
  byId("panel").classList.toggle("folded", isFolded);
  toggle.replaceChildren(icon(isFolded ? "down" : "up"));
  toggle.setAttribute("aria-expanded", String(!isFolded));
  toggle.setAttribute("aria-label", (toggle.title = label));
}

export function startFolding() {
  byId("fold").addEventListener("click", () => fold(!byId("panel").classList.contains("folded")));
  // On a phone the panel would hide half of the first picture.
  fold(matchMedia("(max-width: 720px), (max-height: 500px)").matches && !location.hash.includes("mode="));
}

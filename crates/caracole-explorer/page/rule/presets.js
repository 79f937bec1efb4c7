// Ready rules, with thumbnails.

import { button, byId, element } from "../dom.js";
import { Slot } from "../server.js";
import { state, watch } from "../state.js";
import { openPlacement } from "./editor.js";

/**
 * A card that opens a rule.
 * @param {string} rule
 * @param {string} title
 * @param {Node} picture
 * @param {Node[]} captions
 */
export function ruleCard(rule, title, picture, ...captions) {
  return button({ class: "card", value: rule, title }, () => openPlacement(rule), picture, ...captions);
}

/** Marks the cards of the rule that is shown. */
export function markCards() {
  for (const card of byId("panel").querySelectorAll("button.card")) {
    card.setAttribute("aria-current", String(card.getAttribute("value") === state.placement.name));
  }
}

export async function showPresets() {
  const presets = state.setup.presets.map((preset) => ({
    ...preset,
    canvas: element("canvas", { width: 1, height: 1 }),
  }));
  const cards = presets.map(({ name, rule, credit, canvas }) =>
    ruleCard(rule, `${rule} (${credit})`, canvas, element("span", {}, name.replaceAll("-", " "))),
  );
  byId("presets").replaceChildren(...cards);
  markCards();
  watch(["placement"], markCards);
  const slot = new Slot();
  for (const { rule, canvas } of presets) {
    /** @type {import("../server.js").Answer<{ side: number }> | null} */
    const thumbnail = await slot.run({ job: "thumbnail", rule }, () => {});
    if (!thumbnail) continue;
    canvas.width = canvas.height = thumbnail.value.side;
    canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(thumbnail.bytes), canvas.width), 0, 0);
  }
}

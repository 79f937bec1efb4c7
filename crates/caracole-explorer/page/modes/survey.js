// The rules of a survey, as a gallery. A click opens one.

import { Timer, byId, element, find, showError } from "../dom.js";
import { counted } from "../format.js";
import { TYPING_MILLISECONDS } from "../rule/editor.js";
import { markCards, ruleCard } from "../rule/presets.js";
import { Slot } from "../server.js";
import { state } from "../state.js";

/** @typedef {{ rule: string, verdict: string, words: string | null, length: number }} Row */

/** @type {Record<string, object>} */
const FILTERS = {
  "All rules": {},
  Regular: { verdicts: ["regular"] },
  Proved: { proved: true },
  Mixed: { verdicts: ["mixed"] },
  Irregular: { verdicts: ["irregular"] },
  "No pattern in the scans": { scans: ["none"] },
  Failed: { verdicts: ["failed"] },
};

/**
 * @param {Row} row
 * @param {Uint8Array<ArrayBuffer>} png
 */
function card({ rule, verdict, words }, png) {
  const picture = png.length > 0 ? element("img", { alt: "" }) : element("canvas", { width: 1, height: 1 });
  if (picture instanceof HTMLImageElement) {
    picture.src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
    picture.addEventListener("load", () => URL.revokeObjectURL(picture.src));
  }
  // A long name may break after each part of a piece.
  const name = rule.replace("rule:", "").replace(/[,:]/g, "$& ").replaceAll("+", "+\u200b");
  const finding = ["proved", "failed"].includes(verdict) ? verdict : `${verdict} so far`;
  return ruleCard(
    rule,
    words ?? rule,
    picture,
    element("span", {}, name),
    element("span", { class: "muted" }, finding),
  );
}

export function startSurvey() {
  const { survey } = state.setup;
  if (!survey) return;
  const [filter, order] = ["#survey-filter", "#survey-order"].map((id) => find(id, HTMLSelectElement));
  const [piece, gallery] = [find("#survey-piece", HTMLInputElement), byId("gallery")];
  const [slot, timer] = [new Slot(), new Timer()];
  filter.append(...Object.keys(FILTERS).map((words) => element("option", {}, words)));
  order.append(...survey.orders.map(({ name, words }) => element("option", { value: name }, words)));

  const load = async (skip = 0) => {
    const query = { ...FILTERS[filter.value], sort: order.value, piece: piece.value.trim() || null, skip };
    /** @type {import("../server.js").Answer<{ rows: Row[], count: number }> | null} */
    const page = await slot.run({ job: "survey", query }, (message) => showError(byId("survey-error"), message));
    if (!page) return;
    let end = 0;
    const cards = page.value.rows.map((row) => card(row, page.bytes.subarray(end, (end += row.length))));
    if (skip === 0) gallery.replaceChildren();
    gallery.append(...cards);
    markCards();
    showError(byId("survey-error"), "");
    byId("survey-count").textContent = `${counted(page.value.count, "rule")} in ${survey.name}`;
    byId("survey-more").hidden = gallery.childElementCount >= page.value.count;
  };
  for (const choice of [filter, order]) choice.addEventListener("change", () => load());
  piece.addEventListener("input", () => timer.set(TYPING_MILLISECONDS, load));
  byId("survey-more").addEventListener("click", () => load(gallery.childElementCount));
  void load();
}

// The rules of a survey, as a gallery. A click opens one.

import { Timer, byId, element, find, showError, showValue } from "../dom.js";
import { counted } from "../format.js";
import { markCards, ruleCard } from "../rule/cards.js";
import { TYPING_MILLISECONDS } from "../rule/editor.js";
import { Slot } from "../server.js";
import { state, update, watch } from "../state.js";

/** @import { Stage } from "../stage.js" */
/** @typedef {{ rule: string, verdict: string, words: string | null, value: string | null, length: number }} Row */

/** @type {Record<string, { words: string, query: object }>} */
const FILTERS = {
  all: { words: "All rules", query: {} },
  regular: { words: "Regular", query: { verdicts: ["regular"] } },
  proved: { words: "Proved", query: { proved: true } },
  mixed: { words: "Mixed", query: { verdicts: ["mixed"] } },
  irregular: { words: "Irregular", query: { verdicts: ["irregular"] } },
  periodic: { words: "Kind: periodic", query: { kinds: ["periodic"] } },
  settling: { words: "Kind: still settling", query: { kinds: ["settling"] } },
  "self-similar": { words: "Kind: self-similar", query: { kinds: ["self-similar"] } },
  chaotic: { words: "Kind: chaotic", query: { kinds: ["chaotic"] } },
  sparse: { words: "Kind: sparse", query: { kinds: ["sparse"] } },
  "no-scan": { words: "No pattern in the scans", query: { scans: ["none"] } },
  failed: { words: "Failed", query: { verdicts: ["failed"] } },
};

/**
 * @param {Stage} stage
 * @param {Row} row
 * @param {Uint8Array<ArrayBuffer>} png
 */
function card(stage, { rule, verdict, words, value }, png) {
  const picture = png.length > 0 ? element("img", { alt: "" }) : element("canvas", { width: 1, height: 1 });
  if (picture instanceof HTMLImageElement) {
    picture.src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
    picture.addEventListener("load", () => URL.revokeObjectURL(picture.src));
  }
  // A long name may break after each part of a piece.
  const name = rule.replace("rule:", "").replace(/[,:]/g, "$& ").replaceAll("+", "+\u200b");
  const finding = ["proved", "failed"].includes(verdict) ? verdict : `${verdict} so far`;
  const captions = value ? [name, finding, value] : [name, finding];
  return ruleCard({ rule, title: words ?? rule, picture, captions, proving: verdict === "proved" }, () => stage.home());
}

/** @param {Stage} stage */
export function startSurvey(stage) {
  const { survey } = state.setup;
  if (!survey) return;
  const [filter, order] = ["#survey-filter", "#survey-order"].map((id) => find(id, HTMLSelectElement));
  const piece = find("#survey-piece", HTMLInputElement);
  const gallery = byId("gallery");
  const slot = new Slot();
  const timer = new Timer();
  filter.append(...Object.entries(FILTERS).map(([value, { words }]) => element("option", { value }, words)));
  order.append(...survey.orders.map(({ name, words }) => element("option", { value: name }, words)));

  const refuse = (/** @type {string} */ message) => {
    showError(byId("survey-error"), message);
    byId("survey-rows").hidden = true;
  };
  const load = async (skip = 0) => {
    if (!filter.value || !order.value)
      return refuse("the link names a filter or an order that is not here; choose one");
    const query = { ...FILTERS[state.show].query, sort: state.sort, piece: state.piece || null, skip };
    /** @type {import("../server.js").Answer<{ rows: Row[], count: number }> | null} */
    const page = await slot.run({ job: "survey", query }, refuse);
    if (!page) return;
    let end = 0;
    const cards = page.value.rows.map((row) => card(stage, row, page.bytes.subarray(end, (end += row.length))));
    if (skip === 0) gallery.replaceChildren();
    gallery.append(...cards);
    markCards();
    showError(byId("survey-error"), "");
    byId("survey-rows").hidden = false;
    byId("survey-count").textContent = `${counted(page.value.count, "rule")} in ${survey.name}`;
    byId("survey-more").hidden = gallery.childElementCount >= page.value.count;
  };
  filter.addEventListener("change", () => update({ show: filter.value }));
  order.addEventListener("change", () => update({ sort: order.value }));
  piece.addEventListener("input", () => timer.set(TYPING_MILLISECONDS, () => update({ piece: piece.value.trim() })));
  byId("survey-more").addEventListener("click", () => load(gallery.childElementCount));
  let shown = "";
  watch(["mode", "show", "sort", "piece"], () => {
    const wanted = [state.show, state.sort, state.piece].join();
    if (state.mode !== "survey" || wanted === shown) return;
    shown = wanted;
    filter.value = state.show;
    order.value = state.sort;
    showValue(piece, state.piece);
    void load();
  });
}

// The button that proves a pattern, and the theorem.

import { byId, find, showError } from "../dom.js";
import { saveCertificate } from "../export/save.js";
import { capitalised, grouped } from "../format.js";
import { Slot } from "../server.js";
import { state, update, watch } from "../state.js";
import { warn } from "../status.js";

/** @typedef {import("../server.js").Answer<{ ring: number, theorem: import("../types.js").Theorem | null }>} Answer */

/** @param {Slot} slot */
async function search(slot) {
  const giveUp = (/** @type {string} */ message) => {
    update({ proving: false });
    showError(byId("search-error"), message);
    if (state.mode !== "pattern") warn(message);
  };
  const progress = (/** @type {Answer} */ { value }) => {
    const words = `Looking for a proof, at ring ${grouped(value.ring)}…`;
    byId("proof-words").textContent = byId("search-words").textContent = words;
  };
  const answer = await slot.run({ job: "proof", rule: state.placement.name }, giveUp, progress);
  if (answer) update({ theorem: answer.value.theorem });
}

function render() {
  const [{ theorem, proving, placement }, prove] = [state, find("#prove", HTMLButtonElement)];
  const hadFocus = document.activeElement === prove;
  const invitation =
    placement.whyUnprovable ?? "a proof shows that the pattern lasts for ever, and opens the board out to 10¹⁸";
  byId("proof-words").textContent = theorem ? `Proved. ${theorem.headline}` : `${capitalised(invitation)}.`;
  byId("proof-words").className = theorem ? "headline small" : "";
  byId("statement").textContent = theorem?.statement ?? "";
  byId("theorem").hidden = !theorem;
  prove.textContent = proving ? "Stop" : "Prove it";
  byId("search").hidden = !proving || theorem !== null;
  byId("search-words").textContent = "Looking for a proof…";
  prove.hidden = theorem !== null;
  prove.disabled = placement.whyUnprovable !== null;
  if (theorem && hadFocus) byId("far-out").focus();
  showError(byId("search-error"), "");
}

/** @param {import("../stage.js").Stage} stage */
export function startProofs(stage) {
  const slot = new Slot();
  byId("prove").addEventListener("click", () => update({ proving: !state.proving }));
  byId("stop-search").addEventListener("click", () => update({ proving: false }));
  byId("certificate").addEventListener("click", saveCertificate);
  byId("far-out").addEventListener("click", () => {
    stage.release();
    stage.suggestRings(5e17, (scale) => scale);
    stage.viewer.onSteer();
  });
  watch(["placement", "proving", "theorem"], () => {
    render();
    if (state.proving && !state.theorem) void search(slot);
    else slot.stop();
    stage.viewer.redraw();
  });
  render();
}

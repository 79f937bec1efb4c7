// Another turn order beside the rule's own, with each army in its own colour on both sides.

import { PlacementPainter, inspector } from "../board/placement.js";
import { byId, dot, element, find } from "../dom.js";
import { capitalised, grouped, percent } from "../format.js";
import { Slot } from "../server.js";
import { armyName, state, update, watch } from "../state.js";
import { Viewer } from "../view/viewer.js";

/** @typedef {{ rule: string, agreement: number, symmetry: string, radius: number }} Agreement */

function otherOrder() {
  return state.mode === "pattern" ? state.placement.otherOrders[state.order - 1] : undefined;
}

/** @param {number[]} order */
function inWords(order) {
  return capitalised(order.map(armyName).join(", then "));
}

/**
 * @param {string} id
 * @param {number[]} order
 */
function caption(id, order) {
  const dots = order.slice(0, 8).map((army) => dot(state.placement.colours[army]));
  byId(id).replaceChildren(...dots, `${capitalised(armyName(order[0]))} goes first`);
}

/**
 * @param {Slot} slot
 * @param {string} rule
 * @param {string} radius
 */
async function showAgreement(slot, rule, radius) {
  const say = (/** @type {string} */ words) => (byId("agreement").textContent = words);
  say("Comparing…");
  /** @type {import("../server.js").Answer<{ agreements: Agreement[] }> | null} */
  const answer = await slot.run({ job: "agreement", rule: state.placement.name, radius }, say);
  const found = answer?.value.agreements.find((agreement) => agreement.rule === rule);
  if (!found) return;
  say(
    `${percent(found.agreement)} of the cells up to ring ${grouped(found.radius)} agree, with one board ${found.symmetry}.`,
  );
}

/**
 * @param {import("../stage.js").Stage} stage
 * @param {() => string} radius
 */
export function startOrders(stage, radius) {
  const [choice, slot] = [find("#order", HTMLSelectElement), new Slot()];
  const viewer = new Viewer(find("#other-board", HTMLCanvasElement), stage.camera, byId("panel"));
  const painter = new PlacementPainter(viewer);
  /** @type {import("../types.js").Mode["inspect"]} */
  const inspect = async (...question) => {
    const other = otherOrder();
    return other ? inspector(other, false)(...question) : null;
  };
  stage.adopt(viewer, (pen, view) => painter.paint(pen, view), inspect);
  choice.addEventListener("change", () => {
    update({ order: choice.selectedIndex });
    stage.home();
  });
  watch(["mode", "placement", "order", "radius"], () => {
    const [{ otherOrders, colours }, other] = [state.placement, otherOrder()];
    const options = ["Not shown", ...otherOrders.map(({ order }) => inWords(order))];
    choice.replaceChildren(...options.map((words) => element("option", {}, words)));
    choice.selectedIndex = state.order;
    choice.disabled = otherOrders.length === 0;
    byId("agreement").textContent = choice.disabled ? "Every order of these armies gives the same rule." : "";
    byId("stage").classList.toggle("split", other !== undefined);
    slot.stop();
    if (!other) return painter.stop();
    painter.supply.show({
      rule: other.rule,
      colours: other.order.map((army) => colours[army]),
      empty: state.placement.empty,
      proved: false,
    });
    caption("own-order", [...colours.keys()]);
    caption("other-order", other.order);
    viewer.redraw();
    void showAgreement(slot, other.rule, radius());
  });
}

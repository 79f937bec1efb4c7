// Starts the page. The first picture comes before the panels, unless the address needs one of them.

import { Address } from "./address.js";
import { PlacementBoard } from "./board/placement.js";
import { beginActivity, byId } from "./dom.js";
import { startFolding } from "./fold.js";
import { Slot } from "./server.js";
import { Stage } from "./stage.js";
import { state } from "./state.js";
import { warn } from "./status.js";

async function start() {
  startFolding();
  /** @type {import("./server.js").Answer<import("./types.js").Setup> | null} */
  const answer = await new Slot().run({ job: "setup" }, warn);
  if (!answer) return;
  const setup = answer.value;
  Object.assign(state, { setup, placement: setup.placement, walk: setup.walk });
  byId("survey-tab").hidden = !setup.survey;
  const stage = new Stage();
  const board = new PlacementBoard(stage);
  stage.modes = { rule: board, survey: board };
  /** @type {Promise<void> | undefined} */
  let panels;
  const loadPanels = () => (panels ??= import("./panels.js").then(({ startPanels }) => startPanels(stage, board)));
  await new Address(stage, loadPanels).open();
  await (panels ?? board.firstPicture);
  await loadPanels();
}

const end = beginActivity();
await start();
end();

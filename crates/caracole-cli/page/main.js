// Starts the page. The first picture comes before the panels, unless the address needs one of them.

import { Address } from "./address.js";
import { PlacementBoard } from "./board/placement.js";
import { beginActivity, byId } from "./dom.js";
import { startFolding } from "./fold.js";
import { describe } from "./rule/editor.js";
import { Slot } from "./server.js";
import { Stage } from "./stage.js";
import { state } from "./state.js";
import { warn } from "./status.js";

async function start() {
  startFolding();
  const [setup, placement, walk] = await Promise.all([
    new Slot().run({ job: "setup" }, warn),
    describe(new Slot(), { spec: { pieces: ["knight", "knight"] } }),
    describe(new Slot(), { spec: { process: "walk", pieces: ["knight"] } }),
  ]);
  if (!setup || !placement || !walk) return;
  Object.assign(state, { setup: setup.value, placement: placement.rule, walk: walk.rule });
  byId("survey-tab").hidden = !state.setup.survey;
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

// The panel in which a placement's rule is edited.

import { byId } from "../dom.js";
import { startAppearance } from "./appearance.js";
import { Armies } from "./armies.js";
import { startBars } from "./bars.js";
import { startBoardFields } from "./board-fields.js";
import { Editor } from "./editor.js";
import { startKeyFields } from "./key-fields.js";

export function startRulePanel() {
  const editor = new Editor("placement", byId("rule-panel"));
  new Armies(editor);
  startBars(editor);
  startBoardFields(editor);
  startKeyFields(editor);
  editor.load();
  startAppearance();
}

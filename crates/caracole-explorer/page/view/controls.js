// The buttons that zoom.

import { iconButton } from "../dom.js";

/** @param {import("./viewer.js").Viewer} viewer */
export function zoomButtons(viewer) {
  return [
    iconButton("plus", "Zoom in", () => viewer.zoom(1)),
    iconButton("minus", "Zoom out", () => viewer.zoom(-1)),
    iconButton("home", "Reset the view", () => viewer.onHome()),
  ];
}

// The choice of look and palette.

import { byId, find } from "../dom.js";
import { isRecoloured, state, update, watch } from "../state.js";
import { openRule } from "./editor.js";

export function startAppearance() {
  const { looks, palettes } = state.setup;
  const [look, palette] = ["#look", "#palette"].map((id) => find(id, HTMLSelectElement));
  look.append(...looks.map(({ name }) => new Option(name)));
  palette.append(...palettes.map(({ name }) => new Option(name)));
  look.addEventListener("change", () => update({ look: look.value }));
  const usePalette = () => openRule({ name: state.placement.name, colours: [], palette: palette.value });
  palette.addEventListener("change", usePalette);
  byId("usual-colours").addEventListener("click", usePalette);
  const follow = () => {
    look.value = state.look;
    palette.value = state.placement.palette;
    byId("look-words").textContent = looks[look.selectedIndex].words;
    byId("usual-colours").hidden = !isRecoloured();
  };
  watch(["look", "placement"], follow);
  follow();
}

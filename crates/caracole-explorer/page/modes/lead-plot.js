// How far each army's cursor is ahead, ring by ring.

import { svg } from "../dom.js";
import { grouped, roughly } from "../format.js";

const [WIDTH, HEIGHT] = [300, 130];
const [TOP, BOTTOM] = [18, 112];

/**
 * @param {import("../types.js").Report["lead"]["points"]} points
 * @param {string[]} colours
 */
export function leadPlot(points, colours) {
  const lastRing = Math.max(points.at(-1)?.ring ?? 0, 1);
  const highest = Math.max(1, ...points.map(({ leads }) => Math.max(...leads)));
  /** @type {(ring: number, lead: number) => string} */
  const place = (ring, lead) =>
    `${(4 + (ring / lastRing) * (WIDTH - 8)).toFixed(1)},${(BOTTOM - (lead / highest) * (BOTTOM - TOP)).toFixed(1)}`;
  const series = (/** @type {string} */ stroke, /** @type {number} */ army) =>
    svg("path", {
      stroke,
      class: "series",
      d: points.map(({ ring, leads }) => `M${place(ring, leads[army])}h0`).join(""),
    });
  const title = `Each army's lead in turns, up to ring ${grouped(lastRing)}. The greatest is ${grouped(highest)}.`;
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: "plot", role: "img", "aria-label": title },
    ...[0, highest].map((lead) => svg("path", { class: "axis", d: `M${place(0, lead)}L${place(lastRing, lead)}` })),
    ...colours.map(series),
    svg("text", { x: 4, y: TOP - 6 }, `${roughly(highest)} turns ahead`),
    svg("text", { x: 4, y: HEIGHT - 4 }, "0"),
    svg("text", { x: WIDTH - 4, y: HEIGHT - 4, "text-anchor": "end" }, `ring ${grouped(lastRing)}`),
  );
}

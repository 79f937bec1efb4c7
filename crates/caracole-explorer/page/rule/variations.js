// Rules that differ from the present one by one small change.

import { byId } from "../dom.js";
import { Slot } from "../server.js";
import { armyName, state, watch } from "../state.js";
import { arrange } from "./armies.js";
import { barsOf, flipBar } from "./bars.js";
import { ruleCard, thumbnail } from "./cards.js";
import { LEAPERS, anyOf } from "./chance.js";
import { describe, draftOf } from "./editor.js";

const SHOWN = 6;
const MOST_TRIES = 40;

/**
 * Each changes something about one army of a draft, and says what; or gives null if it cannot.
 * @type {((draft: import("../types.js").Draft, army: number) => string | null)[]}
 */
const CHANGES = [
  ({ pieces }, army) => {
    const leaper = anyOf(LEAPERS);
    pieces[army] += `+${leaper}`;
    return `${armyName(army)} gains the ${leaper}'s leap`;
  },
  ({ pieces }, army) => {
    const parts = pieces[army].split("+");
    const lost = anyOf(parts);
    pieces[army] = parts.filter((part) => part !== lost).join("+") || anyOf(LEAPERS);
    return `${armyName(army)} ${parts.length > 1 ? `loses the ${lost}'s leap` : `plays the ${pieces[army]}`}`;
  },
  (draft, army) => {
    const target = anyOf([...draft.pieces.keys()]);
    flipBar(draft, army, target);
    const verb = barsOf(draft)[army][target] === "1" ? "bars" : "no longer bars";
    return `${armyName(army)} ${verb} ${target === army ? "itself" : armyName(target)}`;
  },
  (draft, army) => {
    if (army === 0) return null;
    arrange(draft, [...draft.pieces.keys()].with(army - 1, army).with(army, army - 1));
    return `${armyName(army - 1)} and ${armyName(army)} swap pieces`;
  },
];

/** @param {Slot} slot */
async function showVariations(slot) {
  const seen = new Set([state.placement.name]);
  const cards = [];
  for (let tries = 0; tries < MOST_TRIES && cards.length < SHOWN; tries++) {
    const draft = draftOf(state.placement);
    const words = CHANGES[tries % CHANGES.length](draft, anyOf([...draft.pieces.keys()]));
    if (!words) continue;
    const checked = await describe(slot, { draft });
    if (!checked) return;
    const rule = checked.rule?.name;
    if (!rule || seen.has(rule)) continue;
    seen.add(rule);
    cards.push(ruleCard({ rule, title: rule, picture: thumbnail(rule), captions: [words] }));
  }
  byId("variations").replaceChildren(...cards);
}

export function startVariations() {
  const slot = new Slot();
  const cards = byId("variations");
  byId("vary").addEventListener("click", () => {
    cards.hidden = !cards.hidden;
    byId("vary").setAttribute("aria-expanded", String(!cards.hidden));
    if (!cards.hidden) void showVariations(slot);
  });
  watch(["placement"], () => cards.hidden || showVariations(slot));
}

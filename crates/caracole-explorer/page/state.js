// What the page shows. Parts of the page change it with `update`, and follow it with `watch`.

/** @import { Placement, Setup, Theorem, Walk } from "./types.js" */

/** The settings that an address may leave out. */
export const USUAL = {
  mode: "rule",
  look: "auto",
  turn: 12,
  /** The radius that is classified, as typed; empty to suit the rule. */
  radius: "",
  /** Which other turn order is shown beside the rule, from 1; 0 for none. */
  order: 0,
  /** How many moves of the walk are shown; -1 for all. */
  move: -1,
  limit: "100000",
  /** The survey's filter, its order, and the piece that its rules must have. */
  show: "all",
  sort: "number",
  piece: "",
  /** Whether the user has asked for a proof. */
  proving: false,
};

/** @typedef {typeof USUAL & { setup: Setup, placement: Placement, walk: Walk, theorem: Theorem | null, walkTheorem: Theorem | null }} State */

/** The setup and the rules are there before any other part of the page starts. */
export const state = /** @type {State} */ ({ ...USUAL, theorem: null, walkTheorem: null });

/** @type {{ keys: (keyof State)[], react: () => void }[]} */
const watchers = [];

/**
 * @param {(keyof State)[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const isNewRule = changes.placement && changes.placement.name !== state.placement?.name;
  const isNewWalk = changes.walk && changes.walk.name !== state.walk?.name;
  const reset = {
    ...(isNewRule && { theorem: null, proving: false, order: 0 }),
    ...(isNewWalk && { move: -1, walkTheorem: null }),
  };
  const before = { ...state };
  Object.assign(state, reset, changes);
  const after = { ...state };
  for (const { keys, react } of watchers) {
    if (keys.some((key) => before[key] !== after[key])) react();
  }
}

/** The rule that is on the board. */
export function shownRule() {
  return state.mode === "walk" ? state.walk : state.placement;
}

/** What has been proved about it. */
export function shownTheorem() {
  return state.mode === "walk" ? state.walkTheorem : state.theorem;
}

/** The named palette of the placement. */
export function palette() {
  const { palettes } = state.setup;
  return palettes.find(({ name }) => name === state.placement.palette) ?? palettes[0];
}

/** Whether any army has a colour of the user's. */
export function isRecoloured() {
  return state.placement.colours.some((colour, army) => colour !== palette().armies[army].colour);
}

/**
 * What the user has chosen of the placement's colours, which another rule takes over.
 * @returns {import("./types.js").Colouring}
 */
export function ownColouring() {
  const { colours, empty } = state.placement;
  return {
    colours: isRecoloured() ? colours : [],
    palette: palette() === state.setup.palettes[0] ? undefined : palette().name,
    empty: empty === palette().empty ? undefined : empty,
  };
}

/**
 * An army goes by its usual colour, for as long as it has it.
 * @param {number} army
 */
export function armyName(army) {
  return nameInColours(army, state.placement.colours);
}

/**
 * @param {number} army
 * @param {string[]} colours
 */
export function nameInColours(army, colours) {
  const usual = palette().armies[army];
  return (colours[army] ?? usual.colour) === usual.colour ? usual.name : `army ${army + 1}`;
}

/**
 * One piece of an army's cycle; or all that it plays, if it is not known which.
 * @param {number} army
 * @param {number | null} piece
 */
export function pieceName(army, piece) {
  const cycle = state.placement.pieces[army].match(/^cycle:(.*)/)?.[1].split("/");
  if (!cycle) return state.placement.pieces[army];
  return piece === null ? [...new Set(cycle)].join(" or ") : cycle[piece];
}

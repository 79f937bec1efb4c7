// The address holds the rule and the view, so that Back, reload and sharing work. docs/explorer.md has its format.

import { Timer } from "./dom.js";
import { describe } from "./rule/editor.js";
import { Slot } from "./server.js";
import { USUAL, ownColouring, shownRule, state, update, watch } from "./state.js";
import { warn } from "./status.js";
import { EDGE, LARGEST_SCALE } from "./view/camera.js";

/** @import { Stage } from "./stage.js" */
/** @import { Camera } from "./view/camera.js" */
/** @import { State } from "./state.js" */
/** @import { Placement, Walk } from "./types.js" */

const VERSION = 1;
/** The settings that each mode keeps in the address. */
const SETTINGS = /** @type {const} */ ({
  rule: [],
  steps: ["turn"],
  pattern: ["radius", "order"],
  walk: ["move", "limit"],
  survey: ["show", "sort", "piece"],
});
/** Back does not undo these, which change all the time while one looks around. */
const PASSING = ["turn", "move", "proved", "x", "y", "zoom"];
/** Changes of colour that follow each other this closely are one drag of the picker, and one step back. */
const DRAG_MILLISECONDS = 700;
const KEYS = [
  "v",
  "mode",
  "rule",
  "colours",
  "palette",
  "empty",
  "look",
  "proved",
  "x",
  "y",
  "zoom",
  ...Object.values(SETTINGS).flat(),
];

class BadAddress extends Error {}

/**
 * @param {URLSearchParams} fields
 * @param {string} key
 * @param {RegExp} form
 */
function field(fields, key, form) {
  const text = fields.get(key);
  if (text !== null && !form.test(text)) throw new BadAddress(`its "${key}" cannot be read; copy it again, whole`);
  return text;
}

/** @param {URLSearchParams} fields */
function readView(fields) {
  const [x, y] = ["x", "y"].map((key) => (field(fields, key, /^-?\d{1,19}(\.\d+)?$/) ?? "0").split("."));
  const zoom = field(fields, "zoom", /^-?\d+(\.\d+)?$/);
  if (zoom === null && !fields.has("x") && !fields.has("y")) return null;
  const [cell, scale] = [{ x: BigInt(x[0]), y: BigInt(y[0]) }, 2 ** Number(zoom ?? 5)];
  if ([cell.x, cell.y].some((at) => at > EDGE || at < -EDGE) || scale > LARGEST_SCALE || scale < 2 ** -56) {
    throw new BadAddress("its view is out of range; coordinates go up to 1e18, and the zoom from -56 to 8");
  }
  const fraction = (/** @type {string[]} */ [whole, rest = "0"]) => Number(`${whole[0] === "-" ? "-" : ""}0.${rest}`);
  return { cell, dx: fraction(x), dy: fraction(y), scale };
}

/** @param {string} hash */
function read(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const version = Number(field(fields, "v", /^[1-9]\d*$/) ?? VERSION);
  if (version > VERSION) throw new BadAddress(`it has version ${version}, and this Caracole reads ${VERSION}; upgrade`);
  const unknown = [...fields.keys()].find((key) => !KEYS.includes(key));
  if (unknown !== undefined) throw new BadAddress(`it has an unknown part, "${unknown}"; copy it again, whole`);
  const count = (/** @type {"turn" | "order" | "move"} */ key) => Number(field(fields, key, /^\d{1,9}$/) ?? USUAL[key]);
  const text = (/** @type {"radius" | "limit" | "show" | "sort" | "piece"} */ key) => fields.get(key) ?? USUAL[key];
  const settings = {
    mode: field(fields, "mode", new RegExp(`^(${Object.keys(SETTINGS).join("|")})$`)) ?? USUAL.mode,
    turn: count("turn"),
    order: count("order"),
    move: count("move"),
    radius: text("radius"),
    limit: text("limit"),
    show: text("show"),
    sort: text("sort"),
    piece: text("piece"),
    look: field(fields, "look", new RegExp(`^(${state.setup.looks.map(({ name }) => name).join("|")})$`)) ?? USUAL.look,
    proving: field(fields, "proved", /^1$/) !== null,
  };
  const colours = field(fields, "colours", /^[\da-f]{6,8}(,[\da-f]{6,8})*$/i)?.split(",") ?? [];
  const empty = field(fields, "empty", /^[\da-f]{6,8}$/i);
  const colouring = {
    colours: colours.map((hex) => `#${hex}`),
    palette: fields.get("palette") ?? undefined,
    empty: empty ? `#${empty}` : undefined,
  };
  return { name: fields.get("rule"), colouring, settings, view: readView(fields) };
}

/**
 * @param {bigint} whole
 * @param {number} fraction
 */
function decimal(whole, fraction) {
  const hundredths = whole * 100n + BigInt(Math.round(fraction * 100));
  const size = hundredths < 0n ? -hundredths : hundredths;
  return `${hundredths < 0n ? "-" : ""}${size / 100n}.${String(size % 100n).padStart(2, "0")}`.replace(
    /\.?0{1,2}$/,
    "",
  );
}

/**
 * The parts of the address of what is shown.
 * @param {Camera} camera
 * @returns {[string, string | number][]}
 */
function parts({ centre, scale, geometry }) {
  const isWalk = state.mode === "walk";
  const { colours, palette, empty } = isWalk ? { colours: [] } : ownColouring();
  const sign = geometry.downwards ? 1 : -1;
  const settings = SETTINGS[/** @type {keyof typeof SETTINGS} */ (state.mode)];
  const fields = {
    v: VERSION,
    mode: state.mode === USUAL.mode ? null : state.mode,
    rule: shownRule().name,
    colours: colours.map((colour) => colour.slice(1)).join() || null,
    palette: palette ?? null,
    empty: empty?.slice(1) ?? null,
    look: isWalk || state.look === USUAL.look ? null : state.look,
    ...Object.fromEntries(settings.map((key) => [key, state[key] === USUAL[key] ? null : state[key]])),
    proved: !isWalk && (state.proving || state.theorem) ? 1 : null,
    x: decimal(centre.u, scale > 2 ? centre.du : 0),
    y: decimal(centre.v * BigInt(sign), scale > 2 ? centre.dv * sign : 0),
    zoom: Number(Math.log2(scale).toFixed(4)),
  };
  return Object.entries(fields).flatMap(([key, value]) => (value === null ? [] : [[key, value]]));
}

/**
 * What is shown, as the end of a link, from its `#`.
 * @param {Camera} camera
 */
export function hashOf(camera) {
  const escaped = (/** @type {string | number} */ value) =>
    encodeURIComponent(value).replace(/%3A|%2C|%3D/g, decodeURIComponent);
  return `#${parts(camera)
    .map(([key, value]) => `${key}=${escaped(value)}`)
    .join("&")}`;
}

export class Address {
  #stage;
  #loadPanels;
  #slot = new Slot();
  #timer = new Timer();
  /**
   * The lasting parts of the latest entry in the history. A change of any makes another entry.
   * @type {Map<string, string | number> | null}
   */
  #entry = null;
  #recolouredAt = -Infinity;
  #isOpening = false;
  /** A link that cannot be opened stays in the address bar, to be mended. */
  #isBad = false;

  /**
   * @param {Stage} stage
   * @param {() => Promise<void>} loadPanels Any mode but the first needs them, and so does a proof.
   */
  constructor(stage, loadPanels) {
    this.#loadPanels = loadPanels;
    this.#stage = stage;
    const atOnce = new Timer();
    const soon = () => this.#timer.set(200, () => this.#write());
    watch(["mode", "placement", "walk", "look", "proving", "radius", "order", "limit", "show", "sort", "piece"], () =>
      atOnce.set(0, () => this.#write()),
    );
    watch(["turn", "move", "theorem"], soon);
    stage.camera.addEventListener("move", soon);
    addEventListener("popstate", () => this.open());
  }

  /** Shows what the address says. One that cannot be read leaves the picture as it was. */
  async open() {
    this.#isOpening = true;
    this.#isBad = false;
    this.#recolouredAt = -Infinity;
    try {
      await this.#show(read(location.hash));
    } catch (error) {
      if (!(error instanceof BadAddress)) throw error;
      if (!this.#entry) await this.#show(read(""));
      this.#isBad = true;
      warn(`This link cannot be opened: ${error.message}.`);
    } finally {
      this.#isOpening = false;
    }
  }

  /** @param {ReturnType<typeof read>} address */
  async #show({ name, colouring, settings, view }) {
    const checked = await describe(this.#slot, name === null ? { spec: state.setup.opening } : { name, ...colouring });
    if (!checked) return;
    if (!checked.rule) throw new BadAddress(checked.fault?.message);
    const isWalk = checked.rule.process === "walk";
    /** @type {Partial<State>} */
    const changes = isWalk
      ? { ...settings, mode: "walk", walk: /** @type {Walk} */ (checked.rule), proving: state.proving }
      : { ...settings, placement: /** @type {Placement} */ (checked.rule) };
    if (changes.mode === "survey" && !state.setup.survey) changes.mode = USUAL.mode;
    if (changes.placement && settings.order > changes.placement.otherOrders.length) {
      throw new BadAddress(`its rule has no turn order number ${settings.order}`);
    }
    if (changes.mode !== USUAL.mode || changes.proving) await this.#loadPanels();
    update(changes);
    this.#entry = this.#lastingParts();
    const { camera } = this.#stage;
    if (view) this.#stage.hold(camera.placeOf(view.cell, view.dx, view.dy), view.scale);
    else this.#stage.home();
  }

  #lastingParts() {
    return new Map(parts(this.#stage.camera).filter(([key]) => !PASSING.includes(key)));
  }

  #write() {
    if (this.#isOpening) return;
    const entry = this.#lastingParts();
    const changed = KEYS.filter((key) => entry.get(key) !== this.#entry?.get(key));
    if (this.#isBad && changed.length === 0) return;
    const isRecolouring = changed.join() === "colours" && entry.has("colours");
    const isDrag = isRecolouring && performance.now() - this.#recolouredAt < DRAG_MILLISECONDS;
    if (changed.length > 0) this.#recolouredAt = isRecolouring ? performance.now() : -Infinity;
    history[changed.length > 0 && !isDrag ? "pushState" : "replaceState"](null, "", hashOf(this.#stage.camera));
    this.#entry = entry;
    this.#isBad = false;
    document.title = `${shownRule().pieces.join(", ")} · Caracole`;
  }
}

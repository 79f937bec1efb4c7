// The shapes that the server sends. Numbers that may not fit in a double are strings.

export interface Cell {
  x: bigint;
  y: bigint;
}

export interface Spot {
  x: string;
  y: string;
  label: string | null;
  /** Its domino's number or its digit, on the boards that have them. */
  number?: string | null;
}

export type Point = [number, number];

export interface Moves {
  leaps: Point[];
  /** Each has its greatest number of steps third, unless it has no end. */
  rides: [number, number, number | null][];
}

export interface Geometry {
  hex: boolean;
  downwards: boolean;
}

export interface Board extends Geometry {
  name: string;
  /** What else a cell carries: "domino" or "digit". */
  overlay: string | null;
  /** The last ring that is simulated. */
  horizon: number;
  /** Whether the board ends there. */
  finite: boolean;
  /** How far the rings reach each way, in radii. */
  extent: { left: number; right: number; bottom: number; top: number };
}

/** A rule as it is typed. */
export interface Draft extends Colouring {
  process: string;
  pieces: string[];
  /** The text of each key, by its name in rule files. An empty one is left out. */
  keys: Record<string, string>;
}

/** How a placement is coloured. The armies' colours and the empty colour are laid over the named palette. */
export interface Colouring {
  colours: string[];
  palette?: string;
  empty?: string;
}

export interface Palette {
  name: string;
  empty: string;
  armies: { name: string; colour: string }[];
}

/** A key of the library's table. */
export interface Key {
  name: string;
  /** What the page and its messages call it. */
  label: string;
  help: string;
  isSwitch: boolean;
  processes: string[];
}

export interface Fault {
  message: string;
  key: string | null;
  /** Which piece is at fault, from 0. */
  piece?: number | null;
}

export interface Sketch {
  geometry: Geometry;
  /** Canonical spellings; null for a piece that cannot be read. */
  pieces: (string | null)[];
  moves: Rule["moves"];
}

export interface Checked {
  rule?: Rule;
  fault?: Fault;
  sketch: Sketch;
}

export interface Rule extends Draft {
  name: string;
  board: Board;
  /** For each army or walker, those of each piece that it rotates through; null if it goes anywhere. */
  moves: (Moves[] | null)[];
}

export interface Placement extends Rule {
  moves: Moves[][];
  palette: string;
  empty: string;
  /** Whether the army of each row bars that of each column. */
  bars: boolean[][];
  /** The army of each turn of a round. */
  round: number[];
  otherOrders: { order: number[]; rule: string }[];
  whyUnprovable: string | null;
}

export interface Walk extends Rule {
  start: Spot;
}

/** How far a walk has come. */
export interface Ending {
  /** The number of the first step in this answer. */
  from: number;
  words: string;
  /** Its width, height and density. */
  extent: string;
  moves: number;
  traps: Spot[];
}

export interface Setup {
  /** The rules of the modes that the address says nothing about. */
  placement: Placement;
  walk: Walk;
  opening: object;
  keys: Key[];
  /** The furthest ring that the command simulates. */
  mostRadius: number;
  boards: { name: string; description: string; walksOnly: boolean }[];
  presets: { name: string; rule: string; credit: string }[];
  /** The usual one comes first. */
  palettes: Palette[];
  looks: Choice[];
  /** The most tiles that one order may ask for. */
  batch: number;
  survey: { name: string; orders: Choice[] } | null;
}

export interface Choice {
  name: string;
  words: string;
}

export interface Theorem {
  headline: string;
  statement: string;
  certificate: string;
}

export interface Placed {
  army: number;
  /** Which piece of the army's cycle it is. */
  piece: number;
  spot: Spot;
}

export interface Turn {
  pieces: Placed[];
  cursors: (Spot | null)[];
  last: { piece: Placed; skipCount: number; skips: { spot: Spot; taken: boolean; by: Placed }[] } | null;
}

export interface Edge {
  straight: boolean;
  angle: number;
  cell: { x: number; y: number };
  inner: { x: number; y: number };
}

export interface Report {
  verdict: string;
  kind: string;
  radius: number;
  description: string;
  sectors: { edges: [Edge, Edge] | null; fraction: number }[];
  lead: { points: { ring: number; leads: number[] }[] };
}

/** What the inspector says about a cell. */
export interface Finding {
  spot: Spot;
  lines: (string | Node)[][];
  /** The pieces that keep it empty. */
  attackers?: Omit<Placed, "piece">[];
}

/** Whether all that a view shows has been computed. */
export type Readiness = "ready" | "waiting" | { failure: string };

/** One tab of the panel, and what it shows on the board. */
export interface Mode {
  enter(): void;
  leave(): void;
  paint: import("./view/viewer.js").Painter;
  /** Moves the camera to where there is most to see. */
  frame(): void;
  readiness(view: import("./view/camera.js").View): Readiness;
  inspect(cell: Cell, slot: import("./server.js").Slot, meanwhile: (finding: Finding) => void): Promise<Finding | null>;
}

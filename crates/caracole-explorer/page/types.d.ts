// The shapes that the server sends. Numbers that may not fit in a double are strings.

export interface Cell {
  x: bigint;
  y: bigint;
}

export interface Spot {
  x: string;
  y: string;
  label: string | null;
}

export type Point = [number, number];

export interface Moves {
  leaps: Point[];
  rides: Point[];
}

export interface Geometry {
  hex: boolean;
  downwards: boolean;
}

export interface Board extends Geometry {
  name: string;
  first: string;
  /** The last ring that is simulated. */
  horizon: number;
  /** Whether the board ends there. */
  finite: boolean;
  /** How far the rings reach each way, in radii. */
  extent: { left: number; right: number; bottom: number; top: number };
}

/** A rule as it is typed. */
export interface Spec {
  process?: string;
  pieces: string[];
  board?: string;
  numbering?: object;
  rotate?: number;
  mirror?: boolean;
  first?: number;
  bars?: string;
  colours?: string[];
  walk?: Record<string, string | number | boolean | undefined>;
}

export interface Rule {
  name: string;
  spec: Spec;
  board: Board;
  moves: (Moves | null)[];
}

export interface Placement extends Rule {
  moves: Moves[];
  colours: string[];
  /** Whether the army of each row bars that of each column. */
  bars: boolean[][];
  otherOrders: { order: number[]; rule: string }[];
  whyUnprovable: string | null;
}

export interface Walk extends Rule {
  start: Spot;
}

export interface Setup {
  /** The rules of the modes that the address says nothing about. */
  placement: Placement;
  walk: Walk;
  opening: Spec;
  boards: { name: string; description: string; walksOnly: boolean }[];
  presets: { name: string; rule: string; credit: string }[];
  armies: { name: string; colour: string }[];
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
  attackers?: Placed[];
}

/** One tab of the panel, and what it shows on the board. */
export interface Mode {
  enter(): void;
  leave(): void;
  paint: import("./view/viewer.js").Painter;
  /** Moves the camera to where there is most to see. */
  frame(): void;
  inspect(cell: Cell, slot: import("./server.js").Slot, meanwhile: (finding: Finding) => void): Promise<Finding | null>;
}

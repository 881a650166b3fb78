// What the server sends and takes. `commands/serve` is the other side.

export type Player = "x" | "o";
export type Outcome = "win" | "draw" | "loss" | "unknown";

export interface Cell {
  row: number;
  column: number;
}
/** A pass has a name, and neither row nor column. */
export interface Move extends Cell {
  name: string;
}
/** A point that Renju forbids to Black. */
export interface Foul extends Move {
  foul: string;
}
export interface Game {
  name: string;
  columns: number;
  rows: number;
  k: number;
  gravity: boolean;
  exact: boolean;
  renju: boolean;
}

/** A game so far, of which the first `ply` moves count. */
export interface Spec {
  game: string;
  start: string;
  turn: Player | null;
  moves: string[];
  ply: number | null;
}

/** A click while setting up, on a board that need not be a position. */
export interface Click extends Cell {
  game: string;
  board: string;
  brush: string;
}

export interface Position {
  board: string;
  turn: Player;
  over: boolean;
  winner: Player | null;
  run: Cell[];
  legal: Move[];
  fouls: Foul[];
  /** How a finished game has ended. */
  ending: string | null;
}

export interface View {
  game: Game;
  start: string;
  turn: Player;
  moves: (Move & { player: Player })[];
  ply: number;
  position: Position;
  traceable: boolean;
}

export interface Rating extends Move {
  outcome: Outcome;
  plies: number | null;
  score: number | null;
}

export interface Analysis {
  outcome: Outcome;
  plies: number | null;
  best: Move | null;
  moves: Rating[];
  nodes: number;
  done: boolean;
  stopped: string | null;
}

export interface Reply {
  move: Move;
  solved: boolean;
  outcome: Outcome;
  plies: number | null;
}

export interface Panel {
  title: string;
  notes: string[];
  remark: boolean;
  position: Position;
  moves: Move[];
  threats: Cell[];
  plan: Cell | null;
  pairs: [Cell, Cell][];
  claimed: Cell[];
  answers: [Move, Move][];
  children: Panel[];
}

export interface Why {
  outcome: Outcome;
  panel: Panel;
  stopped: string | null;
}

export interface TraceNode {
  name: string;
  role: string;
  window: string;
  value: string;
  board: string;
  run: Cell[];
  cell: Cell | null;
  chosen: number | null;
  hidden: number;
  cut: Cell[];
  cutNames: string;
  cutReason: string | null;
  children: TraceNode[];
}

export interface Trace {
  key: string;
  costs: { method: string; text: string }[];
  root: TraceNode;
}

export interface Problem {
  error: string;
  help?: string | null;
  line?: number | null;
  column?: number | null;
  excerpt?: string | null;
}

// What the page's own modules hand each other.

/** All that the board shows. */
export interface Scene {
  board: string;
  /** The cells that invite a click. */
  open?: Cell[];
  latest?: Cell[];
  run?: Cell[];
  pairs?: [Cell, Cell][];
  marks?: Mark[];
  fouls?: Foul[];
  /** With gravity, what stands under the columns. */
  scores?: Mark[];
}

/** Text on a cell, with its classes and what a screen reader says. */
export interface Mark extends Cell {
  text: string;
  kind: string;
  meaning: string;
}

/** One of the page's tabs. */
export interface Mode {
  /** Takes over the board for this position, until `signal` is aborted. */
  show(view: View, signal: AbortSignal): void | Promise<void>;
  pick?(cell: Cell): void | Promise<void>;
  /** Takes Renju's pass. */
  pass?(): void | Promise<void>;
  /** Takes the left and right keys, as -1 and 1, which otherwise undo and redo. */
  arrow?(direction: number): void;
  /** Whether undo and redo should pass over this side's turns. */
  skips?(player: Player): boolean;
}

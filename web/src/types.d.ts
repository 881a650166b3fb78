// What the solver sends and takes. `page` in `crates/forcewin-view` is the other side.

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
  /** The moves in which the side that starts is to win, if the game is a puzzle. */
  puzzle?: number;
}

/** A game with the options of a request. */
export interface Asked extends Spec {
  lenient?: boolean;
  all?: boolean;
  within?: number;
  threats?: string;
  seed?: number;
}

/** Carries a request to the solver, and gives the bytes of its answer or its refusal. */
export type Post = (
  address: string,
  body: Blob,
  signal: AbortSignal,
) => Promise<ReadableStream<Uint8Array<ArrayBuffer>>>;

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
  /** Why there is no trace, if there is none. */
  untraceable: string | null;
  /** Why the moves end early, if they do. */
  cut: Problem | null;
}

export interface Reading extends View {
  count: number | null;
  warnings: Problem[];
}

export interface Checked {
  verdict: string;
  view: View | null;
}

export interface Answer {
  moves?: (Move & { outcome: Outcome; reason?: string })[];
}

/** What is proved about one position of a game, and about the move that was played in it. */
export interface Place {
  favours: Player | "draw" | "unknown";
  best: Move | null;
  verdict: string | null;
  remark: string;
}

export interface Review {
  places: Place[];
  summary: string[];
  done: boolean;
}

export interface Defences {
  verdict: string;
  conclusion: string | null;
  threat: Move[];
  counter: Move | null;
  moves: (Move & { defence: string })[];
  done: boolean;
  stopped: string | null;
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
  /** What its button says, if not the title. */
  question?: string;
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
  slower: Panel | null;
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
  /** The answers, if it is a question. */
  choices?: Choice[];
}

/** One way to read a text, with the field of the request that asks for it. */
export interface Choice {
  label: string;
  field: string;
  value: string;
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

/** Stones that are being set up. */
export interface Draft {
  board: string;
  mover: Player;
  /** The game that had this position when it was on show, with all its moves. */
  spec?: Spec;
}

export interface Drafts {
  game: string;
  all: Draft[];
  at: number;
  /** The game's position when the tab last showed it. */
  shown: string;
}

/** What outlasts a reload. */
export interface Kept {
  tab?: string;
  play?: { game: string; side: string; hints: boolean };
  drafts?: Drafts;
}

/** One of the page's tabs. */
export interface Mode {
  /** Hear that the tab gets the board from another or with another address, or gives it up. */
  enter?(view: View): void;
  leave?(): void;
  /** Takes over the board for this position, until `signal` is aborted. */
  show(view: View, signal: AbortSignal): void | Promise<void>;
  pick?(cell: Cell): unknown;
  /** Takes Renju's pass. */
  pass?(): unknown;
  /** Takes the left and right keys, as -1 and 1, which otherwise undo and redo. */
  arrow?(direction: number): void;
  /** Steps of its own, which undo and redo take before the game's moves. */
  steps?: { has(direction: number): boolean; take(direction: number): unknown };
  /** Whether its board is no position yet, so that there is nothing to share. */
  isUnfinished?(): boolean;
  /** The moves that its board shows beyond the game's position. */
  path?(): string[];
  /** Whether undo and redo should pass over this side's turns. */
  skips?(player: Player): boolean;
}

// What the solver sends and takes. `page` in `crates/forcewin-view` is the other side, and the types
// of its own answers are generated from it.

import type { Game, Shelf, View } from "./answers.js";

export type * from "./answers.js";

export type Player = "x" | "o";
export type Outcome = "win" | "draw" | "loss" | "unknown";
/** The side that wins a position, or else a draw. */
export type Result = Player | "draw";

export type Query = Record<string, string>;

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

export interface Start {
  game: string;
  start: string;
  turn?: Player;
}

/** A study's id, and the address of an anchor in it. */
export interface Place {
  study: string;
  anchor: string;
}

/** A game so far, of which the first `ply` moves count, or else all. */
export interface Spec extends Start {
  moves: string[];
  ply?: number;
  /** The moves in which the side that starts is to win, if the game is a puzzle. */
  puzzle?: number;
  /** Where it starts in a study. That is no part of a link. */
  place?: Place;
}

/** A game with the options of a request. */
export interface Asked extends Spec {
  lenient?: boolean;
  all?: boolean;
  within?: number;
  threats?: string;
  seed?: number;
  level?: number;
  nodes?: number;
  known?: (Result | null)[];
  listed?: string[];
  refuted?: boolean;
  tree?: unknown[];
}

/** Carries a request to the solver, and gives the bytes of its answer or its refusal. */
export type Post = (
  address: string,
  body: Blob | string,
  signal: AbortSignal,
) => Promise<ReadableStream<Uint8Array<ArrayBuffer>>>;

/** What the page reads of the answer that `solve --json` prints. */
export interface Answer {
  moves?: (Move & { outcome: Outcome; reason?: string })[];
}

// What the page's own modules hand each other.

/** All that the board shows. */
export interface Scene {
  board: string;
  /** The cells that can be clicked. */
  open?: Cell[];
  latest?: Cell[];
  run?: Cell[];
  pairs?: [Cell, Cell][];
  marks?: Mark[];
  fouls?: Foul[];
  /** With gravity, what stands under the columns. */
  scores?: Mark[];
}

/** What a study adds to a scene: its marks, and the moves that its tree has next. */
export interface Annotations {
  marks: Mark[];
  branches?: Cell[];
}

/** What the list of studies shows of each. */
export interface StudyInfo {
  id: string;
  game: Game;
  title: string;
  /** The name of the file that it has come from. */
  file?: string;
  time: number;
  /** Whether the user has worked on it, or opened it as a file of its own. */
  isKept: boolean;
  /** When it was deleted. It can be brought back for a while. */
  binned?: number;
}

/** The games of one file, for the explorer. */
export interface Collection {
  name: string;
  shelves: Shelf[];
}

/** A step through an explanation: the index of an option, or the name of a move on the board. */
export type Turning = number | string;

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
  /** The game that this position came from, if any. Undoing back to the draft restores its moves. */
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
  play?: { game: string; side: string; hints: boolean; level?: string; seed?: string };
  drafts?: Drafts;
  place?: Place;
  /** The study whose review is on show. */
  reviewed?: string;
  showsThreats?: boolean;
  showsNumbers?: boolean;
  why?: { game: string; turnings: Turning[] };
  trace?: { game: string; step: number };
}

/** One of the page's tabs. */
export interface Mode {
  /** Called when the tab is chosen, and when the address changes while it is. */
  enter?(view: View): void;
  leave?(): void;
  /** Takes over the board for this position, until `signal` is aborted. */
  show(view: View, signal: AbortSignal): void | Promise<void>;
  /** Takes a legal move by its name, after a click on the board or on Pass. */
  play?(name: string): unknown;
  /** Takes a click on any cell, in place of `play`. */
  pick?: (cell: Cell) => unknown;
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

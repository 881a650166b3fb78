// What the solver sends and takes. `page` in `crates/forcewin-view` is the other side, and the types
// of its own answers are generated from it.

import type { View } from "./answers.js";

export type * from "./answers.js";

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

/** A game so far, of which the first `ply` moves count, or else all. */
export interface Spec {
  game: string;
  start: string;
  turn?: Player;
  moves: string[];
  ply?: number;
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
  level?: number;
  nodes?: number;
}

/** Carries a request to the solver, and gives the bytes of its answer or its refusal. */
export type Post = (
  address: string,
  body: Blob,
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
  pick?(cell: Cell): unknown;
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

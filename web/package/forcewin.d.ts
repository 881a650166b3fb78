// The package's interface.

import type {
  Advice,
  Answer,
  Board,
  Defences,
  Explanation,
  Move,
  Player,
  Review,
  Verdict,
} from "./results.js";

export type * from "./results.js";

/**
 * Text in any notation (`"h8i9"`, `"4453"`, `".o./.x./..."`, `"empty"`, a record) or its bytes, a list of
 * moves' names, rows of numbers (0 for empty, 1 for x, 2 or -1 for o), a `Position`, or a result.
 */
export type PositionLike =
  | string
  | Uint8Array
  | ArrayBuffer
  | readonly string[]
  | readonly (readonly number[])[]
  | Pick<Board, "game" | "board" | "turn">;

/** A name such as `"h8"` or with gravity `"4"`, a move of a result, or a cell from 0 at the top left. */
export type MoveLike = string | Move | { row: number; column: number };

/** Wins by continuous fours, by fours and threes, or also by moves that threaten a win by fours. */
export type Threats = "fours" | "threes" | "fukumi";

export interface Reading {
  /** `"connect4"`, `"gomoku"`, `"renju"`, ... or `"COLUMNS,ROWS,K[,gravity][,exact]"`. Without it, the position must fit just one named game. */
  game?: string;
  /** The rule, on whatever board the position has. */
  rule?: "freestyle" | "exact" | "renju";
  /** The side to move, whatever the numbers of stones are. */
  turn?: Player;
  /** Take the position after so many of its moves. */
  ply?: number;
}

export interface Settings {
  /** The most for the tables, in bytes or as `"256M"`. The default is 512M, or less if less is granted. */
  memory?: number | string;
  /** The most threads. A search here has one. */
  threads?: number;
  /** False does without the built-in books. */
  book?: boolean;
}

export interface Progress {
  nodes: number;
  /** From `advise`: the advice so far. */
  advice?: Advice;
  /** From `review`: how many positions are done. */
  reviewed?: number;
}

export interface Options extends Reading {
  /** The most seconds, or null. A limit gives `unknown`, never a guess. */
  time?: number | null;
  /** The most nodes. With `time: null`, the result is then the same on every machine. */
  nodes?: number;
  /** Stops the search, and rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface SolveOptions extends Options {
  /** Find exact distances: the winner hurries, and the loser delays. */
  shortest?: boolean;
  /** Give the outcome of every legal move. */
  allMoves?: boolean;
  /** Play a win out to the winning stone. */
  line?: boolean;
  /** Only look for a win within so many plies. */
  within?: number;
  /** Only look for such a win. */
  threats?: Threats;
  /** Give a proof too, or reject. */
  proof?: boolean;
}

export interface AdviseOptions extends Options {
  /** How many moves: 5 by default. */
  top?: number;
}

export interface PlayOptions extends Options {
  /** From 1, which loses to a beginner, to the default of 10. */
  level?: number;
  /** Another seed gives a lower level other mistakes. */
  seed?: number;
}

export interface ExplainOptions extends Options {
  /** Explain this move. */
  move?: MoveLike;
  /** The levels of the tree, each a move and its answer. */
  depth?: number;
}

export interface ThreatOptions extends Options {
  /** The kind of win that counts. For `defend`, the default is `threes`. */
  threats?: Threats;
}

type Input = PositionLike | Blob;

/** Who wins, and with which move. It takes at most 60 s by default. */
export function solve(position: Input, options?: SolveOptions & Settings): Promise<Answer>;
/** The best moves, with estimates where nothing is proved, after 2 s by default. */
export function advise(position: Input, options?: AdviseOptions & Settings): Promise<Advice>;
/** The move of an opponent of some level, within 1 s by default. */
export function play(position: Input, options?: PlayOptions & Settings): Promise<Move>;
/** Why a position, or a move in it, wins, draws or loses. It takes at most 60 s by default. */
export function explain(position: Input, options?: ExplainOptions & Settings): Promise<Explanation>;
/** What the opponent threatens, and which moves stop it. It takes at most 60 s by default. */
export function defend(position: Input, options?: ThreatOptions & Settings): Promise<Defences>;
/** Each forced win that a game found, missed or gave away, with 0.5 s a position by default. */
export function review(record: Input, options?: ThreatOptions & Settings): Promise<Review>;
/** Checks the contents of a proof's file, plain or gzip. An invalid proof is a result, and no error. */
export function verify(
  proof: string | Uint8Array | ArrayBuffer | Blob,
  options?: Pick<Options, "time" | "signal"> & Pick<Settings, "memory" | "threads">,
): Promise<Verdict>;

/** A worker of its own, which keeps its tables from call to call. The calls take turns. */
export class Solver {
  constructor(settings?: Settings);
  solve(position: Input, options?: SolveOptions): Promise<Answer>;
  advise(position: Input, options?: AdviseOptions): Promise<Advice>;
  play(position: Input, options?: PlayOptions): Promise<Move>;
  explain(position: Input, options?: ExplainOptions): Promise<Explanation>;
  defend(position: Input, options?: ThreatOptions): Promise<Defences>;
  review(record: Input, options?: ThreatOptions): Promise<Review>;
  /** Aborts its calls, and frees its memory. A later call starts with empty tables. */
  close(): void;
}

/** The stones on a board, and the side to move. It never changes, and nothing of it is asynchronous. */
export class Position {
  /** The empty board by default, which needs a `game`. */
  constructor(position?: PositionLike, options?: Reading);
  /** The game in full, such as `7,6,4,gravity`. */
  readonly game: string;
  /** The rows from the top, such as `.o./.x./...`. */
  readonly board: string;
  readonly turn: Player;
  /** The side that has completed a line, or White after a foul. */
  readonly winner: Player | null;
  readonly isOver: boolean;
  /** In Renju, the cells on which Black may not play. */
  readonly forbidden: readonly string[];
  /** The names of the moves that can be played. */
  legalMoves(): string[];
  /** The position after a move. In Renju a foul can be played, and loses. */
  play(move: MoveLike): Position;
  /** The rows from the top: 0 for empty, 1 for x and 2 for o. */
  toArray(): number[][];
  equals(other: Position): boolean;
  toJSON(): Board;
  /** A diagram. */
  toString(): string;
}

/** Bad input, or work that could not be done. */
export class SolverError extends Error {
  /** Where the fault is in the text of a position or a record, from 1. */
  readonly line: number | null;
  readonly column: number | null;
}

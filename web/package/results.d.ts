// The command's JSON. docs/commands.md explains each key.

export type Player = "x" | "o";
/** For the side to move. `unknown` is never a guess. */
export type Outcome = "win" | "draw" | "loss" | "unknown";
export type Reason = "time" | "nodes" | "memory" | "interrupted" | "no-such-win";

/** A position. Any object with these keys can be passed as one. */
export interface Board {
  /** The game in full, such as `7,6,4,gravity`. */
  game: string;
  /** The rows from the top, such as `.o./.x./...`. */
  board: string;
  turn: Player;
  /** In Renju, the passes or the foul that have led here, if the board does not show them. */
  last_moves?: string[];
  /** In Renju, the cells on which Black may not play. */
  forbidden?: string[];
}

/** `row` and `column` count from 0 at the top left. A pass has neither. */
export interface Move {
  row?: number;
  column?: number;
  /** As players write it: `h8`, `pass`, or with gravity the column, from `1`. */
  name: string;
}

export interface Ending {
  outcome: Outcome;
  /** Why it is unknown. */
  reason?: Reason;
}

export interface Rating extends Ending {
  /** The outcome, where a limit has only left the distance or the move open. */
  proved?: Outcome;
  /** Both sides' moves to the winning stone, where that is exact. */
  plies?: number;
  /** With gravity and `shortest`: the number that Connect Four solvers print. */
  score?: number;
}

export interface Cost {
  nodes: number;
  seconds: number;
}

export interface Answer extends Board, Rating, Cost {
  /** A move that achieves the outcome, unless that is unknown or the game is over. */
  move: Move | null;
  /** With `line`. */
  line?: string[];
  /** With `allMoves`: each legal move, with the outcome for the side that makes it. */
  moves?: (Move & Rating)[];
  /** Whether a book was used. */
  book?: true;
  /** With `proof`: its file, packed with gzip if it is over 1 MB. */
  proof?: Uint8Array;
}

export interface Prospect {
  /** Only what is proved. */
  outcome: Outcome;
  plies?: number;
  /** The expected score from 0 to 1. It is an estimate where the outcome is unknown. */
  chance: number | null;
}

export interface Advice extends Board, Prospect, Cost {
  /** The best first. */
  moves: (Move & Prospect & { line: string[] })[];
}

export interface Defences extends Board {
  /** The other side's answer, if it were to move. */
  threat: Answer;
  moves: (Move & { defence: "fails" | "delays" | "stops" | "unknown" })[];
}

export interface Explanation extends Board, Ending {
  tried: Move | null;
  /** The winner's first move. */
  move: Move | null;
  plies: number | null;
  better: { move: Move | null; outcome: Outcome; plies: number | null } | null;
  summary: string;
  win: WinTree | null;
  /** One for each side. */
  draws: DrawTree[];
  /** The limit that has cut it short. */
  stopped: Reason | null;
}

/** Moves that meet the same answer. */
export interface Group<Tree> {
  moves: Move[];
  answer: Move;
  /** Mirror images of these, each with its answer. */
  mirrored: [Move, Move][];
  next: Tree;
}

/** A position with the loser to move. */
export interface WinTree {
  board: string;
  turn: Player;
  fouls?: (Move & { foul: "overline" | "double four" | "double three" })[];
  plies: number | null;
  threats: Move[];
  threat_plies: number | null;
  /** Whether the tree ends before the game does. `line` then goes on. */
  cut: boolean;
  line: string[];
  defences: (Group<WinTree> & { plies: number | null })[];
}

/** Why `attacker` cannot win. */
export interface DrawTree {
  attacker: Player;
  first: Move | null;
  board: string;
  turn: Player;
  why: "blocked" | "pairs" | "claim-even" | "passes" | "tries" | "search";
  pairs: [Move, Move][];
  claimed: Move[];
  tries: (Group<DrawTree> & { backfires: boolean })[];
}

export interface Review {
  moves: ReviewedMove[];
  summary: ReviewSummary;
}

/** A move, and the position before it. */
export interface ReviewedMove extends Board, Ending {
  /** From 1. */
  ply: number;
  /** A move that wins or draws there. */
  move: Move | null;
  played: Move;
  after: Outcome;
  verdict:
    "found" | "missed" | "given-away" | "unconfirmed" | "allowed" | "held" | "lost" | "unknown";
  chance: number | null;
  chance_after: number | null;
  advised_move: Move | null;
}

/** The game, and its last position. */
export interface ReviewSummary extends Board, Ending {
  line: number;
  plies: number;
  winner: Player | null;
  losing_ply: number | null;
  lost_by_ply: number | null;
  /** How many positions a limit has left unknown. */
  unknown: number;
  costly_plies: number[];
}

/** What a proof proves, or its first flaw. */
export type Verdict =
  | (Board & { valid: true; outcome: "win" | "draw" | "loss" | "win-or-draw" | "draw-or-loss" })
  | { valid: false; line: number; error: string };

// Generated from the structs in `crates/forcewin-view/src/page`, whose comments explain the fields.
// After a change to them, run `UPDATE_TYPES=1 cargo test -p forcewin-view --lib page`.

import type { Answer, Cell, Foul, Move, Outcome, Player, Result } from "./types.js";

export type Analysis = { outcome: Outcome, plies: number | null, estimate: number | null, best: Move | null, moves: Array<Rating>, advised: Array<Rating>, nodes: number, done: boolean, stopped: string | null, results: Results, };
export type Answers = { view: View, edit: string, picture: string, analyse: Analysis, solve: Answer, reply: Reply, why: Why, "why-last": Why, trace: Trace, review: Review, defend: Defences, refute: Array<Move>, puzzle: View, settle: Settled, keys: Array<Reached>, read: Reading, games: Contents, check: Checked, };
export type Checked = { verdict: string, view: View | null, results: Results, };
export type Choice = { label: string, field: string, value: string, };
export type Click = { game: string, board: string, row: number, column: number, brush: string, };
export type Contents = { count: number, isDatabase: boolean, unread: number, problem: Problem | null, shelves: Array<Shelf>, };
export type Cost = { method: string, text: string, };
export type Costly = { ply: number, words: string, };
export type Defences = { verdict: string, conclusion: string | null, threat: Array<Move>, counter: Move | null, moves: (Move & { defence: string })[], done: boolean, stopped: string | null, results: Results, };
export type Game = { name: string, columns: number, rows: number, k: number, gravity: boolean, passes: boolean, heading: string, };
export type Panel = { title: string, notes: Array<string>, remark: boolean, position: Position, moves: Array<Move>, threats: Array<Cell>, plan: Cell | null, pairs: Array<[Cell, Cell]>, claimed: Array<Cell>, answers: Array<[Move, Move]>, children: Array<Panel>, };
export type Played = { player: Player, } & Move;
export type Position = { board: string, turn: Player, over: boolean, winner: Player | null, run: Array<Cell>, legal: Array<Move>, fouls: Array<Foul>, ending: string | null, };
export type Problem = { error: string, help?: string | null, line?: number | null, column?: number | null, excerpt?: string | null, choices?: Array<Choice>, };
export type Rating = { outcome: Outcome, plies: number | null, score: number | null, estimate: number | null, line: Array<string>, } & Move;
export type Reached = { "key": string } | { "flaw": string };
export type Reading = { tree: 'sgf' | 'lib' | null, warnings: Array<Problem>, game: Game, start: string, turn: Player, moves: Array<Played>, ply: number, position: Position, keys: Array<string>, next: Array<string>, opening: string | null, untraceable: string | null, cut: Problem | null, };
export type Reply = { move: Move, solved: boolean, outcome: string, plies: number | null, results: Results, };
export type Results = [string, Result][];
export type Review = { places: Array<Standing>, summary: Array<string>, costly: Array<Costly>, open: number, nodes: number, done: boolean, stopped: string | null, results: Results, };
export type Settled = { lines: Array<Array<Move>>, results: Results, };
export type Shelf = { game: string, symmetries: Array<string>, count: number, games: string, };
export type Standing = { favours: Player | 'draw' | 'unknown', chance: number | null, best: Move | null, verdict: string | null, remark: string, };
export type Trace = { key: string, costs: Array<Cost>, root: TraceNode, };
export type TraceNode = { name: string, role: string, window: string, value: string, board: string, run: Array<Cell>, cell: Cell | null, hidden: number, cut: Array<Cell>, cutNames: string, cutReason: string | null, children: Array<TraceNode>, };
export type View = { game: Game, start: string, turn: Player, moves: Array<Played>, ply: number, position: Position, keys: Array<string>, next: Array<string>, opening: string | null, untraceable: string | null, cut: Problem | null, };
export type Why = { outcome: Outcome, panel: Panel, slower: Panel | null, stopped: string | null, results: Results, };

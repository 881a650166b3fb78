// The position on the board, with every move's result as it arrives.

import * as api from "./api.js";
import * as board from "./board.js";
import * as results from "./results.js";
import * as session from "./session.js";
import { estimated, result, turns } from "./words.js";

/** @import { Analysis, Cell, Mark, Rating, Scene, View } from "./types.js" */

/** On a board with more moves than this, only those that stand out get a label. */
const CROWD = 30;

/** In milliseconds. */
const HEAD_START = 25;

const UNKNOWN = /** @type {const} */ ({ outcome: "unknown", plies: null, estimate: null });

/**
 * @param {Cell[]} cells
 * @param {string} text
 * @param {string} meaning
 * @returns {Mark[]}
 */
export function marked(cells, text, meaning, kind = "mark") {
  return cells.map(({ row, column }) => ({ row, column, text, meaning, kind }));
}

/**
 * @param {View} view
 * @returns {Scene}
 */
export function plainScene({ position, moves, ply }) {
  const latest = moves.slice(0, ply).slice(-1);
  const { board, legal: open, run, fouls } = position;
  return { board, open, run, fouls, latest };
}

/**
 * Draws each state of the analysis, and tells `report` of it.
 * @param {View} view
 * @param {AbortSignal} signal
 * @param {(analysis: Analysis) => void} report
 */
export async function showHints(view, signal, report) {
  const moves = view.position.legal.map((move) => ({ ...move, ...UNKNOWN, score: null, line: [] }));
  /** @type {Analysis} */
  let analysis = {
    ...UNKNOWN,
    best: null,
    moves,
    advised: [],
    nodes: 0,
    done: false,
    stopped: null,
    results: [],
  };
  const draw = () => {
    const all = informed(view, analysis);
    board.draw({ ...plainScene(view), marks: badges(all), scores: all.moves.map(score) });
    report(all);
  };
  results.events.addEventListener("learnt", draw, { signal });
  draw();
  try {
    // The search may take every core, so the board gets its turn first.
    await new Promise((go) => setTimeout(go, HEAD_START));
    for await (analysis of api.states("analyse", session.spec(), signal)) draw();
  } finally {
    // After a failure nothing is still being searched.
    analysis = { ...analysis, done: true, stopped: analysis.done ? analysis.stopped : "failure" };
    if (!signal.aborted) draw();
  }
}

/**
 * An analysis with all that has been proved elsewhere.
 * @param {View} view
 * @param {Analysis} analysis
 * @returns {Analysis}
 */
function informed(view, analysis) {
  const { keys, ply, next, position } = view;
  results.relate(keys[ply] ?? "", []);
  const known = (/** @type {string | undefined} */ key) =>
    results.outcomeFor(position.turn, results.resultOf(key));
  const moves = analysis.moves.map((rating, index) => {
    const outcome = known(next[index]);
    const isNews = rating.outcome === "unknown" && outcome !== "unknown";
    return isNews ? { ...rating, outcome, estimate: null } : rating;
  });
  const outcome = known(keys[ply]);
  if (analysis.outcome !== "unknown" && analysis.best) return { ...analysis, moves };
  const isOpen = (/** @type {Rating} */ { name }) =>
    moves.some((it) => it.name === name && it.outcome === "unknown");
  if (outcome === "unknown")
    return { ...analysis, moves, advised: analysis.advised.filter(isOpen) };
  const best = results.bestMove(view) ?? null;
  return { ...analysis, moves, outcome, best, estimate: null, advised: [] };
}

/**
 * Groups the moves by result and distance, from the quickest wins to the quickest losses.
 * @param {Rating[]} moves
 * @returns {Rating[][]}
 */
export function ranked(moves) {
  /** @type {(rating: Rating) => number} */
  const rank = ({ outcome, plies }) => {
    const length = plies ?? 999;
    return { win: length, draw: 1000, unknown: 1001, loss: 2001 - length }[outcome];
  };
  const sorted = moves.toSorted((a, b) => rank(a) - rank(b));
  return [...Map.groupBy(sorted, rank).values()];
}

/**
 * A label for each move. Of more than `CROWD` moves, only the best few get one, and the others a dot.
 * @param {Analysis} analysis
 * @returns {Mark[]}
 */
function badges({ moves, advised, done }) {
  let better = 0;
  return ranked(moves).flatMap((group, place) => {
    better += group.length;
    return group.map((rating) => {
      const mark = badge(rating, done);
      if (rating.estimate !== null && advised.length > 0) return guess(rating, rating.estimate);
      if (moves.length <= CROWD) return mark;
      const standsOut = better <= CROWD && (place === 0 || rating.outcome !== "loss");
      if (!standsOut) return { ...mark, text: "", kind: `dot ${rating.outcome}` };
      return rating.outcome === "unknown" ? { ...mark, kind: "badge open" } : mark;
    });
  });
}

/**
 * @param {Cell & Pick<Rating, "outcome" | "plies">} rating
 * @param {boolean} isFinal
 * @returns {Mark}
 */
export function badge(rating, isFinal) {
  const { row, column, outcome, plies } = rating;
  const letter = { win: "W", draw: "D", loss: "L", unknown: isFinal ? "?" : "…" }[outcome];
  const kind = `badge ${outcome}${letter === "…" ? " thinking" : ""}`;
  const text = `${letter}${plies === null ? "" : turns(plies)}`;
  return { row, column, kind, text, meaning: result(rating, isFinal) };
}

/**
 * The label of an estimate, which has neither the shape nor the colours of a result.
 * @param {Cell} cell
 * @param {number} chance
 * @returns {Mark}
 */
function guess({ row, column }, chance) {
  const text = estimated(chance);
  return { row, column, kind: "guess", text: text.slice(0, -1), meaning: `estimated at ${text}` };
}

/**
 * @param {Rating} rating
 * @returns {Mark}
 */
function score({ row, column, outcome, score }) {
  const text = score === null ? "" : `${score > 0 ? "+" : ""}${score}`.replace("-", "−");
  return { row, column, text, kind: outcome, meaning: "" };
}

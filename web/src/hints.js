// The position on the board, with every move's result as it arrives.

import * as api from "./api.js";
import * as board from "./board.js";
import * as session from "./session.js";
import { result, turns } from "./words.js";

/** @import { Analysis, Mark, Rating, Scene, View } from "./types.js" */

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
  /** @type {Rating[]} */
  const moves = view.position.legal.map((move) => ({
    ...move,
    outcome: "unknown",
    plies: null,
    score: null,
  }));
  /** @type {Analysis} */
  let analysis = {
    outcome: "unknown",
    plies: null,
    best: null,
    moves,
    nodes: 0,
    done: false,
    stopped: null,
  };
  const draw = () => {
    const marks = analysis.moves.map((rating) => badge(rating, analysis.done));
    board.draw({ ...plainScene(view), marks, scores: analysis.moves.map(score) });
    report(analysis);
  };
  draw();
  try {
    for await (analysis of api.analyse(session.spec(), signal)) draw();
  } finally {
    // After a failure nothing is still being searched.
    analysis = { ...analysis, done: true };
    if (!signal.aborted) draw();
  }
}

/**
 * @param {Rating} rating
 * @param {boolean} isFinal
 * @returns {Mark}
 */
export function badge(rating, isFinal) {
  const { row, column, outcome, plies } = rating;
  const letter = { win: "W", draw: "D", loss: "L", unknown: isFinal ? "?" : "…" }[outcome];
  const kind = `badge ${outcome}${letter === "…" ? " thinking" : ""}`;
  return {
    row,
    column,
    kind,
    text: `${letter}${plies === null ? "" : turns(plies)}`,
    meaning: result(rating, isFinal),
  };
}

/**
 * @param {Rating} rating
 * @returns {Mark}
 */
function score({ row, column, outcome, score }) {
  const text = score === null ? "" : `${score > 0 ? "+" : ""}${score}`.replace("-", "−");
  return { row, column, text, kind: outcome, meaning: "" };
}

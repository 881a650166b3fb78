// The places on a walk through an explanation, and what leads from one to the next.

import * as api from "./api.js";
import * as session from "./session.js";
import { moveName } from "./words.js";

/** @import { Cell, Move, Panel, View, Why } from "./types.js" */

/**
 * @typedef {object} Stop
 * @property {Panel} panel
 * @property {string[]} path the moves from the game's position to the panel's
 * @property {Cell[]} latest those of them that are new
 * @property {boolean} [isChoice] whether the winner is still to choose his move
 */

/** @type {(moves: Move[]) => string[]} */
const names = (moves) => moves.map(({ name }) => name);

/**
 * The explanation of the position at the end of `path`. That of a win begins with the winning move.
 * @param {string[]} path
 * @param {Cell[]} latest
 * @param {AbortSignal} signal
 * @returns {Promise<Stop>}
 */
export async function explain(path, latest, signal) {
  return stopAt(path, latest, await api.why(session.spec(path), signal));
}

/**
 * The stop before a winning move, from which any other can be asked about too.
 * @param {View} view
 * @param {Panel} win
 * @returns {Stop}
 */
export function choice({ game, position }, win) {
  const [plan = null] = win.moves;
  const children = [{ ...win, title: `Why does ${plan && moveName(game, plan)} win?` }];
  const panel = {
    ...win,
    position,
    plan,
    children,
    notes: [],
    threats: [],
    answers: [],
    moves: [],
  };
  return { panel, path: [], latest: [], isChoice: true };
}

/**
 * Where one of a panel's children leads. A defence gets an explanation of its own.
 * @param {Stop} stop
 * @param {Panel} child
 * @param {AbortSignal} signal
 * @returns {Promise<Stop>}
 */
export async function afterChoice(stop, child, signal) {
  const path = [...stop.path, ...names(child.moves)];
  const isComplete = child.moves.length < 2 || child.pairs.length + child.claimed.length > 0;
  const title = stop.isChoice ? stop.panel.title : child.title;
  return isComplete
    ? { panel: { ...child, title }, path, latest: child.moves }
    : explain(path, child.moves, signal);
}

/**
 * Where a move on the board leads: past its answer if the panel has one, or else to its own verdict.
 * @param {Stop} stop
 * @param {Move} move
 * @param {AbortSignal} signal
 * @returns {Promise<Stop>}
 */
export async function afterMove({ panel, path }, move, signal) {
  const exchange = panel.answers.find(([tried]) => tried.name === move.name);
  if (!exchange)
    return stopAt(path, [], await api.whyLast(session.spec([...path, move.name]), signal));
  const next = [...path, ...names(exchange)];
  if (panel.pairs.length === 0) return explain(next, exchange, signal);

  // A pairing stays the same from move to move, less the pair that has been used.
  const { position } = await api.view(session.spec(next), signal);
  /** @param {Cell[]} cells */
  const isLeft = (cells) =>
    !cells.some(({ row, column }) => row === move.row && column === move.column);
  const rest = { pairs: panel.pairs.filter(isLeft), answers: panel.answers.filter(isLeft) };
  const title = `${panel.position.turn} plays ${move.name}, and is answered with ${exchange[1].name}.`;
  return {
    panel: { ...panel, ...rest, position, title, notes: panel.notes.slice(-1) },
    path: next,
    latest: exchange,
  };
}

/**
 * @param {string[]} path
 * @param {Cell[]} latest
 * @param {Why} why
 * @returns {Stop}
 */
function stopAt(path, latest, { panel, stopped }) {
  const notes = [
    ...panel.notes,
    ...(stopped ? ["The search was stopped before it had the whole story."] : []),
  ];
  return {
    panel: { ...panel, notes },
    path: [...path, ...names(panel.moves)],
    latest: [...latest, ...panel.moves],
  };
}

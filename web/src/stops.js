// The places on a walk through an explanation, and what leads from one to the next.

import * as api from "./api.js";
import { bestMove, resultOf } from "./results.js";
import * as session from "./session.js";
import { moveName } from "./words.js";

/** @import { Cell, Move, Panel, Turning, View, Why } from "./types.js" */

/**
 * @typedef {object} Stop
 * @property {Panel} panel
 * @property {string[]} path the moves from the game's position to the panel's
 * @property {Move[]} latest those of them that are new
 * @property {boolean} isLost whether the side to move is known to lose
 * @property {boolean} [isUnknown]
 * @property {Turning} [turning] what has led here from the stop before
 * @property {Panel | null} [slower] another win, if the panel's ends the game at once
 * @property {string[]} [questions] if the winner is still to choose his move, a label for each child
 */

/** @type {(moves: Move[]) => string[]} */
const names = (moves) => moves.map(({ name }) => name);

/**
 * The stop at the game's own position. Where the search is too short, what has been proved elsewhere helps.
 * @param {View} view
 * @param {AbortSignal} signal
 * @returns {Promise<Stop>}
 */
export async function first(view, signal) {
  let stop = await explain([], [], signal);
  const [result, best] = [resultOf(view.keys[view.ply]), bestMove(view)];
  if (stop.isUnknown && best && result === view.position.turn) {
    const tried = await judge([], [best], signal);
    if (!tried.isUnknown) stop = tried;
  }
  if (!stop.isUnknown || !result) return stop.path.length > 0 ? choice(view, stop) : stop;
  const verdict = result === "draw" ? "It is a draw" : `${result} wins`;
  const title = `${verdict}, as has been proved. There was not the time to work out why.`;
  return { ...stop, panel: { ...stop.panel, title } };
}

/**
 * @param {Stop} stop
 * @param {Turning} turning
 * @param {AbortSignal} signal
 * @returns {Promise<Stop>} the same stop, if it has no such turning
 */
export async function after(stop, turning, signal) {
  const { children, position } = stop.panel;
  const child = typeof turning === "number" && children[turning];
  const move = position.legal.find(({ name }) => name === turning);
  return child ? afterChoice(stop, child, signal) : move ? afterMove(stop, move, signal) : stop;
}

/**
 * The explanation of the position at the end of `path`. That of a win begins with the winning move.
 * @param {string[]} path
 * @param {Move[]} latest
 * @param {AbortSignal} signal
 * @returns {Promise<Stop>}
 */
async function explain(path, latest, signal) {
  return stopAt(path, latest, await api.ask("why", session.spec(path), signal));
}

/**
 * The stop before a winning move, from which any other can be asked about too. A move that ends the
 * game has little to show, so a slower win comes first.
 * @param {View} view
 * @param {Stop} stop
 * @returns {Stop}
 */
function choice({ game, position }, { panel: win, slower }) {
  const wins = slower ? [slower, win] : [win];
  const named = (/** @type {Panel} */ { moves: [move] }) => move && moveName(game, move);
  const panel = {
    ...win,
    title: slower ? `${win.title} ${slower.title.replace("wins", "also wins")}` : win.title,
    position,
    plan: wins[0]?.moves[0] ?? null,
    children: wins,
    notes: [],
    threats: [],
    answers: [],
    moves: [],
  };
  const questions = wins.map((each) => `Why does ${named(each)} win?`);
  return { panel, path: [], latest: [], questions, isLost: false };
}

/**
 * Where a move and its answer lead. If the move has turned a draw into a loss, the stop says so.
 * @param {Stop} stop
 * @param {Move[]} exchange
 * @param {AbortSignal} signal
 * @returns {Promise<Stop>}
 */
async function afterExchange({ path, isLost }, exchange, signal) {
  const next = await explain([...path, ...names(exchange)], exchange, signal);
  return next.isLost && !isLost ? judge(path, exchange.slice(0, 1), signal) : next;
}

/**
 * The verdict on a move at the end of `path`.
 * @param {string[]} path
 * @param {Move[]} move
 * @param {AbortSignal} signal
 * @returns {Promise<Stop>}
 */
async function judge(path, move, signal) {
  return stopAt(
    path,
    [],
    await api.ask("why-last", session.spec([...path, ...names(move)]), signal),
  );
}

/**
 * Where one of a panel's children leads. A defence gets an explanation of its own.
 * @param {Stop} stop
 * @param {Panel} child
 * @param {AbortSignal} signal
 * @returns {Promise<Stop>}
 */
async function afterChoice(stop, child, signal) {
  const path = [...stop.path, ...names(child.moves)];
  const isComplete = child.moves.length < 2 || child.pairs.length + child.claimed.length > 0;
  if (!isComplete) return afterExchange(stop, child.moves, signal);
  return { panel: child, path, latest: child.moves, isLost: stop.isLost || !!stop.questions };
}

/**
 * Where a move on the board leads: past its answer if the panel has one, or else to its own verdict.
 * @param {Stop} stop
 * @param {Move} move
 * @param {AbortSignal} signal
 * @returns {Promise<Stop>}
 */
async function afterMove(stop, move, signal) {
  const { panel, path } = stop;
  const exchange = panel.answers.find(([tried]) => tried.name === move.name);
  if (!exchange) return judge(path, [move], signal);
  if (panel.pairs.length === 0) return afterExchange(stop, exchange, signal);
  // A pair's other cell only holds, and is not the answer to a move that loses.
  const verdict = await judge(path, [move], signal);
  if (verdict.isLost) return verdict;
  const next = [...path, ...names(exchange)];

  // A pairing stays the same from move to move, less the pair that has been used.
  const { position } = await api.ask("view", session.spec(next), signal);
  /** @param {Cell[]} cells */
  const isLeft = (cells) =>
    !cells.some(({ row, column }) => row === move.row && column === move.column);
  const rest = { pairs: panel.pairs.filter(isLeft), answers: panel.answers.filter(isLeft) };
  const title = `${panel.position.turn} plays ${move.name}, and is answered with ${exchange[1].name}.`;
  return {
    panel: { ...panel, ...rest, position, title, notes: panel.notes.slice(-1) },
    path: next,
    latest: exchange,
    isLost: false,
  };
}

/**
 * @param {string[]} path
 * @param {Move[]} latest
 * @param {Why} why
 * @returns {Stop}
 */
function stopAt(path, latest, { outcome, panel, slower, stopped }) {
  const notes = [
    ...panel.notes,
    ...(stopped ? ["The search was stopped before it had the whole story."] : []),
  ];
  return {
    panel: { ...panel, notes },
    path: [...path, ...names(panel.moves)],
    latest: [...latest, ...panel.moves],
    isLost: outcome === "win" || outcome === "loss",
    isUnknown: outcome === "unknown",
    slower,
  };
}

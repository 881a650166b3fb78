// What has been proved, by whichever tool. A position's key is also that of its mirror images, whatever
// the order of its moves, and starts with the side to move.

/** @import { Move, Outcome, Player, Result, View } from "./types.js" */

/** The keys after all legal moves are remembered for so many positions. */
const MOST_VISITED = 256;

/** @type {Map<string, Result>} */
const results = new Map();
/** @type {Map<string, string[]>} */
const visited = new Map();

/** Fires `learnt` soon after anything new is proved. */
export const events = new EventTarget();
let isAnnounced = false;

/**
 * @param {string | undefined} key
 * @returns {Result | undefined}
 */
export function resultOf(key = "") {
  // The key of a finished game is its result.
  return key.startsWith("=") ? /** @type {Result} */ (key.slice(1)) : results.get(key);
}

/**
 * @param {Player} side
 * @param {Result | undefined} result
 * @returns {Outcome}
 */
export function outcomeFor(side, result) {
  if (result === undefined) return "unknown";
  return result === "draw" ? "draw" : result === side ? "win" : "loss";
}

/**
 * @param {string} key
 * @param {Result} result
 */
export function learn(key, result) {
  if (resultOf(key)) return;
  results.set(key, result);
  if (isAnnounced) return;
  isAnnounced = true;
  setTimeout(() => {
    isAnnounced = false;
    events.dispatchEvent(new Event("learnt"));
  });
}

/**
 * Notes all the moves of the position on show, so that it is settled as soon as they are.
 * @param {View} view
 */
export function visit({ keys, ply, next }) {
  const key = keys[ply] ?? "";
  visited.delete(key);
  visited.set(key, next);
  const [oldest = ""] = visited.keys();
  if (visited.size > MOST_VISITED) visited.delete(oldest);
  relate(key, []);
}

/**
 * Draws the conclusions between a position and those after some of its moves: one winning move wins,
 * a position is no better than its best move, and in a lost one every move loses.
 * @param {string} key
 * @param {string[]} some
 */
export function relate(key, some) {
  const [mover, other] = /** @type {[Player, Player]} */ (key[0] === "x" ? ["x", "o"] : ["o", "x"]);
  const all = visited.get(key);
  const next = [...some, ...(all ?? [])];
  if (next.some((it) => resultOf(it) === mover)) learn(key, mover);
  else if (all?.every(resultOf))
    learn(key, all.some((it) => resultOf(it) === "draw") ? "draw" : other);
  if (resultOf(key) === other) for (const it of next) learn(it, other);
}

/**
 * @param {View} view
 * @returns {Move | undefined} one that is known to keep a win or a draw
 */
export function bestMove({ keys, ply, next, position }) {
  const result = resultOf(keys[ply]);
  if (!result || outcomeFor(position.turn, result) === "loss") return undefined;
  return position.legal.find((_, index) => resultOf(next[index]) === result);
}

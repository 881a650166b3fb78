// The game on the page, and the ways to change it. A change that is refused changes nothing.

import * as api from "./api.js";
import { say } from "./errors.js";
import { kept } from "./kept.js";
import { SAMPLE, toHash } from "./link.js";

/** @import { Spec, View } from "./types.js" */

/** @type {View | undefined} */
let current;
/**
 * The moves in which x is to win from the start, if the game is a puzzle.
 * @type {number | undefined}
 */
let puzzle;
let pending = new AbortController();
/** @type {((view: View) => void)[]} */
const listeners = [];

/** @param {(view: View) => void} callback */
export function onChange(callback) {
  listeners.push(callback);
}

/** @returns {View | undefined} */
export function view() {
  return current;
}

/** @returns {Spec} the game with all its moves */
export function whole() {
  if (!current) return SAMPLE;
  const { game, start, turn, moves, ply } = current;
  return { game: game.name, start, turn, moves: moves.map((move) => move.name), ply, puzzle };
}

/**
 * The game up to the position on show, and then these moves in place of the rest.
 * @param {string[]} more
 * @returns {Spec}
 */
export function spec(more = []) {
  return { ...whole(), moves: [...whole().moves.slice(0, current?.ply), ...more], ply: undefined };
}

/**
 * @param {Spec} spec
 * @returns {string} the same text for the same game, whichever of its positions is on show
 */
export function key({ game, start, turn, moves } = spec()) {
  return [game, start, turn, ...moves].join(" ");
}

/**
 * @param {Spec} wanted
 * @param {boolean} keepsOld whether the browser's Back button should lead to the old game
 */
export function open(wanted, keepsOld = true) {
  return change((signal) => api.ask("view", wanted, signal), keepsOld, wanted.puzzle);
}

/** @param {string} game */
export function start(game) {
  return open({ game, start: "empty", moves: [] });
}

/**
 * Switches to another game. If it differs only in which runs win, the stones stay.
 * @param {string} game
 */
export async function switchTo(game) {
  const board = (/** @type {string} */ name) => name.replace(/,(exact|renju)/g, "");
  if (game === whole().game || board(game) !== board(whole().game)) return start(game);
  const ruled = { ...whole(), game, lenient: true };
  const { cut } = await change((signal) => api.ask("view", ruled, signal), true);
  if (cut) say("note", { error: `under this rule the game ends sooner: ${cut.error}` });
}

/**
 * Plays moves. If they are the next ones in the list anyway, the later moves are kept.
 * @param {string[]} names
 */
export function play(...names) {
  const { moves = [], ply = 0 } = current ?? {};
  if (names.every((name, index) => moves[ply + index]?.name === name))
    return seek(ply + names.length);
  return branch(names);
}

/**
 * Plays moves in place of any that the list has after the position on show.
 * @param {string[]} names
 */
export function branch(names) {
  return open(spec(names), current !== undefined && current.ply < current.moves.length);
}

/** @param {number} ply */
export async function seek(ply) {
  if (current) await open({ ...whole(), ply }, false);
}

/**
 * Shows the game that a request gives, unless a newer change has come meanwhile.
 * @template {View} T
 * @param {(signal: AbortSignal) => Promise<T>} request
 * @param {boolean} keepsOld
 * @param {number} [winIn] if it is a puzzle
 * @returns {Promise<T>}
 */
export async function change(request, keepsOld, winIn) {
  pending.abort();
  pending = new AbortController();
  const next = await request(pending.signal);
  [current, puzzle] = [next, winIn];
  const hash = toHash(whole());
  if (hash !== location.hash) history[keepsOld ? "pushState" : "replaceState"](kept, "", hash);
  for (const listener of listeners) listener(next);
  return next;
}

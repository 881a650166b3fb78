// The game on the page, and the ways to change it. A change that the server refuses changes nothing.

import * as api from "./api.js";
import { clearComplaint, complain } from "./errors.js";
import { SAMPLE, toHash } from "./link.js";

/** @import { Spec, View } from "./types.js" */

/** @type {View | undefined} */
let current;
let pending = new AbortController();
/** @type {(view: View) => void} */
let listener = () => {};

/** @param {(view: View) => void} callback */
export function onChange(callback) {
  listener = callback;
}

/** @returns {View | undefined} */
export function view() {
  return current;
}

/**
 * The game up to the position on show, and then these moves in place of the rest.
 * @param {string[]} more
 * @returns {Spec}
 */
export function spec(more = []) {
  const whole = current ? specOf(current) : SAMPLE;
  return { ...whole, moves: [...whole.moves.slice(0, current?.ply), ...more], ply: null };
}

/**
 * @param {Spec} wanted
 * @param {boolean} keepsOld whether the browser's Back button should lead to the old game
 */
export function open(wanted, keepsOld = true) {
  return change((signal) => api.view(wanted, signal), keepsOld);
}

/** @param {string} game */
export function start(game) {
  return open({ game, start: "empty", turn: null, moves: [], ply: null });
}

/**
 * Plays moves. Those that the list already has next leave the rest of it in place.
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
  if (current) await open({ ...specOf(current), ply }, false);
}

/** @param {Blob} text */
export async function read(text) {
  const { more, warnings } = await change((signal) => api.read(text, spec().game, signal), true);
  const notes = more
    ? [...warnings, { error: "there was more than one position, and this is the first" }]
    : warnings;
  if (notes.length > 0)
    complain({ ...notes[0], error: notes.map((note) => note.error).join("; ") });
}

/**
 * @template {View} T
 * @param {(signal: AbortSignal) => Promise<T>} request
 * @param {boolean} keepsOld
 * @returns {Promise<T>}
 */
async function change(request, keepsOld) {
  pending.abort();
  pending = new AbortController();
  const next = await request(pending.signal);
  current = next;
  const hash = toHash(specOf(next));
  if (hash !== location.hash) history[keepsOld ? "pushState" : "replaceState"](null, "", hash);
  clearComplaint();
  listener(next);
  return next;
}

/**
 * @param {View} view
 * @returns {Spec}
 */
function specOf({ game, start, turn, moves, ply }) {
  return { game: game.name, start, turn, moves: moves.map((move) => move.name), ply };
}

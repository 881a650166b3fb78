// The study on the page, the line of it that is on show, and the ways to change them. A change that is
// refused changes nothing.

import * as api from "./api.js";
import { say } from "./errors.js";
import { kept } from "./kept.js";
import { SAMPLE, toHash } from "./link.js";
import { visit } from "./results.js";
import { addressOf, locate } from "./study/changes.js";
import { stoneOf } from "./study/node.js";
import { identify, startAt, starts } from "./study/positions.js";
import { Study, follow } from "./study/study.js";

/** @import { Node } from "./study/node.js" */
/** @import { Place, Spec, View } from "./types.js" */

/**
 * @typedef {object} Shown
 * @property {View} view
 * @property {Study} study
 * @property {Node[]} line the anchor at the view's start, and then a node for each of its moves
 * @property {Node} node the one on the board
 * @property {number} [puzzle] the moves in which x is to win from the start, if the game is a puzzle
 */

/**
 * What a change leads to. Without a study it starts a new one.
 * @typedef {Pick<Shown, "view"> & Partial<Omit<Shown, "node">>} Wanted
 */

/** @type {Shown | undefined} */
let current;
let pending = new AbortController();
/** @type {((view: View) => void)[]} */
const listeners = [];

/** @param {(view: View) => void} callback */
export function onChange(callback) {
  listeners.push(callback);
}

/** Fires `step` when another position of the study is about to be shown, and `study` when another study is. */
export const events = new EventTarget();

/** @returns {Shown | undefined} */
export function shown() {
  return current;
}

/** @returns {View | undefined} */
export function view() {
  return current?.view;
}

/** @returns {Spec} the game with all its moves */
export function whole() {
  if (!current) return SAMPLE;
  const { view, study, line, puzzle } = current;
  const { game, start, turn, moves, ply } = view;
  const place = { study: study.info.id, anchor: addressOf(line[0] ?? study.root) };
  return { game: game.name, start, turn, moves: moves.map(({ name }) => name), ply, puzzle, place };
}

/**
 * The game up to the position on show, and then these moves in place of the rest.
 * @param {string[]} more
 * @returns {Spec}
 */
export function spec(more = []) {
  return { ...whole(), moves: [...whole().moves.slice(0, view()?.ply), ...more], ply: undefined };
}

/**
 * @param {Spec} spec
 * @returns {string} the same text for the same game, whichever of its positions is on show
 */
export function key({ game, start, turn, moves } = spec()) {
  return [game, start, turn, ...moves].join(" ");
}

/**
 * Shows a game, in the study that it names or else in a new one.
 * @param {Spec} wanted
 * @param {boolean} keepsOld whether the browser's Back button should lead to the old game
 */
export function open(wanted, keepsOld = true) {
  return change(async (signal) => {
    const view = await api.ask("view", wanted, signal);
    const found = wanted.place && (await find(wanted.place, view, signal));
    return { view, puzzle: wanted.puzzle, ...found };
  }, keepsOld);
}

/**
 * @param {Place} place
 * @param {View} view
 * @param {AbortSignal} signal
 * @returns {Promise<{ study: Study, line: Node[] } | undefined>} nothing, if the study is gone
 */
async function find(place, view, signal) {
  const isOpen = current?.study.info.id === place.study;
  const study = isOpen ? current?.study : await Study.load(place.study);
  if (!study) return undefined;
  const fits = async (/** @type {Node} */ node) => {
    const start = await startAt(study.info.game, node, signal);
    return start.game === view.game.name && start.start === view.start && start.turn === view.turn;
  };
  const anchor = locate(study.root, place.anchor);
  if (!anchor.isAnchor || !(await fits(anchor))) return undefined;
  return { study, line: current?.line[0] === anchor ? current.line : [anchor] };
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
  if (game === whole().game) return;
  if (board(game) !== board(whole().game)) return start(game);
  const hasMore = current?.line.some((it) => it.branches.length > 1 || it.value("C"));
  const ruled = { ...whole(), game, lenient: true };
  await change(async (signal) => ({ view: await api.ask("view", ruled, signal) }), true);
  const cut = view()?.cut;
  const error = "the variations and comments stay in the study under the old rule, one Back away";
  const notes = [
    cut && { error: `under this rule the game ends sooner: ${cut.error}` },
    hasMore && { error },
  ];
  say("note", ...notes.flatMap((note) => note || []));
}

/**
 * Plays moves as one who studies does. A move that the tree has leads into its variation, and a puzzle
 * becomes a plain game.
 * @param {string[]} names
 */
export function play(...names) {
  if (!current) return undefined;
  const { view, node, puzzle } = current;
  const move = view.position.legal.find(({ name }) => names.length === 1 && name === names[0]);
  const [known] = move ? follow(node, [stoneOf(view.position.turn, move)], current.line) : [];
  if (known && !puzzle) return goTo(known);
  return open({ ...spec(names), puzzle: undefined }, view.ply < view.moves.length || !!puzzle);
}

/**
 * Plays moves, with which the line on show then ends.
 * @param {string[]} names
 */
export function branch(names) {
  return open(spec(names), (view()?.ply ?? 0) < whole().moves.length);
}

/** @param {number} ply */
export async function seek(ply) {
  events.dispatchEvent(new Event("step"));
  if (current) await open({ ...whole(), ply }, false);
}

/**
 * Shows a node, and the main line after it. If a move on its way cannot be played, it stops before that.
 * @param {Node} node
 * @param {Study | undefined} study
 */
export async function goTo(node, study = current?.study, keepsOld = study !== current?.study) {
  if (!study) return;
  const onShow = current?.line.indexOf(node) ?? -1;
  if (onShow >= 0 && study.has(current?.line.at(-1) ?? node)) return seek(onShow);
  const { game } = study.info;
  const { line, anchor } = node;
  const ply = line.length - 1;
  for (let [next] = node.branches; next?.stone; [next] = next.branches) line.push(next);
  await change(async (signal) => {
    const start = await startAt(game, anchor, signal);
    events.dispatchEvent(new Event("step"));
    await identify(start, line, signal);
    const moves = line.filter(({ stone, flaw }) => stone && !flaw).map((it) => it.name(game));
    const asked = { ...start, moves, ply: Math.min(ply, moves.length) };
    return { view: await api.ask("view", asked, signal), study, line };
  }, keepsOld);
  const number = line.findIndex(({ flaw }) => flaw);
  const bad = node.flaw && line[number];
  if (bad)
    say("note", { error: `move ${number}, ${bad.name(game)}, cannot be played: ${bad.flaw}` });
}

/**
 * Shows a game of the open study again, but none of its moves that have been deleted since.
 * @param {Spec} wanted
 */
export async function revisit(wanted) {
  const { study } = current ?? {};
  if (!study || wanted.place?.study !== study.info.id) return open(wanted, false);
  await change(async (signal) => {
    const view = await api.ask("view", wanted, signal);
    const found = wanted.place && (await find(wanted.place, view, signal));
    const { length } = found?.line[0]
      ? follow(found.line[0], stonesOf(view), found.line)
      : view.moves;
    const cut = {
      ...wanted,
      moves: wanted.moves.slice(0, length),
      ply: Math.min(view.ply, length),
    };
    const left = length < view.moves.length ? await api.ask("view", cut, signal) : view;
    return { view: left, puzzle: wanted.puzzle, ...found };
  }, false);
}

/** Finds the line on show again after the study has changed under it, or as much of it as is left. */
export async function resume() {
  if (!current || current.study.has(current.line.at(-1) ?? current.node)) return;
  const { study, node } = current;
  const isAnchorLeft =
    addressOf(locate(study.root, addressOf(node.anchor))) === addressOf(node.anchor);
  await (isAnchorLeft ? revisit(whole()) : goTo(study.root));
}

/** @type {(view: View) => string[]} */
const stonesOf = ({ moves }) => moves.map((move) => stoneOf(move.player, move));

/**
 * Shows what a request gives, unless a newer change has come meanwhile. Its moves join the study.
 * @param {(signal: AbortSignal) => Promise<Wanted>} request
 * @param {boolean} keepsOld
 */
export async function change(request, keepsOld) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  const { view, study = Study.at(view), puzzle, ...wanted } = await request(signal);
  signal.throwIfAborted();

  const [isNew, anchor] = [study !== current?.study, wanted.line?.[0] ?? study.root];
  const stones = stonesOf(view);
  const line = [anchor, ...follow(anchor, stones, wanted.line)];
  // The moves of a link are not yet the user's own work.
  study.info.isKept ||= !isNew && line.length <= stones.length;
  line.push(...study.add(line.at(-1) ?? anchor, stones.slice(line.length - 1)));
  starts.set(anchor, { game: view.game.name, start: view.start, turn: view.turn });
  study.pinTurn(anchor, view.turn);
  line.forEach((node, ply) => (node.key = view.keys[ply]));
  current = { view, study, line, node: line[view.ply] ?? anchor, puzzle };
  visit(view);

  const [hash, isElsewhere] = [toHash(whole()), isNew && kept.place?.study !== study.info.id];
  kept.place = whole().place;
  const isStep = keepsOld && (isElsewhere || hash !== location.hash);
  history[isStep ? "pushState" : "replaceState"](kept, "", hash);
  if (isNew) events.dispatchEvent(new Event("study"));
  for (const listener of listeners) listener(view);
  if (isNew && study.isStored) study.catchUp().catch(() => {});
}

// Why: a walk through the explanation, which leaves the game itself unchanged.

import * as board from "../board.js";
import { byId, enable, make } from "../dom.js";
import { act, attempt, button, on, onMove } from "../errors.js";
import { marked, plainScene } from "../hints.js";
import { keep, kept } from "../kept.js";
import * as session from "../session.js";
import { showSteps } from "../steps.js";
import { after, first } from "../stops.js";
import { ending, moveName } from "../words.js";

/** @import { Stop } from "../stops.js" */
/** @import { Mode, Turning } from "../types.js" */

/**
 * The stops so far, and those that have been undone, the latest last.
 * @type {[Stop[], Stop[]]}
 */
let [walk, undone] = [[], []];
let lifetime = AbortSignal.abort();
let pending = new AbortController();

/** @type {Mode} */
export const why = {
  async show(view, signal) {
    [walk, undone, lifetime] = [[], [], signal];
    board.draw({ ...plainScene(view), open: [] });
    for (const id of ["why-path", "why-notes", "why-children", "why-key"])
      byId(id).replaceChildren();
    enable("why-back", false);
    enable("why-keep", false);
    const earlier = kept.why?.game === session.key() ? kept.why.turnings : [];
    await advance((signal) => first(view, signal));
    for (const turning of earlier) await turn(turning);
  },

  pick(cell) {
    const position = walk.at(-1)?.panel.position;
    const move = position && board.meant(position.legal, cell);
    // Unlike a move in the game, this does not hold up the next click.
    if (move) go(move.name);
    else if (position) board.explainFoul(position, cell);
  },

  arrow(direction) {
    if (direction < 0) back();
    else byId("why-children").querySelector("button")?.click();
  },

  steps: { has: (direction) => (direction < 0 ? walk.length > 1 : undone.length > 0), take: step },
  path: () => walk.at(-1)?.path ?? [],
};

/** @param {number} direction */
function step(direction) {
  pending.abort();
  const [from, to] = direction < 0 ? [walk, undone] : [undone, walk];
  to.push(...from.splice(-1));
  draw();
}

function back() {
  if (walk.length > 1) step(-1);
}

on("why-back", "click", back);
onMove(byId("why-keep"), () => act(() => session.play(...(walk.at(-1)?.path ?? []))));

/** @param {(signal: AbortSignal) => Promise<Stop>} find */
async function advance(find) {
  pending.abort();
  pending = new AbortController();
  const signal = AbortSignal.any([lifetime, pending.signal]);
  board.busy("Working out why…", null);
  try {
    walk.push(await find(signal));
    undone = [];
  } finally {
    if (!signal.aborted) draw();
  }
}

/** @param {Turning} turning */
async function turn(turning) {
  const stop = walk.at(-1);
  if (stop) await advance(async (signal) => ({ ...(await after(stop, turning, signal)), turning }));
}

/**
 * Takes the user's turning, which can be tried again if it fails.
 * @param {Turning} turning
 * @returns {Promise<void>}
 */
function go(turning) {
  return attempt(
    () => turn(turning),
    () => go(turning),
  );
}

/** @param {number} index */
async function follow(index) {
  await go(index);
  (byId("why-children").querySelector("button") ?? byId("why-back")).focus({ preventScroll: true });
}

/**
 * @param {Stop} stop
 * @returns {string} how the game has ended, with the answer that the user has not played himself
 */
function end({ latest, panel }) {
  const game = session.view()?.game;
  const [defence, answer] = latest.map((move) => game && moveName(game, move));
  return (answer ? `After ${defence} comes ${answer}. ` : "") + ending(panel.position);
}

function draw() {
  const stop = walk.at(-1);
  if (!stop) return board.headline("There is no explanation.", null);
  keep({ why: { game: session.key(), turnings: walk.flatMap(({ turning }) => turning ?? []) } });
  const { panel, path, latest } = stop;
  const { position, threats, plan, claimed, pairs } = panel;
  const planIs = stop.questions ? "is a winning move" : "is the move that is threatened";
  const marks = [
    ...marked(threats, "★", "would complete a line"),
    ...marked(plan ? [plan] : [], "!", planIs),
    ...marked(claimed, "+", "goes to the defender"),
  ];
  board.draw({ ...position, open: position.legal, latest, pairs, marks });
  board.headline(position.over ? end(stop) : panel.title, position.winner);

  const notes = [...panel.notes];
  if (!position.over)
    notes.push(`Try any move for ${position.turn} on the board, and see the answer.`);
  else if (panel.moves.length > 0) notes.push(panel.title);
  byId("why-notes").replaceChildren(...notes.map((note) => make("p", {}, note)));
  const options = panel.children.map((child, index) =>
    button(() => follow(index), stop.questions?.[index] ?? child.title),
  );
  byId("why-children").replaceChildren(...options);
  const key = new Set(marks.map(({ text, meaning }) => `${text} ${meaning}.`));
  byId("why-key").textContent = [
    ...key,
    ...(pairs.length > 0 ? ["Linked cells are a pair."] : []),
  ].join(" ");
  const players = session.view()?.position.turn === "o" ? "ox" : "xo";
  const line = path.map((name, index) => `${players[index % 2]}\u00a0${name}`).join(", ");
  byId("why-path").textContent = line && `After ${line}`;
  enable("why-back", walk.length > 1);
  enable("why-keep", path.length > 0);
  showSteps();
}

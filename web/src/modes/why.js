// Why: a walk through the explanation, on which the game itself stays as it is.

import * as board from "../board.js";
import { byId, enable, make } from "../dom.js";
import { attempt, on } from "../errors.js";
import { plainScene } from "../hints.js";
import * as session from "../session.js";
import { afterChoice, afterMove, choice, explain } from "../stops.js";
import { ending } from "../words.js";

/** @import { Stop } from "../stops.js" */
/** @import { Cell, Mark, Mode, Panel } from "../types.js" */

/** @type {Stop[]} */
let walk = [];
let lifetime = AbortSignal.abort();
let pending = new AbortController();

/** @type {Mode} */
export const why = {
  async show(view, signal) {
    [walk, lifetime] = [[], signal];
    board.draw({ ...plainScene(view), open: [] });
    for (const id of ["why-path", "why-notes", "why-children", "why-key"])
      byId(id).replaceChildren();
    enable("why-back", false);
    enable("why-keep", false);
    await advance(async (signal) => {
      const stop = await explain([], [], signal);
      return stop.path.length > 0 ? choice(view, stop.panel) : stop;
    });
  },

  pick(cell) {
    const stop = walk.at(-1);
    const move = stop && board.meant(stop.panel.position.legal, cell);
    // Unlike a move in the game, this does not hold up the next click.
    if (move) attempt(() => advance((signal) => afterMove(stop, move, signal)));
  },

  arrow(direction) {
    if (direction < 0) back();
    else byId("why-children").querySelector("button")?.click();
  },
};

function back() {
  if (walk.length < 2) return;
  pending.abort();
  walk.pop();
  draw();
}

on("why-back", "click", back);
on("why-keep", "click", () => session.play(...(walk.at(-1)?.path ?? [])));

/** @param {(signal: AbortSignal) => Promise<Stop>} find */
async function advance(find) {
  pending.abort();
  pending = new AbortController();
  const signal = AbortSignal.any([lifetime, pending.signal]);
  board.headline("Working out why…", null);
  try {
    walk.push(await find(signal));
  } finally {
    if (!signal.aborted) draw();
  }
}

/**
 * @param {Stop} stop
 * @param {Panel} child
 */
async function follow(stop, child) {
  await advance((signal) => afterChoice(stop, child, signal));
  (byId("why-children").querySelector("button") ?? byId("why-back")).focus({ preventScroll: true });
}

function draw() {
  const stop = walk.at(-1);
  if (!stop) return board.headline("There is no explanation.", null);
  const { panel, path, latest } = stop;
  const { position, threats, plan, claimed, pairs } = panel;
  const marks = [
    ...marked(threats, "★", "would complete a line"),
    ...marked(
      plan ? [plan] : [],
      "!",
      stop.isChoice ? "is the winning move" : "is the move that is threatened",
    ),
    ...marked(claimed, "+", "goes to the defender"),
  ];
  board.draw({
    board: position.board,
    open: position.legal,
    fouls: position.fouls,
    run: position.run,
    latest,
    pairs,
    marks,
  });
  board.headline(position.over ? ending(position) : panel.title, position.winner);

  const notes = [...panel.notes];
  if (!position.over)
    notes.push(`Try any move for ${position.turn} on the board, and see the answer.`);
  else if (panel.moves.length > 0) notes.push(panel.title);
  byId("why-notes").replaceChildren(...notes.map((note) => make("p", {}, note)));
  byId("why-children").replaceChildren(...panel.children.map((child) => option(stop, child)));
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
}

/**
 * @param {Stop} stop
 * @param {Panel} child
 * @returns {HTMLElement}
 */
function option(stop, child) {
  const button = make("button", {}, child.title);
  button.addEventListener("click", () => attempt(() => follow(stop, child)));
  return button;
}

/**
 * @param {Cell[]} cells
 * @param {string} text
 * @param {string} meaning
 * @returns {Mark[]}
 */
function marked(cells, text, meaning) {
  return cells.map(({ row, column }) => ({ row, column, text, meaning, kind: "mark" }));
}

// Why: a walk through the explanation, on which the game itself stays as it is.

import * as api from "../api.js";
import * as board from "../board.js";
import { byId, enable, make } from "../dom.js";
import { attempt, on } from "../errors.js";
import { plainScene } from "../hints.js";
import * as session from "../session.js";
import { ending } from "../words.js";

/** @import { Cell, Mark, Mode, Panel } from "../types.js" */

/**
 * A place on the walk: a panel, and the moves from the game's position to the panel's.
 * @typedef {{ panel: Panel, path: string[], latest: Cell[] }} Stop
 */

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
    await explain([], []);
  },

  async pick(cell) {
    const stop = walk.at(-1);
    const move = stop && board.meant(stop.panel.position.legal, cell);
    if (!move) return;
    const exchange = stop.panel.answers.find(([tried]) => tried.name === move.name) ?? [move];
    await explain([...stop.path, ...exchange.map(({ name }) => name)], exchange);
  },
};

on("why-back", "click", () => {
  pending.abort();
  walk.pop();
  draw();
});

on("why-keep", "click", () => session.play(...(walk.at(-1)?.path ?? [])));

/**
 * Goes on to the explanation of the position at the end of `path`.
 * @param {string[]} path
 * @param {Cell[]} latest the moves at its end that are new
 */
async function explain(path, latest) {
  pending.abort();
  pending = new AbortController();
  const signal = AbortSignal.any([lifetime, pending.signal]);
  board.headline("Working out why…", null);
  try {
    const { panel, stopped } = await api.why(session.spec(path), signal);
    const notes = stopped
      ? [...panel.notes, "The search was stopped before it had the whole story."]
      : panel.notes;
    walk.push({
      panel: { ...panel, notes },
      path: [...path, ...panel.moves.map(({ name }) => name)],
      latest: [...latest, ...panel.moves],
    });
  } finally {
    if (!signal.aborted) draw();
  }
}

/**
 * A defence leads to an explanation of its own. A part of a draw's is complete as it is.
 * @param {Stop} stop
 * @param {Panel} child
 */
async function follow(stop, child) {
  const path = [...stop.path, ...child.moves.map(({ name }) => name)];
  const isComplete = child.moves.length < 2 || child.pairs.length + child.claimed.length > 0;
  if (isComplete) {
    pending.abort();
    walk.push({ panel: child, path, latest: child.moves });
    draw();
  } else {
    await explain(path, child.moves);
  }
  (byId("why-children").querySelector("button") ?? byId("why-back")).focus({ preventScroll: true });
}

function draw() {
  const stop = walk.at(-1);
  if (!stop) return board.headline("There is no explanation.", null);
  const { panel, path, latest } = stop;
  const { position, threats, plan, claimed, pairs } = panel;
  const marks = [
    ...marked(threats, "★", "would complete a line"),
    ...marked(plan ? [plan] : [], "!", "is the move that is threatened"),
    ...marked(claimed, "+", "goes to the defender"),
  ];
  board.draw({
    board: position.board,
    open: position.legal,
    run: position.run,
    latest,
    pairs,
    marks,
  });
  board.headline(position.over ? ending(position) : panel.title, position.winner);

  const invitation = position.over
    ? []
    : [`Try any move for ${position.turn} on the board, and see the answer.`];
  byId("why-notes").replaceChildren(
    ...[...panel.notes, ...invitation].map((note) => make("p", {}, note)),
  );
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

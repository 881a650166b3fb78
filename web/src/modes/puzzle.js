// Puzzle: x is to win in so many moves, against the solver's defence.

import * as api from "../api.js";
import * as board from "../board.js";
import { byId, chosen } from "../dom.js";
import { on } from "../errors.js";
import { marked, plainScene } from "../hints.js";
import { Refusal } from "../refusal.js";
import * as session from "../session.js";
import { refresh, run } from "../tabs.js";
import { counted, ending, moveName } from "../words.js";

/** @import { Mode, Move, View } from "../types.js" */

/**
 * The moves that win in time, once that is known.
 * @type {Promise<Move[]>}
 */
let solutions = Promise.resolve([]);
let lifetime = AbortSignal.abort();

/** @type {Mode} */
export const puzzle = {
  async show(view, signal) {
    const { position } = view;
    const left = movesLeft(view);
    const isSet = session.whole().puzzle !== undefined;
    const isOpen = left > 0 && position.turn === view.turn && !position.over;
    [solutions, lifetime] = [Promise.resolve([]), signal];
    board.draw({ ...plainScene(view), open: isOpen ? position.legal : [] });
    byId("puzzle-answer").hidden = !isOpen;
    byId("puzzle-again").hidden = !isSet || view.ply === 0;
    tell(isSet ? "" : "Choose a length, and get a puzzle of the game on show.");
    if (!isSet) return board.headline("Find the forced win in a puzzle.", null);
    if (position.winner === view.turn && left >= 0)
      return board.headline(`Solved! ${ending(position)}`, position.winner);
    if (!isOpen) return stray();

    board.headline(`${position.turn} to move and win in ${counted(left, "move")}.`, position.turn);
    solutions = solve(left, signal);
    if ((await solutions).length === 0) stray();
  },

  pick(cell) {
    const position = session.view()?.position;
    const move = board.meant(position?.legal ?? [], cell);
    // The defence must not hold up an undo.
    if (move && !byId("puzzle-answer").hidden) run(() => tryOut(move, lifetime));
    else if (position) board.explainFoul(position, cell);
  },

  skips: (player) => player !== session.view()?.turn,
};

on("puzzle-new", "click", () =>
  run(async () => {
    const [winIn, seed] = [Number(chosen("puzzle-length")), Math.floor(Math.random() * 2 ** 32)];
    const asked = { ...session.spec(), within: 2 * winIn - 1, seed };
    const tab = lifetime;
    board.busy("Looking for a puzzle…", null);
    const find = async (/** @type {AbortSignal} */ signal) => ({
      view: await api.ask("puzzle", asked, AbortSignal.any([signal, tab])),
      puzzle: winIn,
    });
    await session.change(find, true).finally(() => tab.aborted || refresh());
  }),
);
on("puzzle-again", "click", () => session.open({ ...session.spec(), moves: [] }, false));
on("puzzle-answer", "click", async () => {
  const [view, moves] = [session.view(), await solutions];
  if (!view) return;
  board.draw({ ...plainScene(view), marks: marked(moves, "!", "wins in time", "mark best") });
  tell(`The answer is ${moves.map((move) => moveName(view.game, move)).join(" or ")}.`);
});

/**
 * @param {View} view
 * @returns {number} the moves that the user still has
 */
function movesLeft({ ply }) {
  return (session.whole().puzzle ?? 0) - Math.ceil(ply / 2);
}

/**
 * @param {number} moves
 * @param {AbortSignal} signal
 * @returns {Promise<Move[]>}
 */
async function solve(moves, signal) {
  const answer = await api.ask(
    "solve",
    { ...session.spec(), within: 2 * moves - 1, all: true },
    signal,
  );
  const rated = answer.moves ?? [];
  // A move that a limit has left open may well be right.
  if (rated.some(({ reason }) => reason && reason !== "no-such-win"))
    throw new Refusal({ error: "the solver could not settle every move of this puzzle" });
  return rated.filter(({ outcome }) => outcome === "win");
}

/**
 * @param {Move} move
 * @param {AbortSignal} signal
 */
async function tryOut(move, signal) {
  const [view, right] = [session.view(), await solutions];
  if (!view || signal.aborted || byId("puzzle-answer").hidden) return;
  if (!right.some(({ name }) => name === move.name)) {
    const marks = marked([move], "✕", "does not win in time", "mark played");
    board.draw({ ...plainScene(view), marks });
    const time = counted(movesLeft(view), "move");
    return board.headline(`No: ${moveName(view.game, move)} does not win in ${time}.`, view.turn);
  }
  byId("puzzle-answer").hidden = true;
  const after = await api.ask("view", session.spec([move.name]), signal);
  if (after.position.over) return session.branch([move.name]);
  board.draw({ ...plainScene(after), open: [] });
  board.busy("Right. The solver defends…", after.position.turn);
  const defence = await api.ask("reply", session.spec([move.name]), signal);
  await session.branch([move.name, defence.move.name]);
}

function stray() {
  byId("puzzle-answer").hidden = true;
  board.headline("This position is off the puzzle's way.", null);
}

/** @param {string} text */
function tell(text) {
  byId("puzzle-says").textContent = text;
}

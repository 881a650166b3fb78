// Play: a game against the solver.

import * as api from "../api.js";
import * as board from "../board.js";
import { byId, choose, chosen } from "../dom.js";
import { on } from "../errors.js";
import { plainScene, showHints } from "../hints.js";
import * as session from "../session.js";
import { ending, moveName, verdict } from "../words.js";

/** @import { Mode, View } from "../types.js" */

/** What the solver said of its last move, and the game that this led to. */
let remark = { moves: "", text: "" };
let lifetime = AbortSignal.abort();

/** @type {Mode} */
export const play = {
  async show(view, signal) {
    const { game, position, ply, moves } = view;
    lifetime = signal;
    // Whoever first turns to Play takes the side to move.
    if (!chosen("side")) choose("side", position.turn);
    const isMine = position.turn === chosen("side");
    // Looking back over the game must not make the solver replace the rest of it.
    const isPaused = !isMine && !position.over && ply < moves.length;
    byId("resume").hidden = !isPaused;
    byId("solver-says").textContent =
      remark.moves === JSON.stringify(session.spec()) ? remark.text : "";
    board.draw({ ...plainScene(view), open: isMine ? position.legal : [] });

    if (position.over) {
      const who = position.winner === chosen("side") ? " You win!" : " The solver wins.";
      board.headline(ending(position) + (position.winner ? who : ""), position.winner);
    } else if (isPaused) {
      board.headline("It is the solver's turn.", position.turn);
    } else if (!isMine) {
      await reply(view);
    } else if (byId("hints", HTMLInputElement).checked) {
      await showHints(view, signal, (analysis) =>
        board.headline(verdict(game, position, analysis), position.turn),
      );
    } else {
      board.headline("Your move.", position.turn);
    }
  },

  async pick(cell) {
    const position = session.view()?.position;
    const move = position?.turn === chosen("side") && board.meant(position.legal, cell);
    if (move) await session.branch([move.name]);
  },

  async pass() {
    if (session.view()?.position.turn === chosen("side")) await session.branch(["pass"]);
  },

  skips: (player) => player !== chosen("side"),
};

on("resume", "click", () => {
  const view = session.view();
  return view && reply(view);
});

/** @param {View} view */
async function reply({ game, position }) {
  const signal = lifetime;
  byId("resume").hidden = true;
  board.headline("The solver is thinking…", position.turn);
  const { move, solved } = await api.reply(session.spec(), signal).catch((error) => {
    if (!signal.aborted) byId("resume").hidden = false;
    throw error;
  });
  const standing = solved
    ? "It has solved that position."
    : "It has not solved that position, so this is only its best try.";
  const next = session.spec([move.name]);
  remark = {
    moves: JSON.stringify(next),
    text: `The solver played ${moveName(game, move)}. ${standing}`,
  };
  await session.branch([move.name]);
}

// Play: a game against the solver.

import * as api from "../api.js";
import * as board from "../board.js";
import { byId, choose, chosen } from "../dom.js";
import { act, on, onMove } from "../errors.js";
import { plainScene, showHints } from "../hints.js";
import { keep, kept } from "../kept.js";
import { bestMove } from "../results.js";
import * as session from "../session.js";
import { refresh, run } from "../tabs.js";
import { ending, moveName, verdict } from "../words.js";

/** @import { Mode, View } from "../types.js" */

const hints = byId("hints", HTMLInputElement);
const [level, seed] = [byId("level", HTMLSelectElement), byId("seed", HTMLInputElement)];

/** The game that the latest move led to, who made that move, and what the solver said of it. */
let latest = { game: "", isSolvers: false, remark: "" };
/** The game with which the tab was entered. Turning to it, or going Back, must not make the solver move. */
let entered = "";
let lifetime = AbortSignal.abort();

/** @type {Mode} */
export const play = {
  enter({ position }) {
    entered = session.key();
    // The user keeps his side in the game that he was playing, and else takes the side to move.
    choose("side", kept.play?.game === entered ? kept.play.side : position.turn);
    hints.checked = kept.play?.hints ?? false;
    level.value = kept.play?.level ?? level.value;
    seed.value = kept.play?.seed ?? (seed.value || String(Math.floor(Math.random() * 1000)));
  },

  async show(view, signal) {
    const { game, position, ply, moves } = view;
    const [key, isMine] = [session.key(), position.turn === chosen("side")];
    lifetime = signal;
    if (key !== entered) entered = "";
    const opponent = { level: level.value, seed: seed.value };
    keep({ play: { game: key, side: chosen("side"), hints: hints.checked, ...opponent } });
    // Looking back over the game must not make the solver start a variation.
    const isPaused = !isMine && !position.over && (ply < moves.length || key === entered);
    byId("resume").hidden = !isPaused;
    byId("solver-says").textContent = latest.game === key ? latest.remark : "";
    board.draw({ ...plainScene(view), open: isMine ? position.legal : [] });

    if (position.over) {
      const who = latest.isSolvers ? " The solver wins." : " You win!";
      const isEarned = position.winner && latest.game === key;
      board.headline(ending(position) + (isEarned ? who : ""), position.winner);
    } else if (isPaused) {
      board.headline("It is the solver's turn.", position.turn);
    } else if (!isMine) {
      await reply(view);
    } else if (hints.checked) {
      await showHints(view, signal, (analysis) =>
        board.headline(verdict(game, position, analysis), position.turn),
      );
    } else {
      board.headline("Your move.", position.turn);
    }
  },

  async play(name) {
    if (session.view()?.position.turn !== chosen("side")) return;
    latest = { game: session.key(session.spec([name])), isSolvers: false, remark: "" };
    await session.branch([name]);
  },

  skips: (player) => player !== chosen("side"),
};

for (const id of ["hints", "level", "seed"]) on(id, "change", refresh);
on("side", "change", () => {
  entered = "";
  refresh();
});
onMove(byId("resume"), () => {
  const view = session.view();
  if (view) act(() => run(() => reply(view)));
});

/** @param {View} view */
async function reply(view) {
  const [{ game, position }, signal] = [view, lifetime];
  byId("resume").hidden = true;
  board.busy("The solver is thinking…", position.turn);
  const asked = { ...session.spec(), level: Number(level.value), seed: Number(seed.value) >>> 0 };
  const found = await api.ask("reply", asked, signal).catch((error) => {
    if (!signal.aborted) byId("resume").hidden = false;
    throw error;
  });
  // At full strength it also plays what has been proved elsewhere on the page.
  const known = asked.level === level.length && !found.solved && bestMove(view);
  const { move, solved } = known ? { move: known, solved: true } : found;
  const standing = solved
    ? "It has solved that position."
    : "It has not solved that position, so this is only its best try.";
  const why = asked.level < level.length ? `It plays at level ${asked.level}.` : standing;
  const remark = `The solver played ${moveName(game, move)}. ${why}`;
  latest = { game: session.key(session.spec([move.name])), isSolvers: true, remark };
  await session.branch([move.name]);
}

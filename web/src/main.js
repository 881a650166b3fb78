// Joins the parts: the session holds the game, and one mode at a time has the board.

import * as board from "./board.js";
import { byId, choose, chosen } from "./dom.js";
import { attempt, clearComplaint, enqueue, on } from "./errors.js";
import { showGame } from "./header.js";
import { SAMPLE, fromHash } from "./link.js";
import { play } from "./modes/play.js";
import { acceptInput, setup } from "./modes/setup.js";
import { solve } from "./modes/solve.js";
import { trace } from "./modes/trace.js";
import { why } from "./modes/why.js";
import { acceptSteps, showRecord } from "./record.js";
import * as session from "./session.js";

/** @import { Mode } from "./types.js" */

/** @type {Record<string, Mode>} */
const MODES = { solve, why, trace, play, setup };
const mode = () => MODES[chosen("modes")] ?? solve;

let lifetime = new AbortController();

/** Hands the position to the mode, which cancels whatever was being searched. */
function refresh() {
  const view = session.view();
  lifetime.abort();
  lifetime = new AbortController();
  for (const [id, other] of Object.entries(MODES)) byId(id).hidden = other !== mode();
  byId("pass").hidden = !(view?.game.renju && !view.position.over && mode().pass);
  if (view) attempt(() => mode().show(view, lifetime.signal));
}

async function openLink() {
  try {
    await session.open(fromHash(location.hash), false);
  } catch (error) {
    // A bad link gets its error, over a board that works.
    if (!session.view()) await session.open(SAMPLE);
    throw error;
  }
}

session.onChange((view) => {
  board.build(view.game);
  showGame(view.game);
  showRecord(view);
  refresh();
});
board.onPick((cell) => enqueue(() => mode().pick?.(cell)));
on("pass", "click", () => enqueue(() => mode().pass?.()));
acceptSteps(mode);
acceptInput(() => {
  choose("modes", "solve");
  refresh();
});
on("modes", "change", () => {
  clearComplaint();
  refresh();
});
on("side", "change", refresh);
on("hints", "change", refresh);
window.addEventListener("hashchange", () => attempt(openLink));
attempt(openLink);

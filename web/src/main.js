// Joins the parts: the session holds the game, and one mode at a time has the board.

import * as board from "./board.js";
import { byId, choose } from "./dom.js";
import { act, enqueue, onMove } from "./errors.js";
import { showGame } from "./header.js";
import "./input.js";
import { kept, recall } from "./kept.js";
import { SAMPLE, fromHash } from "./link.js";
import { defend } from "./modes/defend.js";
import { play } from "./modes/play.js";
import { puzzle } from "./modes/puzzle.js";
import { review } from "./modes/review.js";
import { setup } from "./modes/setup.js";
import { solve } from "./modes/solve.js";
import { trace } from "./modes/trace.js";
import { why } from "./modes/why.js";
import { showRecord } from "./record.js";
import * as session from "./session.js";
import * as tabs from "./tabs.js";

/** @param {string} address */
async function openLink(address) {
  try {
    const spec = fromHash(new URL(address).hash);
    // A link to a puzzle must not give its answer away.
    if (spec.puzzle && (session.view() || !kept.tab)) choose("modes", "puzzle");
    await session.open(spec, false);
  } catch (error) {
    // A bad link gets its error, over a board that works.
    if (!session.view()) await session.open(SAMPLE);
    throw error;
  }
}

tabs.offer({ solve, why, trace, play, review, defend, puzzle, setup });
session.onChange((view) => {
  board.build(view.game);
  showGame(view.game);
  tabs.refresh();
  showRecord(view);
});
board.onPick((cell) =>
  enqueue(() => {
    const { pick, play } = tabs.mode() ?? {};
    const move = board.meant(session.view()?.position.legal ?? [], cell);
    return pick ? pick(cell) : move && play?.(move.name);
  }),
);
onMove(byId("pass"), () => enqueue(() => tabs.mode()?.play?.("pass")));
window.addEventListener("hashchange", ({ newURL }) => {
  recall();
  tabs.enterAfresh();
  act(() => openLink(newURL));
});
act(() => openLink(location.href).finally(() => session.view() || board.giveUp()));

// Joins the parts: the session holds the study, and one mode at a time has the board.

import * as board from "./board.js";
import { byId } from "./dom.js";
import { act, attempt, enqueue, onMove } from "./errors.js";
import "./focus.js";
import { showGame } from "./header.js";
import "./input.js";
import { kept, recall } from "./kept.js";
import { fromHash } from "./link.js";
import { play } from "./modes/play.js";
import { puzzle } from "./modes/puzzle.js";
import { setup } from "./modes/setup.js";
import { study } from "./modes/study.js";
import { trace } from "./modes/trace.js";
import { why } from "./modes/why.js";
import { recallCollections } from "./panel/explorer.js";
import { Refusal } from "./refusal.js";
import * as session from "./session.js";
import { showSteps } from "./steps.js";
import { showNotes } from "./editor/notes.js";
import "./editor/prove.js";
import { tidy } from "./editor/shelf.js";
import { showTree } from "./editor/tree.js";
import * as tabs from "./tabs.js";

/** @import { Cell } from "./types.js" */

async function openAddress() {
  try {
    const spec = fromHash(location.hash);
    // A link to a puzzle must not give its answer away.
    if (spec.puzzle && (session.view() || !kept.tab)) tabs.prefer("puzzle");
    await session.revisit({ ...spec, place: kept.place });
  } catch (error) {
    // A bad link gets its error, over a board that works and has its own address.
    if (error instanceof Refusal) await session.open(session.whole(), !session.view());
    throw error;
  }
}

/** @param {Cell} cell */
function pick(cell) {
  const [{ pick, play }, position] = [tabs.mode() ?? {}, session.view()?.position];
  if (pick) return pick(cell);
  const move = board.meant(position?.legal ?? [], cell);
  return move ? play?.(move.name) : position && board.explainFoul(position, cell);
}

tabs.offer({ study, why, trace, play, puzzle, setup });
session.onChange((view) => {
  board.build(view.game);
  showGame(view.game);
  showTree();
  showNotes();
  tabs.refresh();
  showSteps();
});
board.onPick((cell) => enqueue(() => pick(cell)));
onMove(byId("pass"), () => enqueue(() => tabs.mode()?.play?.("pass")));
window.addEventListener("popstate", () => {
  recall();
  tabs.enterAfresh();
  act(openAddress);
});
await act(() => openAddress().finally(() => session.view() || board.giveUp()));
attempt(() => Promise.all([recallCollections(), tidy()]));

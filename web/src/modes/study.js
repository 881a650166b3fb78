// Study: the tree's position with one panel of analysis, which has the moves' results or else the threats,
// the review of the game, and the explorer.

import * as board from "../board.js";
import { byId } from "../dom.js";
import { on } from "../errors.js";
import { marked } from "../hints.js";
import { keep, kept } from "../kept.js";
import { showExplorer } from "../panel/explorer.js";
import { showMoves } from "../panel/moves.js";
import { reviewMarks, showReview, stopReview } from "../panel/review.js";
import { noteMove, showThreats } from "../panel/threats.js";
import * as session from "../session.js";
import { isMarking, marksAt, toggleMark } from "../editor/notes.js";
import { events } from "../study/study.js";
import { refresh } from "../tabs.js";

/** @import { Mode } from "../types.js" */

const [threats, review] = [
  byId("threats-on", HTMLInputElement),
  byId("review-on", HTMLInputElement),
];
const numbers = byId("numbers-on", HTMLInputElement);
[threats.checked, numbers.checked] = [kept.showsThreats ?? false, kept.showsNumbers ?? false];

/** @type {Mode} */
export const study = {
  async show(view, signal) {
    // A review is for the study in which it was asked for.
    review.checked = kept.reviewed !== undefined && kept.reviewed === kept.place?.study;
    byId("review").hidden = !review.checked;
    [byId("threats").hidden, byId("analysis").hidden] = [!threats.checked, threats.checked];
    board.annotate(() => {
      const node = session.shown()?.node;
      const branches = node?.branches.flatMap(({ cell }) => cell ?? []);
      const numbered = view.moves
        .slice(0, numbers.checked ? view.ply : 0)
        .flatMap((move, index) =>
          marked([move], `${index + 1}`, `move ${index + 1}`, `number ${move.player}`),
        );
      return { marks: [...(node ? marksAt(node) : []), ...reviewMarks(), ...numbered], branches };
    }, signal);
    showExplorer();
    if (!review.checked) stopReview();
    const analysis = (threats.checked ? showThreats : showMoves)(view, signal);
    await Promise.all([analysis, review.checked && showReview()]);
  },

  leave: stopReview,

  play(name) {
    noteMove(name);
    return session.play(name);
  },

  get pick() {
    return isMarking() ? toggleMark : undefined;
  },
};

/** @param {boolean} isWanted */
export function wantReview(isWanted) {
  keep({ reviewed: isWanted ? kept.place?.study : undefined });
  refresh();
}

on("review-on", "change", () => wantReview(review.checked));
on("numbers-on", "change", () => {
  keep({ showsNumbers: numbers.checked });
  board.redraw();
});
on("threats-on", "change", () => {
  keep({ showsThreats: threats.checked });
  refresh();
});
for (const name of ["edit", "remote"]) events.addEventListener(name, board.redraw);

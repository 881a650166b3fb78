// The review: who had a forced win at each move of the game, where one was missed, and the chances.

import * as api from "../api.js";
import * as board from "../board.js";
import { byId } from "../dom.js";
import { button, enqueue, on } from "../errors.js";
import { marked } from "../hints.js";
import { resultOf } from "../results.js";
import * as session from "../session.js";
import { recordBest } from "../study/verdicts.js";
import { run } from "../tabs.js";
import { counted, moveName } from "../words.js";
import { drawStrip, isSlip } from "./strip.js";

/** @import { Mark, Review, View } from "../types.js" */

/** @type {Review} */
const NOTHING = {
  places: [],
  summary: [],
  costly: [],
  open: Infinity,
  nodes: 0,
  done: false,
  stopped: null,
  results: [],
};

/** The review of one game, which goes on while its moves are stepped through. */
let [game, known] = ["", NOTHING];
/** @type {AbortController | undefined} */
let running;

export async function showReview() {
  const [whole, shown] = [{ ...session.whole(), ply: undefined }, session.shown()];
  if (game !== session.key(whole)) {
    stopReview();
    [game, known] = [session.key(whole), NOTHING];
  }
  draw();
  if (!shown || running || known.done || whole.moves.length === 0) return;
  const own = (running = new AbortController());
  try {
    const { open, nodes } = known;
    const asked = { ...whole, nodes, known: shown.view.keys.map((key) => resultOf(key) ?? null) };
    for await (const state of api.states("review", asked, own.signal)) {
      // A search that goes on makes its estimates again, and the old ones stay on show until then.
      const { done, stopped } = state;
      known =
        state.open <= open && (state.nodes >= nodes || done) ? state : { ...known, done, stopped };
      shown.line.forEach((node, ply) => recordBest(shown.study, node, state.places[ply]?.best));
      draw();
      board.redraw();
    }
  } finally {
    if (running === own) running = undefined;
  }
}

on("review-longer", "click", () => {
  known = { ...known, done: false };
  return run(showReview);
});

export function stopReview() {
  running?.abort();
  running = undefined;
}

/** @returns {Mark[]} the next move of the game, if the review has something against it */
export function reviewMarks() {
  const { moves = [], ply = 0 } = session.view() ?? {};
  const [place, next] = [known.places[ply], moves.slice(ply, ply + 1)];
  if (!place || byId("review").hidden || game !== session.key(session.whole())) return [];
  if (isSlip(place)) return marked(next, "?", "was played, and is a proved mistake", "mark played");
  const isDoubt = place.verdict === "unconfirmed";
  return marked(isDoubt ? next : [], "…", "was played, and is not settled", "mark doubt");
}

function draw() {
  const view = session.view();
  if (!view) return;
  const { moves, ply } = view;
  const [place, next] = [known.places[ply], moves[ply]];
  drawStrip(known.places, ply);
  byId("review-next").textContent =
    next && place?.remark ? `Next, ${described(view, ply)}: ${place.remark}.` : "";
  byId("review-summary").textContent =
    moves.length === 0
      ? "Play a game on the board, or paste or drop a record anywhere on the page."
      : known.summary.join(" ");
  const isCutShort = known.done && known.stopped !== null;
  const cause = known.stopped === "time" ? "Time ran out" : "The search was stopped";
  const left = `${cause} with ${counted(known.open, "position")} not proved.`;
  byId("review-effort").textContent = isCutShort ? left : "";
  byId("review-longer").hidden = !isCutShort;
  byId("review-key").hidden = moves.length === 0;
  listJumps(view);
}

/**
 * Buttons for where each forced win begins, for each move that lost a win or a draw, and for those
 * that cost most by estimate.
 * @param {View} view
 */
function listJumps(view) {
  const jumps = known.places.flatMap((place, ply, places) => {
    const { favours } = place;
    const isNew = (favours === "x" || favours === "o") && places[ply - 1]?.favours !== favours;
    const isFirst = places.findIndex((other) => other.favours === favours) === ply;
    const when = ply === 0 ? "from the start" : `after move ${ply}`;
    const titles = isNew
      ? [`${isFirst ? "First forced win" : "Forced win again"}: ${favours}, ${when}`]
      : [];
    if (place.verdict === "unconfirmed")
      titles.push(`Win not shown to be kept: ${described(view, ply)}`);
    else if (isSlip(place))
      titles.push(
        `${place.favours === "draw" ? "Lost a draw" : "Missed win"}: ${described(view, ply)}`,
      );
    return titles.map((title) => ({ title, ply }));
  });
  for (const { ply, words } of known.costly)
    jumps.push({ title: `By estimate: ${words}`, ply: ply - 1 });
  const list = byId("review-jumps");
  // Replacing buttons that have not changed would lose the keyboard's focus.
  if (list.textContent === jumps.map(({ title }) => title).join("")) return;
  const jump = (/** @type {number} */ ply) => enqueue(() => session.seek(ply));
  list.replaceChildren(...jumps.map(({ title, ply }) => button(() => jump(ply), title)));
}

/**
 * @param {View} view
 * @param {number} ply the moves before the one that is meant
 * @returns {string}
 */
function described({ game, moves }, ply) {
  const move = moves[ply];
  return move ? `move ${ply + 1}, ${move.player}\u00a0${moveName(game, move)}` : "";
}

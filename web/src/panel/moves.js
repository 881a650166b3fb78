// The outcome of the position and of every move, or else advice.

import * as api from "../api.js";
import * as board from "../board.js";
import { byId, enable, make } from "../dom.js";
import { act, on, onMove } from "../errors.js";
import { badge, plainScene, ranked, showHints } from "../hints.js";
import { SAMPLE } from "../link.js";
import { download } from "../save.js";
import * as session from "../session.js";
import { refresh } from "../tabs.js";
import { ending, estimated, listed, result, sentence, verdict } from "../words.js";

/** @import { Analysis, Move, View } from "../types.js" */

/** @type {Move | null} */
let best = null;
/** A proof stops the search first, so that it can use the search's tables. */
let [search, proof] = [new AbortController(), new AbortController()];

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
export async function showMoves(view, signal) {
  const { game, position } = view;
  search = new AbortController();
  signal.addEventListener("abort", () => {
    best = null;
    for (const id of ["best", "longer"]) enable(id, false);
    enable("proof", byId("proof").ariaBusy !== null);
    byId("intro").hidden = true;
  });
  byId("intro").hidden = session.key() !== session.key(SAMPLE);
  byId("estimates").hidden = true;
  byId("foul-key").hidden = position.fouls.length === 0;
  if (position.over) {
    board.draw(plainScene(view));
    board.headline(ending(position), position.winner);
    byId("ratings").replaceChildren();
    byId("effort").textContent = "The game is over. Go back a move, or start a new game.";
    return enable("proof", true);
  }
  await showHints(view, AbortSignal.any([signal, search.signal]), (analysis) => {
    best = analysis.best;
    board.headline(verdict(game, position, analysis), position.turn);
    listRatings(view, analysis);
    listAdvice(view, analysis);
    byId("effort").textContent = effort(analysis);
    byId("contest").textContent = contestAnswer(analysis);
    enable("longer", analysis.done && analysis.stopped !== null);
    enable("best", best !== null);
    enable("proof", analysis.outcome !== "unknown" || byId("proof").ariaBusy !== null);
  });
}

onMove(byId("best"), () => act(() => best && session.play(best.name)));
on("longer", "click", refresh);
// The search may have every core, which the next position needs first.
session.events.addEventListener("step", () => search.abort());

// A proof goes on whatever the user looks at meanwhile.
on("proof", "click", async () => {
  const button = byId("proof");
  const label = button.textContent;
  if (button.ariaBusy) return proof.abort();
  const stopped = search;
  stopped.abort();
  proof = new AbortController();
  [button.textContent, button.ariaBusy] = ["Stop the proof", "true"];
  try {
    const file = await api.file("proof", session.spec(), proof.signal);
    const isPlain = (await file.slice(0, 8).text()) === "forcewin";
    download(file, isPlain ? "forcewin.proof" : "forcewin.proof.gz");
  } finally {
    [button.textContent, button.ariaBusy] = [label, null];
    if (search === stopped && !byId("study").hidden) refresh();
  }
});

/**
 * What the contest asks for: the first winning move in reading order.
 * @param {Analysis} analysis
 * @returns {string}
 */
function contestAnswer({ moves }) {
  const first = moves.find(({ outcome }) => outcome === "win" || outcome === "unknown");
  if (first?.outcome !== "win") return "";
  const { row, column, name } = first;
  return `Its answer is (${row},${column}), or ${name}: the first winning move in reading order.`;
}

/**
 * Lists the moves, best first, with those of the same result on one line.
 * @param {View} view
 * @param {Analysis} analysis
 */
function listRatings({ game }, { moves, done }) {
  const rows = ranked(moves).flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const { kind, text } = badge(first, done);
    const label = sentence(result(first, done)).replace(/( moves?)?\.$/, "");
    return [
      make("dt", {}, make("span", { class: kind, "aria-hidden": "true" }, text), label),
      make("dd", {}, listed(game, group)),
    ];
  });
  byId("ratings").replaceChildren(...rows);
}

/**
 * Lists the moves that look best, each with the line that is expected.
 * @param {View} view
 * @param {Analysis} analysis
 */
function listAdvice({ position }, { estimate, advised }) {
  byId("estimates").hidden = estimate === null;
  if (estimate === null) return;
  byId("estimate").textContent =
    `A guess, not a result: ${position.turn} has ${estimated(estimate)}.`;
  const rows = advised.flatMap(({ name, estimate: chance, line }) =>
    chance === null
      ? []
      : [
          make("dt", {}, make("span", { class: "guess" }, estimated(chance)), name),
          make("dd", { class: "faint" }, line.join(" ")),
        ],
  );
  byId("advice").replaceChildren(...rows);
}

/**
 * @param {Analysis} analysis
 * @returns {string}
 */
function effort({ nodes, done, stopped, moves }) {
  const count = `${nodes.toLocaleString("en")} nodes`;
  if (!done) return "";
  if (stopped === "time") return `Time ran out after ${count}.`;
  if (stopped === "memory") return "The search was refused memory.";
  if (stopped) return `The search was stopped after ${count}.`;
  const hasScores = moves.some((move) => move.score !== null);
  return hasScores
    ? "Under each column is its score: the further from 0, the sooner the game is won."
    : "";
}

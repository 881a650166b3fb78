// Solve: the outcome of the position and of every move, or else advice.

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

/** @import { Analysis, Mode, Move, View } from "../types.js" */

/** @type {Move | null} */
let best = null;
let lifetime = AbortSignal.abort();
/** A proof stops the search first, so that it can use the search's tables. */
let [search, proof] = [new AbortController(), new AbortController()];

/** @type {Mode} */
export const solve = {
  async show(view, signal) {
    const { game, position } = view;
    const own = new AbortController();
    [lifetime, search] = [signal, own];
    byId("intro").hidden = session.key() !== session.key(SAMPLE);
    byId("longer").hidden = byId("estimates").hidden = true;
    if (position.over) {
      board.draw(plainScene(view));
      board.headline(ending(position), position.winner);
      byId("ratings").replaceChildren();
      byId("effort").textContent = "The game is over. Undo a move, or start a new game.";
      enable("best", false);
      enable("proof", true);
      return own.abort();
    }
    await showHints(view, AbortSignal.any([signal, own.signal]), (analysis) => {
      best = analysis.best;
      board.headline(verdict(game, position, analysis), position.turn);
      listRatings(view, analysis);
      listAdvice(view, analysis);
      byId("effort").textContent = effort(analysis);
      byId("contest").textContent = contestAnswer(analysis);
      byId("longer").hidden = !analysis.done || !analysis.stopped;
      enable("best", best !== null);
      enable("proof", analysis.outcome !== "unknown");
    });
    own.abort();
  },

  play: session.play,
};

onMove(byId("best"), () => act(() => best && session.play(best.name)));
on("longer", "click", refresh);

on("proof", "click", async () => {
  const [button, tab] = [byId("proof"), lifetime];
  const label = button.textContent;
  if (button.ariaBusy) return proof.abort();
  const wasSearching = !search.signal.aborted;
  search.abort();
  proof = new AbortController();
  [button.textContent, button.ariaBusy] = ["Stop proving", "true"];
  try {
    const file = await api.proof(session.spec(), AbortSignal.any([tab, proof.signal]));
    const isPlain = (await file.slice(0, 8).text()) === "forcewin";
    download(file, isPlain ? "forcewin.proof" : "forcewin.proof.gz");
  } finally {
    [button.textContent, button.ariaBusy] = [label, null];
    if (wasSearching && !tab.aborted) refresh();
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

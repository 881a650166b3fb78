// Solve: the outcome of the position and of every move.

import * as api from "../api.js";
import * as board from "../board.js";
import { byId, enable, make } from "../dom.js";
import { on } from "../errors.js";
import { badge, plainScene, showHints } from "../hints.js";
import * as session from "../session.js";
import { ending, result, sentence, verdict } from "../words.js";

/** @import { Analysis, Mode, Move, Rating, View } from "../types.js" */

/** A longer list of moves ends in a count. */
const LONGEST_LIST = 12;

/** @type {Move | null} */
let best = null;
let lifetime = AbortSignal.abort();

/** @type {Mode} */
export const solve = {
  async show(view, signal) {
    const { game, position } = view;
    lifetime = signal;
    if (position.over) {
      board.draw(plainScene(view));
      board.headline(ending(position), position.winner);
      byId("ratings").replaceChildren();
      byId("effort").textContent = "The game is over. Undo a move, or start a new game.";
      enable("best", false);
      enable("proof", true);
      return;
    }
    await showHints(view, signal, (analysis) => {
      best = analysis.best;
      board.headline(verdict(game, position, analysis), position.turn);
      listRatings(view, analysis);
      byId("effort").textContent = effort(analysis);
      enable("best", best !== null);
      enable("proof", analysis.outcome !== "unknown");
    });
  },

  async pick(cell) {
    const move = board.meant(session.view()?.position.legal ?? [], cell);
    if (move) await session.play(move.name);
  },

  async pass() {
    await session.play("pass");
  },
};

on("best", "click", () => best && session.play(best.name));

on("proof", "click", async () => {
  const button = byId("proof");
  const label = button.textContent;
  if (button.ariaBusy) return;
  [button.textContent, button.ariaBusy] = ["Proving…", "true"];
  try {
    const href = URL.createObjectURL(await api.proof(session.spec(), lifetime));
    make("a", { href, download: "forcewin.proof" }).click();
    // The download has to have begun before the address goes.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } finally {
    [button.textContent, button.ariaBusy] = [label, null];
  }
});

/**
 * Lists the moves, best first, with those that fare alike on one line.
 * @param {View} view
 * @param {Analysis} analysis
 */
function listRatings({ game }, { moves, done }) {
  const sorted = moves.toSorted(
    (a, b) => rank(a) - rank(b) || a.column - b.column || b.row - a.row,
  );
  const rows = [...Map.groupBy(sorted, rank).values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const names = [first, ...others].map((move) => move.name);
    const more = names.length > LONGEST_LIST ? ` and ${names.length - LONGEST_LIST} more` : "";
    const list = `${game.gravity ? "column " : ""}${names.slice(0, LONGEST_LIST).join(", ")}${more}`;
    const { kind, text } = badge(first, done);
    const label = sentence(result(first, done)).replace(/( moves?)?\.$/, "");
    return [
      make("dt", {}, make("span", { class: kind, "aria-hidden": "true" }, text), label),
      make("dd", {}, list),
    ];
  });
  byId("ratings").replaceChildren(...rows);
}

/**
 * Sorts quick wins first and quick losses last.
 * @param {Rating} rating
 * @returns {number}
 */
function rank({ outcome, plies }) {
  const length = plies ?? 999;
  return { win: length, draw: 1000, unknown: 1001, loss: 2001 - length }[outcome];
}

/**
 * @param {Analysis} analysis
 * @returns {string}
 */
function effort({ nodes, done, stopped, moves }) {
  const count = `${nodes.toLocaleString("en")} nodes`;
  if (!done) return `Searching: ${count} so far.`;
  if (stopped === "time")
    return `Time ran out after ${count}. Start forcewin serve with a longer --time to search on.`;
  if (stopped) return `The search was stopped after ${count}.`;
  const hasScores = moves.some((move) => move.score !== null);
  return hasScores
    ? "Under each column is its score: the further from 0, the sooner the game is won."
    : "";
}

// What the other side threatens, and which moves stop it.

import * as api from "../api.js";
import * as board from "../board.js";
import { byId, chosen, make } from "../dom.js";
import { on } from "../errors.js";
import { marked, plainScene } from "../hints.js";
import * as session from "../session.js";
import { refresh } from "../tabs.js";
import { ending, listed, moveName, sentence } from "../words.js";

/** @import { Defences, Mark, Move, Player, View } from "../types.js" */

/** More marks of one kind would hide the stones. */
const MOST_MARKS = 40;

let redraw = () => {};

/** The moves that fail in the position on show, and the game that one of them has led to. */
let [failing, failed] = [/** @type {string[]} */ ([]), ""];

/** @param {string} name of the move that the user is about to play */
export function noteMove(name) {
  failed = failing.includes(name) ? session.key(session.spec([name])) : "";
}

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
export async function showThreats(view, signal) {
  const { position } = view;
  signal.addEventListener("abort", () => ([redraw, failing] = [() => {}, []]));
  board.draw(plainScene(view));
  for (const id of ["defences", "defend-notes"]) byId(id).replaceChildren();
  byId("threat-line").parentElement?.toggleAttribute("hidden", true);
  if (position.over) return board.headline(ending(position), position.winner);
  board.busy("Looking for a threat…", null);
  const asked = { ...session.spec(), threats: chosen("threat-kind") };
  if (failed === session.key()) {
    const line = await api.ask("refute", asked, signal);
    if (line.length > 0) return refute(view, line);
  }
  for await (const found of api.states("defend", asked, signal)) {
    failing = found.moves.filter(({ defence }) => defence === "fails").map(({ name }) => name);
    (redraw = () => draw(view, found))();
  }
}

/**
 * Shows why the last move was no defence.
 * @param {View} view
 * @param {Move[]} line
 */
function refute(view, line) {
  const { game, position, moves, ply } = view;
  const [tried, answer] = [moves[ply - 1], line[0]].map((move) => move && moveName(game, move));
  board.draw({ ...plainScene(view), marks: numbered(line, position.turn) });
  const verdict = `${tried} fails: ${position.turn} wins with ${answer}.`;
  board.headline(game.gravity ? sentence(verdict) : verdict, position.turn);
  byId("defend-notes").textContent = `The line is ${line.map(({ name }) => name).join(" ")}.`;
}

/**
 * @param {Move[]} line
 * @param {Player} first
 * @returns {Mark[]}
 */
function numbered(line, first) {
  return line.flatMap((move, index) => {
    const player = (index % 2 === 0) === (first === "x") ? "x" : "o";
    return marked([move], `${index + 1}`, `move ${index + 1} of the line`, `ghost ${player}`);
  });
}

on("threat-kind", "change", refresh);
on("threat-line", "change", () => redraw());

/**
 * @param {View} view
 * @param {Defences} found
 */
function draw(view, { verdict, conclusion, threat, counter, moves, done }) {
  const { game, position } = view;
  const that = (/** @type {string} */ defence) => moves.filter((move) => move.defence === defence);
  const open = { text: "?", kind: "badge open", label: "Not settled", cells: that("unknown") };
  const groups = threat.length
    ? [
        { text: "★", kind: "badge win", label: "Wins first", cells: counter ? [counter] : [] },
        { text: "✓", kind: "badge win", label: "Stops it", cells: that("stops") },
        { text: "~", kind: "badge draw", label: "Only delays it", cells: that("delays") },
        open,
      ]
    : [{ text: "✕", kind: "badge loss", label: "Would allow one", cells: that("fails") }, open];
  const shown = groups.filter(({ cells }) => cells.length > 0);
  const rows = shown.flatMap(({ text, kind, label, cells }) => [
    make("dt", {}, make("span", { class: kind, "aria-hidden": "true" }, text), label),
    make("dd", {}, listed(game, cells)),
  ]);
  byId("defences").replaceChildren(...rows);
  const defences = shown
    .filter(({ cells }) => cells.length <= MOST_MARKS)
    .flatMap(({ text, kind, label, cells }) => marked(cells, text, label.toLowerCase(), kind));

  const numbers = numbered(threat, position.turn === "x" ? "o" : "x");
  const showsLine = threat.length > 0 && byId("threat-line", HTMLInputElement).checked;
  byId("threat-line").parentElement?.toggleAttribute("hidden", threat.length === 0);
  board.draw({ ...plainScene(view), marks: showsLine ? numbers : defences });
  if (done || threat.length > 0) board.headline(verdict, null);
  const cut = done && open.cells.length > 0 ? "The search was stopped before it had them all." : "";
  byId("defend-notes").textContent = conclusion ?? cut;
}

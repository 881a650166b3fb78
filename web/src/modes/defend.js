// Defend: what the other side threatens, and which moves stop it.

import * as api from "../api.js";
import * as board from "../board.js";
import { byId, chosen, make } from "../dom.js";
import { on } from "../errors.js";
import { marked, plainScene } from "../hints.js";
import * as session from "../session.js";
import { refresh } from "../tabs.js";
import { ending, listed } from "../words.js";

/** @import { Defences, Mark, Mode, View } from "../types.js" */

/** More marks of one kind would hide the stones. */
const MOST_MARKS = 40;

let redraw = () => {};

/** @type {Mode} */
export const defend = {
  async show(view, signal) {
    const { position } = view;
    redraw = () => {};
    board.draw(plainScene(view));
    for (const id of ["defences", "defend-notes"]) byId(id).replaceChildren();
    byId("threat-line").parentElement?.toggleAttribute("hidden", true);
    if (position.over) return board.headline(ending(position), position.winner);
    board.busy("Looking for a threat…", null);
    const asked = { ...session.spec(), threats: chosen("threats") };
    for await (const found of api.states("defend", asked, signal))
      (redraw = () => draw(view, found))();
  },

  play: session.play,
};

on("threats", "change", refresh);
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

  /** @type {Mark[]} */
  const numbers = threat.flatMap((move, index) => {
    const player = (index % 2 === 0) === (position.turn === "x") ? "o" : "x";
    return marked([move], `${index + 1}`, `move ${index + 1} of the threat`, `ghost ${player}`);
  });
  const showsLine = threat.length > 0 && byId("threat-line", HTMLInputElement).checked;
  byId("threat-line").parentElement?.toggleAttribute("hidden", threat.length === 0);
  board.draw({ ...plainScene(view), marks: showsLine ? numbers : defences });
  if (done || threat.length > 0) board.headline(verdict, null);
  const cut = done && open.cells.length > 0 ? "The search was stopped before it had them all." : "";
  byId("defend-notes").textContent = conclusion ?? cut;
}

// The explorer: what was played in the position on show, in the collections of games that were opened.

import { byId, make } from "../dom.js";
import { attempt, button, enqueue, say } from "../errors.js";
import { badge } from "../hints.js";
import * as results from "../results.js";
import * as session from "../session.js";
import * as store from "../study/store.js";
import { counted } from "../words.js";

/** @import { Collection, Move, Shelf, View } from "../types.js" */

/** @typedef {Record<string, number>} Tally The games with each result: `x`, `=`, `o` and `?`. */

/** The code of the letter that stands for the first cell. */
const FIRST_CELL = 48;

/** @type {Collection[]} */
let collections = [];
/** @type {{ move: Move, key: string, chip: HTMLElement }[]} */
let rows = [];

/** @param {Collection} collection */
export async function add(collection) {
  collections = [...collections.filter(({ name }) => name !== collection.name), collection];
  showExplorer();
  await store.keepCollection(collection).catch(() => {
    say("note", { error: "the browser would not store these games, so they go with this tab" });
  });
}

/** @param {string} name */
async function drop(name) {
  collections = collections.filter((it) => it.name !== name);
  showExplorer();
  await store.dropCollection(name).catch(() => {});
}

export async function recallCollections() {
  const stored = await store.collections().catch(() => []);
  collections = [
    ...stored.filter((it) => !collections.some(({ name }) => name === it.name)),
    ...collections,
  ];
  showExplorer();
}

/**
 * Counts the games that have reached a board, in any order and under any symmetry.
 *
 * A game has done so if each of its first moves lies on a stone of its colour. Most fail within a few
 * moves, so all games are simply tried, and no index is needed.
 * @param {Shelf} shelf
 * @param {string} board its cells without breaks
 * @param {(cell: number, result: string) => void} count takes the next move, or -1 after the last
 */
function search({ symmetries, games }, board, count) {
  /** @type {(symmetry: number, cell: number) => number} */
  const image = (symmetry, cell) => (symmetries[symmetry]?.charCodeAt(cell) ?? 0) - FIRST_CELL;
  // For each side and cell, a bit for each symmetry that takes it to a stone of that side.
  const fits = [..."xo"].map((side) =>
    Uint8Array.from(board, (_, cell) =>
      symmetries.reduce((bits, _, it) => bits | (Number(board[image(it, cell)] === side) << it), 0),
    ),
  );
  const stones = board.replaceAll(".", "").length;
  for (let start = 0, end; (end = games.indexOf("\n", start)) >= 0; start = end + 1) {
    const next = start + 1 + stones;
    let bits = next <= end ? (1 << symmetries.length) - 1 : 0;
    for (let ply = 0; bits !== 0 && ply < stones; ply++)
      bits &= fits[ply & 1]?.[games.charCodeAt(start + 1 + ply) - FIRST_CELL] ?? 0;
    if (bits === 0) continue;
    const cell =
      next < end ? image(31 - Math.clz32(bits), games.charCodeAt(next) - FIRST_CELL) : -1;
    count(cell, games.charAt(start));
  }
}

/**
 * @param {View} view
 * @returns {{ total: number, moves: { move: Move, key: string, tally: Tally }[] }} the most played first
 */
function played({ game, position, next }) {
  const board = position.board.replaceAll("/", "");
  const keys = new Map(
    position.legal.map((it, index) => [it.row * game.columns + it.column, next[index]]),
  );
  /** @type {Map<string, Tally>} Mirror images of a move count as one. */
  const tallies = new Map();
  let total = 0;
  const isInTurn = board.replaceAll(".", "").length % 2 === "xo".indexOf(position.turn);
  for (const shelf of collections.flatMap(({ shelves }) => shelves)) {
    if (shelf.game !== game.name || !isInTurn) continue;
    search(shelf, board, (cell, result) => {
      total++;
      // The key of a finished game does not tell its moves apart.
      const key = keys.get(cell)?.replace(/^=.*/, `$& ${cell}`);
      if (key === undefined) return;
      const tally = tallies.get(key) ?? { x: 0, "=": 0, o: 0, "?": 0, all: 0, cell };
      tallies.set(key, tally);
      for (const name of [result, "all"]) tally[name] = (tally[name] ?? 0) + 1;
    });
  }
  const moves = [...tallies.values()].flatMap((tally) => {
    const move = position.legal.find((it) => it.row * game.columns + it.column === tally.cell);
    return move ? { move, key: keys.get(tally.cell ?? 0) ?? "", tally } : [];
  });
  return { total, moves: moves.sort((a, b) => (b.tally.all ?? 0) - (a.tally.all ?? 0)) };
}

/**
 * @param {Tally} tally
 * @returns {HTMLElement} the shares of the games whose result is known
 */
function bar(tally) {
  const known = (tally.all ?? 0) - (tally["?"] ?? 0);
  const shares = Object.entries({ x: "x", "=": "draw", o: "o" }).map(([sign, name]) => ({
    name,
    share: Math.round((100 * (tally[sign] ?? 0)) / known),
  }));
  if (known === 0) return make("span", { class: "faint" }, "not given");
  const parts = shares.map(({ name, share }) => {
    const part = make("span", { class: name }, share >= 20 ? `${share}%` : "");
    part.style.flex = String(share);
    return part;
  });
  const title = shares.map(({ name, share }) => `${name} ${share}%`).join(", ");
  return make("span", { class: "shares", role: "img", title }, ...parts);
}

export function showExplorer() {
  const view = session.view();
  if (!view) return;
  const { total, moves } = played(view);
  rows = moves.map(({ move, key }) => ({ move, key, chip: make("td") }));
  const lines = moves.map(({ move, tally }, index) => {
    const name = button(() => enqueue(() => session.play(move.name)), move.name);
    const cells = [name, (tally.all ?? 0).toLocaleString("en"), bar(tally)];
    return make("tr", {}, ...cells.map((it) => make("td", {}, it)), rows[index]?.chip ?? "");
  });
  byId("played").replaceChildren(...lines);
  byId("played-table").hidden = lines.length === 0;
  byId("played-count").textContent =
    collections.length > 0
      ? `${counted(total, "game")} reached this position.`
      : "Drop the federation's database or any collection of games on the page, to see what was played here. It stays on your machine.";
  const files = collections.map(({ name, shelves }) => {
    const sum = (/** @type {Shelf[]} */ some) => some.reduce((all, { count }) => all + count, 0);
    const own = sum(shelves.filter(({ game }) => game === view.game.name));
    const others =
      sum(shelves) > own ? `, and ${(sum(shelves) - own).toLocaleString("en")} of other rules` : "";
    const bin = button(() => drop(name), "✕");
    [bin.className, bin.ariaLabel] = ["quiet", `Put ${name} away`];
    return make("li", {}, make("span", {}, `${name}: ${counted(own, "game")}${others}`), bin);
  });
  byId("collections").replaceChildren(...files);
  showVerdicts();
}

function showVerdicts() {
  const turn = session.view()?.position.turn ?? "x";
  for (const { move, key, chip } of rows) {
    const outcome = results.outcomeFor(turn, results.resultOf(key));
    const { kind, text, meaning } = badge({ ...move, outcome, plies: null }, true);
    chip.replaceChildren(make("span", { class: kind, role: "img", title: meaning }, text));
  }
}

results.events.addEventListener("learnt", () => attempt(showVerdicts));

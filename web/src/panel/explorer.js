// The explorer: what was played in the position on show, in the collections of games that were opened.

import { byId, make } from "../dom.js";
import { attempt, button, cross, enqueue, say } from "../errors.js";
import { badge } from "../hints.js";
import * as results from "../results.js";
import * as session from "../session.js";
import { stoneOf } from "../study/node.js";
import * as store from "../study/store.js";
import { counted } from "../words.js";

/** @import { Collection, Move, Shelf } from "../types.js" */

/**
 * @typedef {object} Row
 * @property {Move} move
 * @property {string} key that of the position after it
 * @property {number} games
 * @property {Record<string, number>} tally how many have each result: `x`, `=`, `o` and `?`
 */

/** The code of the letter that stands for the first cell. */
const FIRST_CELL = 48;

/** @type {WeakMap<Shelf, Int32Array>} */
const lineEnds = new WeakMap();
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
function search(shelf, board, count) {
  const { symmetries, games } = shelf;
  /** @type {(symmetry: number, cell: number) => number} */
  const image = (symmetry, cell) => (symmetries[symmetry]?.charCodeAt(cell) ?? 0) - FIRST_CELL;
  // For each side and cell, a bit for each symmetry that takes it to a stone of that side.
  const fits = [..."xo"].map((side) =>
    Uint8Array.from(board, (_, cell) =>
      symmetries.reduce((bits, _, it) => bits | (Number(board[image(it, cell)] === side) << it), 0),
    ),
  );
  const stones = board.replaceAll(".", "").length;
  const ends = lineEnds.get(shelf) ?? Int32Array.from(games.matchAll(/\n/g), ({ index }) => index);
  lineEnds.set(shelf, ends);
  for (let game = 0; game < ends.length; game++) {
    const [start, end] = [game > 0 ? (ends[game - 1] ?? 0) + 1 : 0, ends[game] ?? 0];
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
 * @param {session.Shown} shown
 * @returns {{ total: number, moves: Row[] }} the most played first
 */
function played({ view: { game, position, next }, node }) {
  const board = position.board.replaceAll("/", "");
  const inTree = new Set(node.branches.map(({ stone }) => stone));
  // Mirror images of a move share a row. It is named for the one in the tree, or else the top right one.
  const options = position.legal
    .map((move, index) => ({ move, key: next[index] ?? "" }))
    .sort((a, b) => a.move.row - b.move.row || b.move.column - a.move.column);
  /** @type {Map<number, Row>} */
  const byCell = new Map();
  // The key of a finished game does not tell its moves apart.
  for (const images of Map.groupBy(options, (it) => (it.key[0] === "=" ? it : it.key)).values()) {
    const named = images.find(({ move }) => inTree.has(stoneOf(position.turn, move))) ?? images[0];
    const row = named && { ...named, games: 0, tally: {} };
    for (const { move } of images) if (row) byCell.set(move.row * game.columns + move.column, row);
  }
  let total = 0;
  const isInTurn = board.replaceAll(".", "").length % 2 === "xo".indexOf(position.turn);
  for (const shelf of collections.flatMap(({ shelves }) => shelves)) {
    if (shelf.game !== game.name || !isInTurn) continue;
    search(shelf, board, (cell, result) => {
      const row = byCell.get(cell);
      total++;
      if (!row) return;
      row.games++;
      row.tally[result] = (row.tally[result] ?? 0) + 1;
    });
  }
  const moves = [...new Set(byCell.values())].filter(({ games }) => games > 0);
  return { total, moves: moves.sort((a, b) => b.games - a.games) };
}

/**
 * @param {Row} row
 * @returns {HTMLElement} the shares of the games whose result is known
 */
function bar({ games, tally }) {
  const known = games - (tally["?"] ?? 0);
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
  const shown = session.shown();
  if (!shown) return;
  const [{ view }, { total, moves }] = [shown, played(shown)];
  rows = moves.map(({ move, key }) => ({ move, key, chip: make("td") }));
  const lines = moves.map((row, index) => {
    const { move, games } = row;
    const name = button(() => enqueue(() => session.play(move.name)), move.name);
    const cells = [name, games.toLocaleString("en"), bar(row)];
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
    const bin = cross(() => drop(name), `Put ${name} away`);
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

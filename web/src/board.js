// The board: a grid of cells that can be clicked, or reached with the arrow keys.

import { byId, make } from "./dom.js";
import { onMove, say } from "./errors.js";
import { drawOverlay, overlay } from "./overlay.js";

/** @import { Annotations, Cell, Foul, Game, Mark, Player, Position, Scene } from "./types.js" */

/** From this size on, an open board has stones on the crossings of lines. */
const STONES_FROM = 9;

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {Game | undefined} */
let game;
/** @type {HTMLElement[][]} */
let cells = [];
/** @type {(cell: Cell) => void} */
let listener = () => {};
/** @type {Scene | undefined} */
let drawn;
/** @type {(() => Annotations) | undefined} */
let annotations;

/** @param {(cell: Cell) => void} callback */
export function onPick(callback) {
  listener = callback;
}

/**
 * The one of these moves that a click on a cell means. With gravity that is its column's.
 * @template {Cell} T
 * @param {T[]} moves
 * @param {Cell} cell
 * @returns {T | undefined}
 */
export function meant(moves, { row, column }) {
  return moves.find((move) => move.column === column && (game?.gravity || move.row === row));
}

/**
 * @param {string} text
 * @param {Player | null} player whose stone to show beside it
 */
export function headline(text, player) {
  byId("headline").ariaBusy = null;
  // Setting the same text again would have a screen reader repeat it.
  if (byId("headline").textContent !== text) byId("headline").textContent = text;
  byId("turn").hidden = !player;
  byId("turn").firstElementChild?.setAttribute("class", `stone ${player}`);
}

/**
 * A headline for the time that a request takes.
 * @param {string} text
 * @param {Player | null} player
 */
export function busy(text, player) {
  headline(text, player);
  byId("headline").ariaBusy = "true";
}

/** Replaces a headline from `busy` after its request has failed. */
export function giveUp() {
  if (byId("headline").ariaBusy) headline("There is no answer.", null);
}

/**
 * Says why a click on a forbidden point plays nothing.
 * @param {Position} position
 * @param {Cell} cell
 */
export function explainFoul({ fouls, turn }, cell) {
  const point = turn === "x" && meant(fouls, cell);
  if (point) say("note", { error: `x may not play ${point.name}: that is a foul, ${point.foul}` });
}

/**
 * Adds something to every scene, until `signal` is aborted.
 * @param {() => Annotations} source
 * @param {AbortSignal} signal
 */
export function annotate(source, signal) {
  annotations = source;
  signal.addEventListener("abort", () => (annotations = undefined));
}

/** Draws the scene again, after its annotations have changed. */
export function redraw() {
  if (drawn && annotations) draw(drawn);
}

/** @param {Game} next */
export function build(next) {
  if (game?.name === next.name) return;
  game = next;
  const { columns, rows, gravity } = game;
  const isLarge = Math.max(columns, rows) >= STONES_FROM && Math.min(columns, rows) > 4;
  byId("stage").dataset.look = gravity ? "discs" : isLarge ? "stones" : "grid";
  const sizes = {
    columns,
    across: columns + 0.5,
    ratio: (columns + 0.5) / (rows + (gravity ? 0.9 : 0.5)),
  };
  for (const [name, size] of Object.entries(sizes))
    byId("board").style.setProperty(`--${name}`, String(size));

  cells = range(rows).map((row) => range(columns).map((column) => makeCell({ row, column })));
  cells[0]?.[0]?.setAttribute("tabindex", "0");
  overlay.setAttribute("viewBox", `-0.5 -0.5 ${columns} ${rows}`);
  const lines = cells.map((row) => make("div", { role: "row" }, ...row));
  byId("cells").replaceChildren(...lines, overlay);
  const ranks = gravity ? [] : range(rows).map((row) => String(rows - row));
  for (const [id, names] of Object.entries({ ranks, files: range(columns).map(fileName) }))
    byId(id).replaceChildren(...names.map((name) => make("span", {}, name)));
  byId("scores").hidden = !gravity;
  byId("board").hidden = false;
}

/** @param {Scene} scene */
export function draw(scene) {
  const { board, open = [], latest = [], run = [], pairs = [], marks = [], fouls = [] } = scene;
  const [rows, own] = [board.split("/"), annotations?.()];
  drawn = scene;
  // A dot says least, so it gives way to any other mark.
  const all = [...(own?.marks ?? []), ...marks, ...fouls.map(forbidden)].sort(
    (a, b) => Number(a.kind.startsWith("dot")) - Number(b.kind.startsWith("dot")),
  );
  const byCell = Map.groupBy(all, ({ row, column }) => `${row} ${column}`);
  const openByColumn = Map.groupBy(open, ({ column }) => column);
  for (const [row, line] of cells.entries()) {
    for (const [column, element] of line.entries()) {
      /** @param {Cell} cell */
      const isHere = (cell) => cell.row === row && cell.column === column;
      const stone = rows[row]?.[column]?.replace(".", "") ?? "";
      const here = byCell.get(`${row} ${column}`) ?? [];
      const isBranch = own?.branches?.some(isHere) ?? false;
      element.classList.toggle("branch", isBranch);
      const playable = openByColumn.get(column) ?? [];
      element.classList.toggle("open", meant(playable, { row, column }) !== undefined);
      element.classList.toggle("next", playable.some(isHere));
      element.classList.toggle("latest", latest.some(isHere));
      const name = game?.gravity ? `column ${fileName(column)}, row ` : fileName(column);
      const meanings = [isBranch && "in the tree", ...here.map(({ meaning }) => meaning)];
      const label = [`${name}${rows.length - row}`, stone || "empty", ...meanings]
        .filter(Boolean)
        .join(", ");
      if (element.ariaLabel !== label) element.ariaLabel = label;
      const seen = here.filter(({ kind }) => kind !== "dot unknown").slice(0, 2);
      const looks = [stone, ...seen.flatMap(({ kind, text }) => [kind, text])].join();
      if (element.dataset.looks === looks) continue;
      element.dataset.looks = looks;
      // The first mark has the middle of the cell, and the second a corner.
      const signs = seen.map(({ kind, text }, index) =>
        make("span", { class: index ? `${kind} second` : kind, "data-sign": text }),
      );
      element.replaceChildren(make("span", { class: `stone ${stone}` }), ...signs);
    }
  }
  drawOverlay(run, pairs);
  const scores = range(game?.columns ?? 0).map((column) => {
    const score = scene.scores?.find((it) => it.column === column);
    return make("span", { class: score?.kind ?? "" }, score?.text ?? "");
  });
  byId("scores").replaceChildren(...scores);
}

/**
 * @param {Foul} point
 * @returns {Mark}
 */
function forbidden({ row, column, foul }) {
  return { row, column, text: "×", kind: "foul", meaning: `forbidden to x: ${foul}` };
}

/**
 * @param {Cell} cell
 * @returns {HTMLElement}
 */
function makeCell(cell) {
  const element = make("div", { class: "cell", role: "gridcell", tabindex: "-1" });
  onMove(element, () => listener(cell));
  element.addEventListener("focus", () => {
    for (const other of cells.flat()) other.tabIndex = other === element ? 0 : -1;
  });
  for (const event of ["pointerenter", "pointerleave"]) {
    element.addEventListener(event, () => {
      for (const row of cells)
        row[cell.column]?.classList.toggle("aimed", event === "pointerenter");
    });
  }
  element.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) nearest(nearest(cells, cell.row + step[0]) ?? [], cell.column + step[1])?.focus();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) listener(cell);
    event.preventDefault();
  });
  return element;
}

/**
 * @param {number} column
 * @returns {string}
 */
function fileName(column) {
  return game?.gravity ? String(column + 1) : String.fromCharCode("a".charCodeAt(0) + column);
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} index
 * @returns {T | undefined}
 */
function nearest(items, index) {
  return items[Math.max(0, Math.min(items.length - 1, index))];
}

/**
 * @param {number} length
 * @returns {number[]}
 */
function range(length) {
  return [...Array(length).keys()];
}

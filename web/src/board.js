// The board: a grid of cells that can be clicked, or reached with the arrow keys.

import { byId, make } from "./dom.js";
import { onMove } from "./errors.js";
import { drawOverlay, overlay } from "./overlay.js";

/** @import { Cell, Foul, Game, Mark, Player, Scene } from "./types.js" */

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

/** Scrolls back to the board, which on a phone may be far above a tab's buttons. */
export function reveal() {
  if (byId("headline").getBoundingClientRect().top < 0) byId("stage").scrollIntoView();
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
  const rows = board.split("/");
  for (const [row, line] of cells.entries()) {
    for (const [column, element] of line.entries()) {
      /** @param {Cell} cell */
      const isHere = (cell) => cell.row === row && cell.column === column;
      const stone = rows[row]?.[column]?.replace(".", "") ?? "";
      const mark = [...fouls.map(forbidden), ...marks].find(isHere);
      element.classList.toggle("open", meant(open, { row, column }) !== undefined);
      element.classList.toggle("next", open.some(isHere));
      element.classList.toggle("latest", latest.some(isHere));
      const name = game?.gravity ? `column ${fileName(column)}, row ` : fileName(column);
      const label = [`${name}${rows.length - row}`, stone || "empty", mark?.meaning]
        .filter(Boolean)
        .join(", ");
      const looks = `${label} ${mark?.kind} ${mark?.text}`;
      if (element.dataset.looks === looks) continue;
      [element.ariaLabel, element.dataset.looks] = [label, looks];
      const sign = mark ? [make("span", { class: mark.kind }, mark.text)] : [];
      element.replaceChildren(make("span", { class: `stone ${stone}` }), ...sign);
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

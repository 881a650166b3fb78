// The page's own sentences.

/** @import { Analysis, Outcome, Position, Game, Move } from "./types.js" */

const LONGEST_LIST = 26;

/**
 * Text with a capital and a full stop. The players' names stay small.
 * @param {string} text
 * @returns {string}
 */
export function sentence(text) {
  const capital = text.replace(/^(?![xo] )./, (first) => first.toUpperCase());
  // A full stop would be copied along with a command.
  return text.includes("forcewin solve") ? capital : capital.replace(/[^.?…]$/, "$&.");
}

/**
 * A distance as players count it, in the winner's moves.
 * @param {number} plies
 * @returns {number}
 */
export function turns(plies) {
  return Math.ceil(plies / 2);
}

/**
 * @param {number | null} plies
 * @returns {string}
 */
function distance(plies) {
  return plies === null ? "" : ` in ${counted(turns(plies), "move")}`;
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The names of moves. A long list is only counted.
 * @param {Game} game
 * @param {Move[]} moves
 * @returns {string}
 */
export function listed(game, moves) {
  if (moves.length > LONGEST_LIST) return `${moves.length} moves`;
  const sorted = moves.toSorted((a, b) => (a.column ?? 99) - (b.column ?? 99) || b.row - a.row);
  return `${game.gravity ? "column " : ""}${sorted.map((move) => move.name).join(", ")}`;
}

/**
 * @param {Game} game
 * @param {Move} move
 * @returns {string}
 */
export function moveName(game, move) {
  return game.gravity ? `column\u00a0${move.name}` : move.name;
}

/**
 * `~31%`. The sign tells an estimate from a result.
 * @param {number} chance
 * @returns {string}
 */
export function estimated(chance) {
  return `~${Math.round(100 * chance)}%`;
}

/**
 * @param {{ outcome: Outcome, plies: number | null }} rating
 * @param {boolean} isFinal
 * @returns {string}
 */
export function result({ outcome, plies }, isFinal) {
  const unknown = isFinal ? "not solved" : "still thinking";
  return { win: "wins", draw: "draws", loss: "loses", unknown }[outcome] + distance(plies);
}

/**
 * @param {Position} position
 * @returns {string}
 */
export function ending(position) {
  return sentence(position.ending ?? "");
}

/**
 * @param {Game} game
 * @param {Position} position
 * @param {Analysis} analysis
 * @returns {string}
 */
export function verdict(game, { turn }, { outcome, plies, best, done }) {
  const move = best ? ` with ${moveName(game, best)}` : "";
  return {
    win: `${turn} wins${distance(plies)}${move}.`,
    draw: `${turn} to move: a draw with best play.`,
    loss: `${turn} loses${distance(plies)}, whatever it plays.`,
    unknown: `${turn} to move. ${done ? "The outcome is unknown." : "Thinking…"}`,
  }[outcome];
}

/** @type {Record<string, string | undefined>} */
export const GAMES = {
  "3,3,3": "Tic-tac-toe",
  "4,4,4": "4×4 tic-tac-toe",
  "7,6,4,gravity": "Connect Four",
  "15,15,5": "Gomoku",
  "15,15,5,exact": "Gomoku, exactly five",
  "15,15,5,renju": "Renju",
};

/**
 * @param {Game} game
 * @returns {string}
 */
export function gameName({ name, columns, rows, k }) {
  return (
    GAMES[name] ?? [`${columns}×${rows}`, `${k} in a row`, ...name.split(",").slice(3)].join(", ")
  );
}

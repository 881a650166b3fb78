// A node of a study. What lies below it stays text until it is asked for, so that a tree of any size
// opens at once and takes little more memory than its file.

/** @import { Cell, Game, Player } from "../types.js" */

/**
 * The text below a node.
 * @typedef {object} Folded
 * @property {Uint8Array} bytes
 * @property {boolean} isNotable whether it has a proved result or the study's start
 * @property {() => Node[]} unfold
 */

export const SET_UP = ["AB", "AW", "AE"];

const FIRST_LETTER = "a".charCodeAt(0);
const [COMMENT, VALUE] = new TextEncoder().encode("C[");

export class Node {
  /** Its move as SGF has it, such as `B[hh]`, or nothing. */
  stone = "";
  /** @type {Map<string, string[]>} SGF's other properties. */
  properties = new Map();
  /** @type {Node | undefined} */
  parent;
  /** @type {Folded | undefined} */
  folded;
  /** @type {string | undefined} That of its position, once the solver has been asked. */
  key;
  /** @type {string | undefined} Why its move cannot be played, in place of a key. */
  flaw;
  /** @type {Node[]} */
  #children = [];

  /** @returns {Node[]} */
  get children() {
    if (this.folded) [this.#children, this.folded] = [this.folded.unfold(), undefined];
    return this.#children;
  }

  /** @returns {Player} the side that has made its move */
  get player() {
    return this.stone.startsWith("B") ? "x" : "o";
  }

  /** @returns {Cell | undefined} nothing for a pass */
  get cell() {
    return cellAt(this.stone.slice(2, -1));
  }

  /** Whether it is the root, or sets up stones or the side to move. The moves below it are counted from it. */
  get isAnchor() {
    return !this.parent || this.hasSetUp;
  }

  get hasSetUp() {
    return SET_UP.some((name) => this.value(name)) || (!this.stone && this.properties.has("PL"));
  }

  /** Whether it has a position of its own. Any other node only adds remarks to its parent's. */
  get isStep() {
    return this.stone !== "" || this.isAnchor;
  }

  /** @returns {Node[]} the steps that come next, the main line first */
  get branches() {
    return this.children.flatMap((child) => (child.isStep ? child : child.branches));
  }

  /** @returns {Node[]} itself, and the nodes that add remarks to it */
  get annotated() {
    return [this, ...this.children.flatMap((child) => (child.isStep ? [] : child.annotated))];
  }

  /** @returns {Node[]} the nodes from the root to this one */
  get path() {
    const path = [];
    for (let /** @type {Node | undefined} */ node = this; node; node = node.parent) path.push(node);
    return path.reverse();
  }

  /** @returns {Node[]} the steps from its anchor to this one */
  get line() {
    const steps = this.path.filter((node) => node.isStep);
    return steps.slice(steps.findLastIndex((node) => node.isAnchor));
  }

  /** @returns {Node} itself, or else the step that it adds remarks to */
  get step() {
    return this.isStep || !this.parent ? this : this.parent.step;
  }

  /** @returns {Node} */
  get anchor() {
    return this.line[0] ?? this;
  }

  /**
   * @param {string} name
   * @returns {string | undefined}
   */
  value(name) {
    return this.properties.get(name)?.[0];
  }

  /**
   * The name of its move, as the solver takes it.
   * @param {Game} game
   * @returns {string}
   */
  name({ gravity, rows }) {
    const { cell } = this;
    if (!cell) return "pass";
    return gravity ? String(cell.column + 1) : `${pointOf(cell)[0]}${rows - cell.row}`;
  }

  /** @returns {Generator<Node>} the nodes from here on that have a comment, in the order of the text */
  *commented() {
    if (this.value("C")) yield this;
    const { bytes } = this.folded ?? {};
    const mayHaveMore = bytes?.some((it, at) => it === COMMENT && bytes[at + 1] === VALUE) ?? true;
    if (mayHaveMore) for (const child of this.children) yield* child.commented();
  }

  /** @returns {Generator<Node>} the nodes from here on that have been unfolded or are notable */
  *notable() {
    yield this;
    if (this.folded?.isNotable ?? true) for (const child of this.children) yield* child.notable();
  }
}

/**
 * @param {Partial<Cell>} move
 * @returns {string} the letters of its column and its row, or none for a pass
 */
export function pointOf({ row, column }) {
  if (row === undefined || column === undefined) return "";
  return String.fromCharCode(FIRST_LETTER + column, FIRST_LETTER + row);
}

/**
 * @param {string} point
 * @returns {Cell | undefined}
 */
export function cellAt(point) {
  if (!/^[a-z]{2}/.test(point)) return undefined;
  return { row: point.charCodeAt(1) - FIRST_LETTER, column: point.charCodeAt(0) - FIRST_LETTER };
}

/**
 * @param {Player} player
 * @param {Partial<Cell>} move
 * @returns {string}
 */
export function stoneOf(player, move) {
  return `${colourOf(player)}[${pointOf(move)}]`;
}

/** @type {(player: Player) => string} */
export const colourOf = (player) => (player === "x" ? "B" : "W");

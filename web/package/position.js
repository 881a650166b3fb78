// Positions to hold and to play on. They ask a solver of their own on this thread, which never searches.

import { Reply, checked, request } from "./call.js";
import { compile } from "./files.js";
import { instantiate } from "./instance.js";

/** @import * as Api from "./forcewin.js" */

let reply = new Reply();

const answer = await instantiate(await compile(), {
  publish: (piece) => reply.add(piece),
  isWanted: () => true,
  load: () => new Uint8Array(),
});

/** @implements {Api.Position} */
export class Position {
  /** @type {{ text: Api.Board, legal_moves: Api.Move[], diagram: string }} */
  #facts;

  /**
   * @param {unknown} [position]
   * @param {object} [options]
   */
  constructor(position = "empty", options) {
    reply = new Reply();
    answer(request("position", position, checked(options)));
    const facts = (this.#facts = reply.result());
    this.game = this.#facts.text.game;
    this.board = this.#facts.text.board;
    this.turn = this.#facts.text.turn;
    /** @type {Api.Player | null} */
    this.winner = facts.winner;
    /** @type {boolean} */
    this.isOver = facts.is_over;
    this.forbidden = Object.freeze(this.#facts.text.forbidden ?? []);
    Object.freeze(this);
  }

  /** @returns {string[]} */
  legalMoves() {
    return this.#facts.legal_moves.map(({ name }) => name);
  }

  /** @type {Api.Position["play"]} */
  play(move) {
    // A missing move must be refused, and not be taken for no option.
    return new Position(this, { move: move ?? [] });
  }

  /** @returns {number[][]} */
  toArray() {
    return this.board.split("/").map((row) => Array.from(row, (sign) => ".xo".indexOf(sign)));
  }

  /** @type {Api.Position["equals"]} */
  equals(other) {
    return JSON.stringify(this) === JSON.stringify(other);
  }

  /** @returns {Api.Board} */
  toJSON() {
    return { ...this.#facts.text };
  }

  /** @returns {string} */
  toString() {
    return this.#facts.diagram.trimEnd();
  }
}

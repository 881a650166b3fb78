// From a function's arguments to a request, and from the solver's pieces to its result.

import { SolverError } from "./error.js";

/** @import { Request } from "./messages.js" */

/** More than any request may have, so that the solver refuses what is cut here. */
export const MOST_BYTES = (64 << 20) + 1;

/** @type {Record<string, string>} */
const STONES = { 0: ".", 1: "x", 2: "o", "-1": "o" };

/**
 * @param {string} name
 * @param {unknown} input a position, a record or a proof
 * @param {object} options
 * @returns {Request}
 */
export function request(name, input, options) {
  const json = JSON.stringify(options, (key, value) => {
    // JSON would turn it into null, which lifts a limit.
    if (Number.isNaN(value) || value === -Infinity) throw refusal(`${key} cannot be ${value}`);
    return value;
  });
  return { address: `package/${name}?${json}`, body: bytes(input).slice(0, MOST_BYTES) };
}

/**
 * @param {unknown} options
 * @returns {Record<string, any>}
 */
export function checked(options = {}) {
  if (typeof options === "object" && options !== null) return options;
  throw refusal(`the options are an object, such as { game: "gomoku" }, not ${String(options)}`);
}

/**
 * @param {any} input
 * @returns {Uint8Array}
 */
function bytes(input) {
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  // A Buffer of Node.js would not be copied by its own `slice`.
  if (input instanceof Uint8Array) {
    return new Uint8Array(input.buffer, input.byteOffset, input.length);
  }
  return new TextEncoder().encode(text(input));
}

/**
 * @param {any} input
 * @returns {string}
 */
function text(input) {
  if (typeof input === "string") return input;
  if (typeof input?.board === "string") return JSON.stringify(input);
  if (Array.isArray(input) && input.every((it) => typeof it === "string")) return input.join(" ");
  if (Array.isArray(input) && input.every(Array.isArray)) {
    return input.map((row) => Array.from(row, stone).join("")).join("/");
  }
  throw refusal("expected text, bytes, a Position, a list of moves' names or rows of numbers");
}

/**
 * @param {unknown} number
 * @returns {string}
 */
function stone(number) {
  const sign = typeof number === "number" && STONES[number];
  if (sign) return sign;
  throw refusal(`a cell is 0 if empty, 1 for x, and 2 or -1 for o, not ${String(number)}`);
}

/** @type {(error: string) => SolverError} */
const refusal = (error) => new SolverError({ error });

/** Collects the pieces of one answer. */
export class Reply {
  /** @type {any[]} */
  #lines = [];
  /** @type {Uint8Array | undefined} */
  #proof;

  /**
   * @param {Uint8Array} piece
   * @returns {object | undefined} the partial result, if it is one
   */
  add(piece) {
    if (piece[0] !== "{".charCodeAt(0)) return void (this.#proof = piece);
    const lines = new TextDecoder().decode(piece).trimEnd().split("\n");
    const [first] = (this.#lines = lines.map((line) => JSON.parse(line)));
    if (first.warning) console.warn(`forcewin: ${first.warning}`);
    return first.advice || first.reviewed ? first : undefined;
  }

  /** @returns {any} */
  result() {
    const last = this.#lines.at(-1);
    // An invalid proof is an answer.
    if (last.error && !("valid" in last)) throw new SolverError(last);
    if (typeof last.summary === "object") return { moves: this.#lines.slice(0, -1), ...last };
    return this.#proof ? { ...last, proof: this.#proof } : last;
  }
}

// A study's text. Only clean SGF in UTF-8 is read here: the solver rewrites every file that is opened.

import { Refusal } from "../refusal.js";
import { Node } from "./node.js";

/** @typedef {string | Uint8Array} Piece */

const [OPEN, CLOSE, NODE, VALUE, VALUE_END, ESCAPE, OURS, PROVED, START] = new TextEncoder().encode(
  "();[]\\FPS",
);

/** Where a longer variation ends is remembered. A shorter one is scanned again. */
const LONG = 4096;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

class Text {
  /** @type {Map<number, number>} */
  #ends = new Map();
  /** @type {number[]} Where each `FP` and `FS` stands. */
  #notable = [];
  #scanned = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /**
   * The first node of each variation between two places.
   * @param {number} at
   * @param {number} end
   * @param {Node} [parent]
   * @returns {Node[]}
   */
  variations(at, end, parent) {
    if (at < end && this.bytes[at] === NODE) return [this.#node(at, end, parent)];
    const nodes = [];
    for (; at < end; at++) {
      if (this.bytes[at] !== OPEN) continue;
      const close = this.#ends.get(at) ?? this.#scan(at);
      nodes.push(this.#node(at + 1, close, parent));
      at = close;
    }
    return nodes;
  }

  /**
   * @param {number} start where its `;` is
   * @param {number} end where its variation ends
   * @param {Node} [parent]
   * @returns {Node}
   */
  #node(start, end, parent) {
    const [node, { bytes }] = [new Node(), this];
    let [at, name] = [start + 1, ""];
    for (let from = at; at < end && bytes[at] !== NODE && bytes[at] !== OPEN; at++) {
      if (bytes[at] !== VALUE) continue;
      name = decoder.decode(bytes.subarray(from, at)) || name;
      from = this.#valueEnd(at) + 1;
      const value = decoder.decode(bytes.subarray(at + 1, from - 1)).replace(/\\(.)/gs, "$1");
      if (name === "B" || name === "W") node.stone = `${name}[${value}]`;
      else if (node.properties.has(name)) node.properties.get(name)?.push(value);
      else node.properties.set(name, [value]);
      at = from - 1;
    }
    node.parent = parent;
    node.folded = {
      bytes: bytes.subarray(at, end),
      isNotable: this.#notableAfter(at) < end,
      unfold: () => this.variations(at, end, node),
    };
    return node;
  }

  /**
   * @param {number} at where a variation opens
   * @returns {number} where it closes
   */
  #scan(at) {
    const [{ bytes }, isNew] = [this, at >= this.#scanned];
    const opened = [];
    for (; at < bytes.length; at++) {
      if (bytes[at] === VALUE) {
        const isNotable =
          bytes[at - 2] === OURS && (bytes[at - 1] === PROVED || bytes[at - 1] === START);
        if (isNotable && isNew) this.#notable.push(at);
        at = this.#valueEnd(at);
      } else if (bytes[at] === OPEN) {
        opened.push(at);
      } else if (bytes[at] === CLOSE) {
        const start = opened.pop() ?? at;
        if (at - start > LONG) this.#ends.set(start, at);
        this.#scanned = Math.max(this.#scanned, at);
        if (opened.length === 0) return at;
      }
    }
    throw new Refusal({ error: "the study that the browser has stored is cut off" });
  }

  /**
   * @param {number} at where a value opens
   * @returns {number} where it closes
   */
  #valueEnd(at) {
    const { bytes } = this;
    while (at < bytes.length && bytes[at] !== VALUE_END) at += bytes[at] === ESCAPE ? 2 : 1;
    return at;
  }

  /**
   * @param {number} at
   * @returns {number} the first notable place from there on
   */
  #notableAfter(at) {
    let [low, high] = [0, this.#notable.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = (this.#notable[middle] ?? 0) < at ? [middle + 1, high] : [low, middle];
    }
    return this.#notable[low] ?? Infinity;
  }
}

/**
 * @param {Uint8Array} bytes
 * @returns {Node[]} the root of each tree
 */
export function parse(bytes) {
  return new Text(bytes).variations(0, bytes.length);
}

/**
 * @param {Iterable<[string, string[]]>} properties
 * @returns {string}
 */
export function written(properties) {
  const bracketed = (/** @type {string} */ value) => `[${value.replace(/[\\\]]/g, "\\$&")}]`;
  return Array.from(properties, ([name, values]) => name + values.map(bracketed).join("")).join("");
}

/**
 * Adds the text of a node and all below it, without its first `;`.
 * @param {Node} node
 * @param {Piece[]} pieces
 * @returns {Piece[]}
 */
export function write(node, pieces) {
  pieces.push(node.stone + written(node.properties));
  if (node.folded) pieces.push(node.folded.bytes);
  else
    for (const child of node.children) {
      const isVariation = node.children.length > 1;
      pieces.push(isVariation ? "\n(;" : ";");
      write(child, pieces).push(isVariation ? ")" : "");
    }
  return pieces;
}

/**
 * @param {Piece[]} pieces
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function joined(pieces) {
  const parts = pieces.map((piece) => (typeof piece === "string" ? encoder.encode(piece) : piece));
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}

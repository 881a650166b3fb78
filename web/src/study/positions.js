// The positions at a study's nodes. The solver works them out, since the page knows no rules.

import * as api from "../api.js";
import { Refusal } from "../refusal.js";
import { setUpOf } from "./changes.js";

/** @import { Node } from "./node.js" */
/** @import { Game, Start } from "../types.js" */

/** One request names about so many nodes. */
const BATCH = 2000;

/** @type {WeakMap<Node, Start>} */
export const starts = new WeakMap();

/**
 * The position at an anchor.
 * @param {Game} game
 * @param {Node} anchor
 * @param {AbortSignal} signal
 * @returns {Promise<Start>}
 */
export async function startAt(game, anchor, signal) {
  const known = starts.get(anchor);
  if (known) return known;
  const nodes = anchor.path.map((node) => `;${node.stone}${setUpOf(node)}`);
  const next = anchor.branches.find(({ stone }) => stone)?.stone[0];
  const turn = next && !anchor.value("PL") ? `PL[${next}]` : "";
  const record = new Blob([`(${nodes.join("")}${turn})`]);
  const { position, warnings } = await api.ask("read", record, signal, { as: game.name });
  if (warnings[0])
    throw new Refusal({ error: `this set-up cannot be reached: ${warnings[0].error}` });
  const start = { game: game.name, start: position.board, turn: position.turn };
  starts.set(anchor, start);
  return start;
}

/**
 * Gives each of some nodes below an anchor its key, or else its flaw.
 * @param {Start} start the anchor's position
 * @param {Node[]} wanted
 * @param {AbortSignal} signal
 */
export async function identify(start, wanted, signal) {
  const waiting = wanted.filter(({ key, flaw, stone }) => stone && !key && !flaw);
  while (waiting.length > 0) {
    /** @type {Map<Node, number>} */
    const numbers = new Map();
    const nodes = [];
    while (nodes.length < BATCH && waiting.length > 0) {
      let parent = 0;
      for (const node of waiting.pop()?.line.slice(1) ?? []) {
        const { stone, cell } = node;
        if (!numbers.has(node))
          numbers.set(node, nodes.push([parent, stone[0], cell ? [cell.row, cell.column] : null]));
        parent = numbers.get(node) ?? 0;
      }
    }
    const reached = await api.ask("keys", { ...start, moves: [], tree: nodes }, signal);
    for (const [node, number] of numbers) Object.assign(node, reached[number - 1]);
  }
}

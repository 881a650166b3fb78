// Results on a study's nodes: `FP` is proved here, and `FC` only claimed by a file.

import { bestMove, learn, relate, resultOf } from "../results.js";
import { setting } from "./changes.js";
import { pointOf } from "./node.js";

/** @import { Change } from "./changes.js" */
/** @import { Node } from "./node.js" */
/** @import { Study } from "./study.js" */
/** @import { Move, Result, View } from "../types.js" */

const [PROVED, CLAIMED] = ["FP", "FC"];

/** @type {WeakMap<Study, Map<string, Result>>} */
const claims = new WeakMap();

/** @type {(text: string | undefined) => Result | undefined} */
const asResult = (text) => (text === "x" || text === "o" || text === "draw" ? text : undefined);

/** @type {(node: Node) => Result | undefined} */
export const provedAt = (node) => resultOf(node.key) ?? asResult(node.value(PROVED));

/** @type {(study: Study, node: Node) => Result | undefined} */
export const claimedAt = (study, node) =>
  asResult(node.value(CLAIMED)) ?? claims.get(study)?.get(node.key ?? "");

/**
 * Brings some nodes and all that is known into step, and backs results up through them.
 * @param {Study} study
 * @param {Node[]} nodes each after its parent
 */
export function reconcile(study, nodes) {
  const claimed = claims.get(study) ?? new Map();
  claims.set(study, claimed);
  for (const node of nodes) {
    const [proved, claim] = [PROVED, CLAIMED].map((name) => asResult(node.value(name)));
    if (node.key && proved) learn(node.key, proved);
    if (node.key && claim) claimed.set(node.key, claim);
  }
  for (const node of [...nodes.toReversed(), ...nodes]) {
    const moves = node.folded ? [] : node.branches.filter(({ stone }) => stone);
    if (node.key)
      relate(
        node.key,
        moves.flatMap(({ key }) => key ?? []),
      );
  }
  const changes = nodes.flatMap((node) => recording(study, node));
  if (changes.length > 0) study.change(changes);
}

/**
 * Stores the best move of the node on show, or else learns the one that was stored.
 * @param {Study} study
 * @param {Node} node
 * @param {View} view
 */
export function reconcileBest(study, node, view) {
  const [stored, point] = node.properties.get(PROVED) ?? [];
  const next = view.next[view.position.legal.findIndex((move) => pointOf(move) === point)];
  const result = asResult(stored);
  if (next && result) learn(next, result);
  recordBest(study, node, bestMove(view));
}

/**
 * @param {Study} study
 * @param {Node} node
 * @param {Move | null | undefined} best a move that is proved to keep its result
 */
export function recordBest(study, node, best) {
  const changes = recording(study, node, best);
  if (changes.length > 0) study.change(changes);
}

/**
 * @param {Study} study
 * @param {Node} node
 * @param {Move | null} [best]
 * @returns {Change[]} one, if the node lacks something that is known
 */
function recording(study, node, best) {
  const result = node.key?.startsWith("=") ? undefined : resultOf(node.key);
  const values = result ? [result, ...(best ? [pointOf(best)] : [])] : [];
  const isNews = values.length > (node.properties.get(PROVED)?.length ?? 0);
  return isNews && study.has(node) ? [setting(node, PROVED, values)] : [];
}

// Changes to a study. Each is SGF too: the way from the root to a node, and what is new there. The same
// text changes the tree in this tab, is stored, and reaches the other tabs. docs/studies.md has the format.

import { Node } from "./node.js";
import { joined, write, written } from "./sgf.js";

/** @import { Piece } from "./sgf.js" */

/** Which of several children with the same move is meant, and a node's new place among its siblings. */
const [TWIN, ORDER] = ["FN", "FO"];

/** @typedef {Uint8Array<ArrayBuffer>} Change */

/**
 * @param {Node} node
 * @param {string} stone
 * @returns {Node[]}
 */
function twins({ children }, stone) {
  return children.filter((child) => child.stone === stone);
}

/**
 * @param {Node} node
 * @param {Piece[]} rest
 * @returns {Change}
 */
function at(node, rest) {
  const steps = node.path.map((step) => {
    const twin = step.parent ? twins(step.parent, step.stone).indexOf(step) : 0;
    return `;${step.stone}${twin > 0 ? `${TWIN}[${twin}]` : ""}`;
  });
  return joined([`(${steps.join("")}`, ...rest, ")"]);
}

/** @type {(node: Node, stones: string[]) => Change} */
export const adding = (node, stones) => at(node, [stones.map((stone) => `;${stone}`).join("")]);

/** @type {(node: Node, name: string, values: string[]) => Change} */
export const setting = (node, name, values) =>
  at(node, [written([[name, values.length > 0 ? values : [""]]])]);

/** @type {(node: Node, place: number) => Change} */
export const moving = (node, place) => setting(node, ORDER, [String(place)]);

/** @type {(node: Node) => Change} */
export const deleting = (node) => setting(node, ORDER, []);

/**
 * What would bring a node back, with all below it, once it has been deleted.
 * @param {Node} node
 * @returns {Change}
 */
export function restoring(node) {
  const parent = node.parent ?? node;
  const head = `;${TWIN}[new]${ORDER}[${parent.children.indexOf(node)}]`;
  return at(parent, write(node, [head]));
}

/**
 * @param {Node} node
 * @param {Node} change the node of a change that stands for it
 */
export function merge(node, change) {
  for (const [name, values] of change.properties) {
    if (values[0] === "") node.properties.delete(name);
    else if (name !== TWIN && name !== ORDER) node.properties.set(name, values);
  }
  for (const child of change.children) {
    const [twin, order] = [child.value(TWIN), child.value(ORDER)];
    const known = twins(node, child.stone)[Number(twin ?? 0)];
    const own = known ?? (twin === "new" ? child : new Node());
    [own.parent, own.stone] = [node, child.stone];
    if (!known) node.children.push(own);
    if (order !== undefined) node.children.splice(node.children.indexOf(own), 1);
    if (order) node.children.splice(Number(order), 0, own);
    if (own !== child) merge(own, child);
    else for (const name of [TWIN, ORDER]) own.properties.delete(name);
  }
}

// Changes to a study. Each is SGF too: the way from the root to a node, and what is new there. The same
// text changes the tree in this tab, is stored, and reaches the other tabs. docs/studies.md has the format.

import { Node, SET_UP } from "./node.js";
import { joined, parse, write, written } from "./sgf.js";

/** @import { Piece } from "./sgf.js" */

/** Which of several children with the same move is meant, and a node's new place among its siblings. */
const [TWIN, ORDER] = ["FN", "FO"];

/** @typedef {Uint8Array<ArrayBuffer>} Change */

/**
 * @param {Node} node
 * @returns {string} the properties beside its move that bear on its position
 */
export function setUpOf({ properties }) {
  return written([...properties].filter(([name]) => name === "PL" || SET_UP.includes(name)));
}

/**
 * Twins have one position, so a result that reaches the wrong one is still true.
 * @param {Node} parent
 * @param {string} stone
 * @param {string} setUp
 * @returns {Node[]}
 */
function twins({ children }, stone, setUp) {
  return children.filter((child) => child.stone === stone && setUpOf(child) === setUp);
}

/**
 * @param {Node} node
 * @returns {string} the way to it, which holds however its siblings are ordered, unless they are twins
 */
export function addressOf(node) {
  const steps = node.path.map((step) => {
    const setUp = step.parent ? setUpOf(step) : "";
    const twin = step.parent ? Math.max(0, twins(step.parent, step.stone, setUp).indexOf(step)) : 0;
    const values = [String(twin), ...(setUp ? [setUp] : [])];
    return `;${step.stone}${twin > 0 || setUp ? written([[TWIN, values]]) : ""}`;
  });
  return steps.join("");
}

/**
 * @param {Node} node
 * @param {Node} step a node of a change
 * @returns {Node | undefined} the child that it stands for
 */
function meant(node, step) {
  const [twin = 0, setUp = ""] = step.properties.get(TWIN) ?? [];
  return twins(node, step.stone, setUp)[Number(twin)];
}

/**
 * @param {Node} root
 * @param {string} address
 * @returns {Node} the node there, or else the last one on the way that the tree has
 */
export function locate(root, address) {
  let [node, step] = [root, parse(joined([`(${address})`]))[0]?.children[0]];
  for (let next; step && (next = meant(node, step)); step = step.children[0]) node = next;
  return node;
}

/** @type {(node: Node, rest: Piece[]) => Change} */
const at = (node, rest) => joined([`(${addressOf(node)}`, ...rest, ")"]);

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
    const [[twin, setUp] = [], order] = [child.properties.get(TWIN), child.value(ORDER)];
    const known = meant(node, child);
    // Another tab has deleted that set-up, and the moves after it mean nothing without it.
    if (!known && setUp) continue;
    const own = known ?? (twin === "new" ? child : new Node());
    [own.parent, own.stone] = [node, child.stone];
    if (!known) node.children.push(own);
    if (order !== undefined) node.children.splice(node.children.indexOf(own), 1);
    if (order) node.children.splice(Number(order), 0, own);
    if (own !== child) merge(own, child);
    else for (const name of [TWIN, ORDER]) own.properties.delete(name);
  }
}

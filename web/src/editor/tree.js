// The tree of variations. A large one is shown around the line that is on the board.

import { byId, make, reveal } from "../dom.js";
import { attempt, button, enqueue } from "../errors.js";
import * as results from "../results.js";
import * as session from "../session.js";
import { counted } from "../words.js";
import { identify, starts } from "../study/positions.js";
import { events } from "../study/study.js";
import { claimedAt, provedAt, reconcile, reconcileBest } from "../study/verdicts.js";

/** @import { Node } from "../study/node.js" */
/** @import { Study } from "../study/study.js" */

/** Beside the line on show and its first alternatives, the tree shows about so many nodes. */
const ROOM = 200;
const ALTERNATIVES = 4;
/** How many letters of a comment stand in the tree. */
const EXCERPT = 48;

/** @type {WeakSet<Node>} Those whose branches the user has asked for. */
const expanded = new WeakSet();
/** @type {WeakMap<Node, HTMLElement>} */
const buttons = new WeakMap();
/** @type {WeakSet<Study>} Those whose stored results have been asked about. */
const recalled = new WeakSet();
/** @type {Map<Node, number>} Each node on show, with the number of its move. */
let shown = new Map();
/** The order of those nodes, and the number of branches of each. */
let shape = /** @type {unknown[]} */ ([]);
/** @type {HTMLElement | undefined} The button of the node on the board. */
let marked;
let [isDue, lifetime] = [false, new AbortController()];

/** Moves the mark to the node on the board. If the tree shows that already, the rest can wait a moment. */
export function showTree() {
  const node = session.shown()?.node;
  if (!node || !shown.has(node)) return update();
  point(node);
  redraw();
}

/** @param {Node} node */
function point(node) {
  const [list, own] = [byId("moves"), buttons.get(node)];
  if (!own || own === marked) return;
  const hadFocus = list.contains(document.activeElement);
  // One stop for the Tab key is enough, since the arrow keys step through the tree.
  if (marked) [marked.ariaCurrent, marked.tabIndex] = [null, -1];
  [own.ariaCurrent, own.tabIndex, marked] = ["step", 0, own];
  // Measuring now would lay the page out twice.
  requestAnimationFrame(() => reveal(list, own));
  if (hadFocus) own.focus({ preventScroll: true });
}

/** Draws the tree, and then asks for the positions of the nodes that are new on show. */
function update() {
  const now = session.shown();
  if (!now) return;
  const { study, line, node } = now;
  const [anchor = node] = line;
  draw(now);
  point(node);

  const stored = recalled.has(study) ? [] : [...study.root.notable()].filter(provedAt);
  const wanted = [...stored, ...shown.keys()].filter(
    (it) => it.stone && !it.key && !it.flaw && it.anchor === anchor,
  );
  const start = starts.get(anchor);
  if (!start || wanted.length === 0) return;
  lifetime.abort();
  lifetime = new AbortController();
  attempt(async () => {
    await identify(start, wanted, lifetime.signal);
    recalled.add(study);
    reconcile(study, stored);
    redraw();
  });
}

/** Many changes in a row make one drawing. */
function redraw() {
  if (!isDue) setTimeout(() => ((isDue = false), update()), 50);
  isDue = true;
}

for (const name of ["edit", "remote"]) events.addEventListener(name, redraw);
results.events.addEventListener("learnt", redraw);

/** @param {session.Shown} now */
function draw({ study, line, node, view }) {
  shown = choose(study.root, line);
  // Each click of a set-up makes a study, which a result would have stored.
  if (document.body.dataset.tab !== "setup") {
    reconcile(study, [...shown.keys()]);
    reconcileBest(study, node, view);
  }
  for (const [each, number] of shown) label(study, each, number);

  const next = [...shown.keys()].flatMap((it) => [it, it.branches.length]);
  if (next.length === shape.length && next.every((it, index) => it === shape[index])) return;
  shape = next;
  const [list, focus] = [byId("moves"), document.activeElement];
  // The node on the board stays where it was on the screen.
  const place = () => (marked?.isConnected ? marked.offsetTop : NaN);
  const [{ scrollTop }, before] = [list, place()];
  list.replaceChildren(...variation(study.root));
  list.scrollTop = scrollTop + (place() - before || 0);
  if (focus instanceof HTMLElement && list.contains(focus)) focus.focus({ preventScroll: true });
}

/**
 * The nodes to show, each after its parent: the line, and then the others breadth first.
 * @param {Node} root
 * @param {Node[]} line
 * @returns {Map<Node, number>}
 */
function choose(root, line) {
  const [chosen, way] = [new Map([[root, 0]]), new Set(line.at(-1)?.path)];
  let room = ROOM;
  for (const [node, number] of chosen) {
    const { branches } = node;
    const share = way.has(node) ? ALTERNATIVES : 0;
    const most = expanded.has(node) || branches.length <= room ? Infinity : share;
    for (const [index, branch] of branches.entries()) {
      if (index >= most && !way.has(branch)) continue;
      chosen.set(branch, branch.stone ? number + 1 : 0);
      room -= way.has(branch) ? 0 : 1;
    }
  }
  return chosen;
}

/**
 * @param {Node} first
 * @returns {HTMLElement[]} its main line, with a block for each variation after the move that it replaces
 */
function variation(first) {
  const parts = [buttons.get(first) ?? make("span")];
  for (let /** @type {Node | undefined} */ node = first; node;) {
    const [from, { branches }] = /** @type {[Node, Node]} */ ([node, node]);
    const [main, ...others] = branches.filter((branch) => shown.has(branch));
    if (main) parts.push(buttons.get(main) ?? make("span"));
    parts.push(...others.map((it) => make("div", { class: "variation" }, ...variation(it))));
    const hidden = branches.length - others.length - (main ? 1 : 0);
    if (hidden > 0) {
      const more = button(() => (expanded.add(from), update()), `+${hidden}`);
      [more.className, more.tabIndex] = ["more", -1];
      more.ariaLabel = `+${hidden}: show ${counted(hidden, "more move")}`;
      parts.push(more);
    }
    node = main;
  }
  return parts;
}

/**
 * Makes or updates a node's button.
 * @param {Study} study
 * @param {Node} node
 * @param {number} number
 */
function label(study, node, number) {
  const element = buttons.get(node) ?? button(() => enqueue(() => session.goTo(node)));
  if (!buttons.has(node)) element.tabIndex = -1;
  buttons.set(node, element);
  const proved = provedAt(node);
  const result = proved ?? claimedAt(study, node);
  const comment = node.value("C")?.trim().slice(0, EXCERPT) ?? "";
  const looks = [number, result, proved, node.flaw, node.value("HO"), comment].join();
  if (element.dataset.looks === looks) return;
  element.dataset.looks = looks;
  element.classList.toggle("flawed", node.flaw !== undefined);
  element.classList.toggle("hotspot", node.properties.has("HO"));
  const name = node.parent ? "Set-up" : "Start";
  const move = `${node.player} ${node.name(study.info.game)}`;
  element.replaceChildren(...(node.stone ? [make("small", {}, `${number}.`), move] : [name]));
  if (result) {
    const words = result === "draw" ? "draw" : `${result} wins`;
    const outcome = results.outcomeFor(node.player, result);
    const text = (node.stone ? outcome.charAt(0).toUpperCase() : words) + (proved ? "" : "?");
    const title = proved ? `Proved: ${words}` : `The file claims: ${words}`;
    const kind = `badge ${proved ? (node.stone ? outcome : "draw") : "claim"}`;
    element.append(make("span", { class: kind, role: "img", title }, text));
  }
  if (comment) element.append(make("i", {}, comment));
}

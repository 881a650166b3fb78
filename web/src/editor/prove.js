// Prove this branch: works through a branch's open nodes in the background, in rounds of growing effort.

import * as api from "../api.js";
import { byId } from "../dom.js";
import { on } from "../errors.js";
import { outcomeFor } from "../results.js";
import * as session from "../session.js";
import { counted } from "../words.js";
import { addressOf, deleting, locate, restoring } from "../study/changes.js";
import { stoneOf } from "../study/node.js";
import { identify, starts } from "../study/positions.js";
import { joined } from "../study/sgf.js";
import { follow } from "../study/study.js";
import { provedAt, reconcile } from "../study/verdicts.js";

/** @import { Node } from "../study/node.js" */
/** @import { Study } from "../study/study.js" */
/** @import { Player, Start } from "../types.js" */

/** The nodes for each search of the first round, and how many times as many each later round has. */
const [FIRST_NODES, GROWTH] = [20_000, 4];

/** @type {Prover | undefined} */
let running;

class Prover {
  stop = new AbortController();
  nodes = FIRST_NODES;
  /** How many nodes this round has left open. */
  open = 0;
  round = 1;
  /** @type {Node[][]} The lines that all rounds have added. */
  added = [];
  /** @type {WeakSet<Node>} Those that are proved and have all their defences, as has all below them. */
  #finished = new WeakSet();
  /** @type {WeakSet<Node>} The same without what is below them. */
  #settled = new WeakSet();

  /**
   * @param {Study} study
   * @param {Start} start
   */
  constructor(study, start) {
    this.study = study;
    this.start = start;
  }

  /**
   * Visits a node after its moves, since the deepest are the easiest and settle the others.
   * @param {Node} node
   */
  async visit(node) {
    if (this.#finished.has(node) || !this.study.has(node)) return;
    const moves = async () => {
      const all = node.branches.filter(({ stone }) => stone);
      await identify(this.start, all, this.stop.signal);
      return all.filter(({ key }) => key);
    };
    for (const move of await moves()) await this.visit(move);
    reconcile(this.study, [...node.line, ...(await moves())]);
    if (!this.#settled.has(node) && !node.key?.startsWith("="))
      await this.#settle(node, await moves());
    const after = await moves();
    reconcile(this.study, [...node.line, ...after]);
    if (!provedAt(node)) return void this.open++;
    this.#settled.add(node);
    if (after.every((move) => this.#finished.has(move))) this.#finished.add(node);
  }

  /**
   * @param {Node} node
   * @param {Node[]} moves
   */
  async #settle(node, moves) {
    /** @type {[Player, Player]} */
    const sides = node.key?.startsWith("x") ? ["x", "o"] : ["o", "x"];
    const outcomes = moves.map((move) => outcomeFor(sides[0], provedAt(move)));
    if (outcomes.includes("win")) return;
    const { game } = this.study.info;
    const names = node.line.slice(1).map((it) => it.name(game));
    const [place, added] = [names.slice(-4).join(" ") || "the start", this.added.flat().length];
    tell(
      `Proving ${place}. Round ${this.round} has left ${this.open} open so far; ${counted(added, "move")} added.`,
    );
    const refuted = moves.length > 0 && outcomes.every((outcome) => outcome === "loss");
    const listed = moves.flatMap(({ key }) => key ?? []);
    const asked = { ...this.start, moves: names, nodes: this.nodes, listed, refuted };
    const { lines } = await api.ask("settle", asked, this.stop.signal);
    for (const line of this.study.has(node) ? lines : []) {
      const stones = line.map((move, index) => stoneOf(sides[index % 2] ?? "x", move));
      const old = follow(node, stones).length;
      const nodes = this.study.add(node, stones);
      if (old < nodes.length) this.added.push(nodes.slice(old));
      await identify(this.start, nodes, this.stop.signal);
      reconcile(this.study, nodes);
      // What is added with its proof is not extended, or the tree would become the whole proof.
      for (const each of nodes.filter(provedAt)) this.#finished.add(each);
    }
  }
}

/** @param {string} text */
function tell(text) {
  byId("proving").textContent = text;
}

/** @param {session.Shown} shown */
async function prove({ study, node }) {
  const start = starts.get(node.anchor);
  if (!start) return;
  const prover = (running = new Prover(study, start));
  study.info.isKept = true;
  byId("prove").textContent = "Stop proving the branch";
  let end = "Stopped. What was proved stays.";
  try {
    do {
      prover.open = 0;
      await prover.visit(node);
      prover.round++;
      prover.nodes = Math.min(prover.nodes * GROWTH, Number.MAX_SAFE_INTEGER);
    } while (prover.open > 0);
    const result = study.has(node) && provedAt(node);
    const added = `${counted(prover.added.flat().length, "move")} that the tree lacked`;
    end = `Proved: ${result === "draw" ? "a draw" : `${result} wins`}. Added ${added}.`;
    if (!result) end = "Stopped, since the branch was deleted, or changed in another tab.";
  } finally {
    running = undefined;
    // All that it has added is one edit. A line below another goes and comes back with that.
    const firsts = prover.added.flatMap(([first]) => (first && study.has(first) ? first : []));
    const tops = firsts.filter((it) => !it.parent?.path.some((above) => firsts.includes(above)));
    const now = () =>
      tops
        .map((it) => locate(study.root, addressOf(it)))
        .filter((it, index) => it.stone === tops[index]?.stone);
    if (tops.length > 0)
      study.edit(node, "proving", [], () => tops.map(deleting)).redo = () =>
        joined(now().map(restoring));
    byId("prove").textContent = "Prove this branch";
    tell(study === session.shown()?.study ? end : "");
  }
}

on("prove", "click", () => {
  const shown = session.shown();
  return running ? running.stop.abort() : shown && prove(shown);
});

session.events.addEventListener("study", () => {
  running?.stop.abort();
  tell("");
});

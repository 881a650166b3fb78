// Trace: the textbook search, one step at a time.

import * as api from "../api.js";
import * as board from "../board.js";
import { byId, enable, make, reveal } from "../dom.js";
import { on } from "../errors.js";
import { marked, plainScene } from "../hints.js";
import { keep, kept } from "../kept.js";
import * as session from "../session.js";

/** @import { Mode, TraceNode } from "../types.js" */

/**
 * The search enters a node, cuts its remaining moves, or leaves it with a value.
 * @typedef {{ kind: "enter" | "cut" | "leave", node: TraceNode, depth: number }} Step
 * @typedef {{ element: HTMLElement, step: Step, first: number, last: number }} Row
 */

const slider = byId("trace-step", HTMLInputElement);
/** @type {Step[]} */
let steps = [];
/** @type {Row[]} */
let rows = [];

/** @type {Mode} */
export const trace = {
  async show(view, signal) {
    board.draw({ ...plainScene(view), open: [] });
    steps = [];
    byId("trace-view").hidden = true;
    byId("trace-key").textContent = view.untraceable
      ? `The trace follows textbook alpha-beta node by node. ${view.untraceable}`
      : "";
    if (view.untraceable) return board.headline("This position is too large to trace.", null);
    board.busy("Running alpha-beta…", null);

    const { key, costs, root } = await api.ask("trace", session.spec(), signal);
    steps = stepsOf(root, 0);
    byId("trace-key").textContent = key;
    const table = costs.flatMap(({ method, text }) => [
      make("dt", {}, method),
      make("dd", {}, text),
    ]);
    byId("trace-costs").replaceChildren(...table);
    makeRows();
    byId("trace-view").hidden = false;
    slider.max = String(steps.length - 1);
    go(kept.trace?.game === session.key() ? kept.trace.step : 0);
  },

  arrow: (direction) => go(slider.valueAsNumber + direction),
};

on("trace-back", "click", () => go(slider.valueAsNumber - 1));
on("trace-next", "click", () => go(slider.valueAsNumber + 1));
on("trace-cut", "click", () => go(nextCut(slider.valueAsNumber)));
slider.addEventListener("input", () => go(slider.valueAsNumber));

/**
 * @param {TraceNode} node
 * @param {number} depth
 * @returns {Step[]}
 */
function stepsOf(node, depth) {
  /** @type {(kind: Step["kind"], isTaken: boolean) => Step[]} */
  const step = (kind, isTaken) => (isTaken ? [{ kind, node, depth }] : []);
  const below = node.children.flatMap((child) => stepsOf(child, depth + 1));
  return [
    ...step("enter", below.length > 0),
    ...below,
    ...step("cut", node.cut.length > 0),
    ...step("leave", true),
  ];
}

/** @param {number} index */
function go(index) {
  const step = steps[index];
  if (!step) return;
  slider.valueAsNumber = index;
  keep({ trace: { game: session.key(), step: index } });
  enable("trace-back", index > 0);
  enable("trace-next", index < steps.length - 1);
  enable("trace-cut", nextCut(index) >= 0);

  const { kind, node } = step;
  const marks = marked(kind === "cut" ? node.cut : [], "cut", "cut", "mark cut");
  board.draw({ board: node.board, run: node.run, latest: node.cell ? [node.cell] : [], marks });
  const below = node.hidden > 0 ? `, from ${node.hidden.toLocaleString("en")} more below` : "";
  const titles = {
    enter: `${node.name}: ${node.role} begins with ${node.window}`,
    cut: `Cut-off: ${node.cutReason}`,
    leave: `${node.name}: ${node.role}, value ${node.value}${below}`,
  };
  board.headline(titles[kind], null);
  showRows(index);
}

/**
 * @param {number} index
 * @returns {number} the first step after it that is a cut-off, or -1
 */
function nextCut(index) {
  return steps.findIndex(({ kind }, other) => other > index && kind === "cut");
}

/** Makes a row for each node and each cut. A click on it goes to its first step, or else its last. */
function makeRows() {
  /** @type {Map<TraceNode | Step, Row>} */
  const all = new Map();
  for (const [index, step] of steps.entries()) {
    const owner = step.kind === "cut" ? step : step.node;
    const row = all.get(owner) ?? { element: make("li"), step, first: index, last: index };
    all.set(owner, Object.assign(row, { last: index }));
  }
  rows = [...all.values()];
  for (const { element, step, first, last } of rows) {
    const { kind, node, depth } = step;
    const value = make("span", {}, `   value ${node.value}`);
    if (kind === "cut") element.append(make("i", {}, `cut ${node.cutNames}`));
    else element.append(make("b", {}, node.name), `   ${node.role}   ${node.window}`, value);
    element.style.setProperty("--depth", String(kind === "cut" ? depth + 1 : depth));
    element.addEventListener("click", () => go(slider.valueAsNumber === first ? last : first));
  }
  byId("trace-rows").replaceChildren(...rows.map(({ element }) => element));
}

/**
 * A row is faint until the search gets there, and has its value once the search has left it.
 * @param {number} index
 */
function showRows(index) {
  for (const { element, first, last } of rows) {
    element.className = index < first ? "ahead" : index < last ? "entered" : "";
    element.ariaCurrent = index === first || index === last ? "step" : null;
  }
  const current = rows.find(({ element }) => element.ariaCurrent);
  if (current) reveal(byId("trace-rows"), current.element);
}

// Trace: the textbook search, one step at a time.

import * as api from "../api.js";
import * as board from "../board.js";
import { byId, enable, make, reveal } from "../dom.js";
import { on } from "../errors.js";
import { plainScene } from "../hints.js";
import * as session from "../session.js";

/** @import { Mode, TraceNode } from "../types.js" */

/**
 * The search enters a node, cuts its remaining moves, or leaves it with a value.
 * @typedef {{ kind: "enter" | "cut" | "leave", node: TraceNode, depth: number }} Step
 */

const slider = byId("trace-step", HTMLInputElement);
/** @type {Step[]} */
let steps = [];

/** @type {Mode} */
export const trace = {
  async show(view, signal) {
    board.draw({ ...plainScene(view), open: [] });
    steps = [];
    byId("trace-view").hidden = true;
    byId("trace-key").textContent = view.traceable
      ? ""
      : "The trace follows textbook alpha-beta node by node, which suits positions with about twelve empty cells or fewer.";
    board.headline(
      view.traceable ? "Running alpha-beta…" : "This position is too large to trace.",
      null,
    );
    if (!view.traceable) return;

    const { key, costs, root } = await api.trace(session.spec(), signal).catch((error) => {
      if (!signal.aborted) board.headline("There is no trace.", null);
      throw error;
    });
    steps = stepsOf(root, 0);
    byId("trace-key").textContent = key;
    const rows = costs.flatMap(({ method, text }) => [
      make("dt", {}, method),
      make("dd", {}, text),
    ]);
    byId("trace-costs").replaceChildren(...rows);
    byId("trace-view").hidden = false;
    slider.max = String(steps.length - 1);
    go(0);
  },

  arrow: (direction) => go(slider.valueAsNumber + direction),
};

on("trace-back", "click", () => go(slider.valueAsNumber - 1));
on("trace-next", "click", () => go(slider.valueAsNumber + 1));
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
  enable("trace-back", index > 0);
  enable("trace-next", index < steps.length - 1);

  const { kind, node } = step;
  const cut = kind === "cut" ? node.cut : [];
  const marks = cut.map((cell) => ({ ...cell, text: "cut", kind: "mark cut", meaning: "cut" }));
  board.draw({ board: node.board, run: node.run, latest: node.cell ? [node.cell] : [], marks });
  const below = node.hidden > 0 ? `, from ${node.hidden.toLocaleString("en")} more below` : "";
  const titles = {
    enter: `${node.name}: ${node.role} begins with ${node.window}`,
    cut: `Cut-off: ${node.cutReason}`,
    leave: `${node.name}: ${node.role}, value ${node.value}${below}`,
  };
  board.headline(titles[kind], null);
  listRows(steps.slice(0, index + 1));
}

/**
 * A row for each node and cut so far. A node has its value once the search has left it.
 * @param {Step[]} taken
 */
function listRows(taken) {
  /** @type {Map<TraceNode | Step, HTMLElement>} */
  const rows = new Map();
  let row;
  for (const step of taken) {
    const { kind, node, depth } = step;
    const value = kind === "leave" ? `   value ${node.value}` : "";
    row =
      kind === "cut"
        ? make("li", { class: "cut" }, `cut ${node.cutNames}`)
        : make("li", {}, make("b", {}, node.name), `   ${node.role}   ${node.window}${value}`);
    row.style.setProperty("--depth", String(kind === "cut" ? depth + 1 : depth));
    rows.set(kind === "cut" ? step : node, row);
  }
  byId("trace-rows").replaceChildren(...rows.values());
  row?.setAttribute("aria-current", "step");
  if (row) reveal(byId("trace-rows"), row);
}

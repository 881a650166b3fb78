// Lines over the board, with a cell as the unit of length: the winning run, and pairs.

import { shape } from "./dom.js";

/** @import { Cell } from "./types.js" */

export const overlay = shape("svg", { class: "overlay", "aria-hidden": "true" });

/**
 * @param {Cell[]} run
 * @param {[Cell, Cell][]} pairs
 */
export function drawOverlay(run, pairs) {
  overlay.replaceChildren(...pairs.flatMap(pairShapes));
  const [first, last] = [run.at(0), run.at(-1)];
  if (!first || !last) return;
  const d = `M${first.column} ${first.row}L${last.column} ${last.row}`;
  overlay.append(shape("path", { class: "run", d }));
}

/**
 * @param {[Cell, Cell]} pair
 * @returns {SVGElement[]}
 */
function pairShapes([from, to]) {
  const [across, down] = [to.column - from.column, to.row - from.row];
  // A link over other cells bows out, so that it does not seem to join them.
  const bow = Math.max(Math.abs(across), Math.abs(down)) > 1 ? 0.8 / Math.hypot(across, down) : 0;
  const bend = `${across / 2 + down * bow} ${down / 2 - across * bow}`;
  return [
    shape("path", { class: "pair", d: `M${from.column} ${from.row}q${bend} ${across} ${down}` }),
    ...[from, to].map((end) => shape("circle", { cx: end.column, cy: end.row, r: 0.11 })),
  ];
}

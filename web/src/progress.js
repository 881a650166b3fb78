// The line that shows that a long request is getting on.

import { byId } from "./dom.js";

/** A request that is over sooner, in milliseconds, is not worth a flicker. */
const LONG = 600;

/** The times at which the open requests began. */
const starts = new Set();
let [nodes, timer] = [0, 0];

/**
 * Shows a request until it is cancelled, or the function that this gives is called.
 * @param {AbortSignal} signal
 * @returns {() => void}
 */
export function watch(signal) {
  const start = { time: performance.now() };
  const done = () => {
    starts.delete(start);
    signal.removeEventListener("abort", done);
    if (starts.size === 0) nodes = 0;
    draw();
  };
  starts.add(start);
  signal.addEventListener("abort", done);
  draw();
  return done;
}

/** @param {number} searched */
export function showNodes(searched) {
  if (starts.size > 0) nodes = searched;
}

function draw() {
  clearTimeout(timer);
  const [oldest] = starts;
  const time = oldest ? performance.now() - oldest.time : 0;
  const count = nodes > 0 ? `, ${nodes.toLocaleString("en")} nodes` : "";
  byId("progress").textContent = time < LONG ? "" : `Working: ${Math.round(time / 1000)} s${count}`;
  if (oldest) timer = setTimeout(draw, 250);
}

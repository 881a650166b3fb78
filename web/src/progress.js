// The line that shows that a long request is getting on.

import { byId } from "./dom.js";

/** The line appears only after this many milliseconds, so that quick requests do not flicker. */
const LONG = 600;

/** The times at which the open requests began. */
const starts = new Set();
let [nodes, timer] = [0, 0];

/**
 * Shows a request's progress until `signal` is aborted or the returned function is called.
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

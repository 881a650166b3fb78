// Running what the user asked for, and saying so when it fails.

import { Refusal } from "./api.js";
import { byId, make } from "./dom.js";
import { sentence } from "./words.js";

/** @import { Problem } from "./types.js" */

/** @param {Problem} problem */
export function complain({ error, help, line, column, excerpt }) {
  const place = line ? `Line ${line}${column ? `, column ${column}` : ""}: ` : "";
  byId("error").replaceChildren(
    make("strong", {}, sentence(place + error)),
    ...(excerpt ? [make("pre", {}, excerpt)] : []),
    ...(help ? [make("p", {}, sentence(help))] : []),
  );
  byId("error").scrollIntoView({ block: "nearest" });
}

export function clearComplaint() {
  byId("error").replaceChildren();
}

/**
 * Work that newer work has cancelled ends quietly.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    complain(error instanceof Refusal ? error.problem : { error: String(error) });
  }
}

let queue = Promise.resolve();

/**
 * Like `attempt`, but after the work that was queued before, so that quick clicks build on one another.
 * @param {() => unknown} work
 */
export function enqueue(work) {
  queue = queue.then(() => attempt(work));
}

/**
 * @param {string} id
 * @param {"click" | "change"} event
 * @param {() => unknown} work
 */
export function on(id, event, work) {
  const element = byId(id);
  element.addEventListener(event, () => element.ariaDisabled === "true" || attempt(work));
}

// Running what the user asked for, and saying so when it fails.

import { byId, make } from "./dom.js";
import { Refusal } from "./refusal.js";
import { sentence } from "./words.js";

/** @import { Choice, Problem } from "./types.js" */

/**
 * Shows a failure, a question, or things that are only worth knowing.
 * @param {"failure" | "question" | "note"} kind
 * @param {Problem[]} problems
 */
export function say(kind, ...problems) {
  const parts = problems.flatMap(({ error, help, line, column, excerpt }) => {
    const place = line ? `Line ${line}${column ? `, column ${column}` : ""}: ` : "";
    return [
      make("strong", {}, sentence(place + error)),
      ...(excerpt ? [make("pre", {}, excerpt)] : []),
      ...(help ? [make("p", {}, sentence(help))] : []),
    ];
  });
  byId("error").className = kind;
  byId("error").replaceChildren(...parts);
  if (kind === "failure") byId("error").scrollIntoView({ block: "nearest" });
}

/**
 * Shows a problem that is a question, with a button for each of its choices.
 * @param {Problem} problem
 * @param {(choice: Choice) => unknown} choose
 */
export function ask(problem, choose) {
  say("question", problem);
  const buttons = (problem.choices ?? []).map((choice) => {
    const button = make("button", {}, choice.label);
    button.addEventListener("click", () => act(() => choose(choice)));
    return button;
  });
  byId("error").append(make("div", { class: "row" }, ...buttons));
  byId("error").scrollIntoView({ block: "nearest" });
}

/** Takes back what has been said. */
export function hush() {
  byId("error").replaceChildren();
}

/**
 * @param {unknown} error
 * @returns {boolean} whether it only says that newer work has cancelled this
 */
export function isCancelled(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * Work that is cancelled ends quietly.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (isCancelled(error)) return;
    say("failure", error instanceof Refusal ? error.problem : { error: String(error) });
  }
}

/**
 * Like `attempt`, for a new action of the user's. What was said of the last one is then out of date.
 * @param {() => unknown} work
 */
export function act(work) {
  hush();
  return attempt(work);
}

let queue = Promise.resolve();

/**
 * Like `act`, but after the work that was queued before, so that quick clicks build on one another.
 * @param {() => unknown} work
 */
export function enqueue(work) {
  queue = queue.then(() => act(work));
}

/**
 * @param {string} id
 * @param {"click" | "change"} event
 * @param {() => unknown} work
 */
export function on(id, event, work) {
  const element = byId(id);
  element.addEventListener(event, () => element.ariaDisabled === "true" || act(work));
}

/**
 * Runs `work` at a click that makes a move. A double click makes only one.
 * @param {HTMLElement} element
 * @param {() => unknown} work
 */
export function onMove(element, work) {
  element.addEventListener("click", ({ detail }) => {
    if (detail < 2 && element.ariaDisabled !== "true") work();
  });
}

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
  const buttons = (problem.choices ?? []).map((it) => button(() => choose(it), it.label));
  byId("error").append(make("div", { class: "row" }, ...buttons));
  byId("error").scrollIntoView({ block: "nearest" });
}

/**
 * Runs `work`, and shows its error if it fails. Work that newer work has cancelled ends quietly.
 * @param {() => unknown} work
 */
export async function attempt(work, onFailure = () => {}) {
  try {
    await work();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    onFailure();
    say("failure", error instanceof Refusal ? error.problem : { error: String(error) });
  }
}

/**
 * Like `attempt`, for a new action by the user, which clears the message about the last one.
 * @param {() => unknown} work
 */
export function act(work) {
  byId("error").replaceChildren();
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
 * @param {() => unknown} work
 * @param {...(Node | string)} label
 */
export function button(work, ...label) {
  const element = make("button", {}, ...label);
  element.addEventListener("click", () => act(work));
  return element;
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

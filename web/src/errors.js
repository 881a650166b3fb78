// Running what the user asked for, and saying so when it fails.

import { byId, make } from "./dom.js";
import { Refusal } from "./refusal.js";
import { sentence } from "./words.js";

/** @import { Problem, Query } from "./types.js" */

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
}

/** @param {HTMLElement[]} buttons */
function addButtons(buttons) {
  byId("error").append(make("div", { class: "row" }, ...buttons));
}

/**
 * Shows a note with a button.
 * @param {Problem} note
 * @param {string} label
 * @param {() => unknown} work
 */
export function offer(note, label, work) {
  say("note", note);
  addButtons([button(work, label)]);
}

/**
 * Reads with a query. Where that leaves the reading in doubt, it asks, and reads again with the answer.
 * @template T
 * @param {Query} query
 * @param {(query: Query) => Promise<T>} read
 * @returns {Promise<T>} never, if the user does something else instead
 */
export async function asking(query, read) {
  try {
    return await read(query);
  } catch (error) {
    if (!(error instanceof Refusal && error.problem.choices)) throw error;
    const { problem } = error;
    say(
      "question",
      query.name ? { ...problem, error: `in ${query.name}, ${problem.error}` } : problem,
    );
    const { promise, resolve } = Promise.withResolvers();
    addButtons((problem.choices ?? []).map((it) => button(() => resolve(it), it.label)));
    const { field, value } = await promise;
    return asking({ ...query, [field]: value }, read);
  }
}

/**
 * Runs `work`, and shows its error if it fails. Work that newer work has cancelled ends quietly.
 * @param {() => unknown} work
 * @param {() => unknown} [retry] what a button beside the error does
 */
export async function attempt(work, retry) {
  try {
    await work();
  } catch (error) {
    if (isCancelling(error)) return;
    const cause = error instanceof Error ? error.message : error;
    say(
      "failure",
      error instanceof Refusal ? error.problem : { error: `the browser refused: ${cause}` },
    );
    if (retry) addButtons([button(retry, "Try again")]);
  }
}

/** @type {(error: unknown) => boolean} */
export const isCancelling = (error) => error instanceof DOMException && error.name === "AbortError";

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
 * @param {boolean} isQuiet whether it is no action of the user's, and so leaves the last message
 */
export function enqueue(work, isQuiet = false) {
  queue = queue.then(() => (isQuiet ? attempt : act)(work));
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
 * The cross at the end of a row of a list.
 * @param {() => unknown} work
 * @param {string} name what a screen reader says
 */
export function cross(work, name) {
  return Object.assign(button(work, "✕"), { className: "quiet", ariaLabel: name });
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

on("dismiss", "click", () => {});

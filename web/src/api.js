// Requests to the solver, which knows all the rules.

import { post } from "./carrier.js";
import { showNodes, watch } from "./progress.js";
import { Refusal } from "./refusal.js";
import { learn } from "./results.js";

/** @import { Answers, Asked, Click, Query } from "./types.js" */

/**
 * The pieces of an answer, as they arrive.
 * @param {string} route
 * @param {Asked | Click | Blob} body
 * @param {AbortSignal} signal
 * @param {Query} [query]
 * @returns {AsyncGenerator<Uint8Array<ArrayBuffer>>}
 */
async function* pieces(route, body, signal, query) {
  const address = query ? `${route}?${new URLSearchParams(query)}` : route;
  const done = watch(signal);
  try {
    const bytes = body instanceof Blob ? body : JSON.stringify(body);
    const reader = (await post(address, bytes, signal)).getReader();
    for (;;) {
      const { value } = await reader.read().catch((error) => {
        signal.throwIfAborted();
        throw error instanceof TypeError ? new Refusal({ error: "the server broke off" }) : error;
      });
      signal.throwIfAborted();
      if (!value) return;
      yield value;
    }
  } finally {
    done();
  }
}

/**
 * Each state of an answer, as the search gets on. The last one is final. What any of them proves is
 * remembered.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Asked | Click | Blob} body
 * @param {AbortSignal} signal
 * @param {Query} [query]
 * @returns {AsyncGenerator<Answers[Route]>}
 */
export async function* states(route, body, signal, query) {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const piece of pieces(route, body, signal, query)) {
    const lines = decoder.decode(piece, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.error) throw new Refusal(line);
      for (const [key, result] of line.results ?? []) learn(key, result);
      if (line.searched === undefined) yield line;
      else showNodes(line.searched);
    }
  }
}

/**
 * The final state of an answer.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Asked | Click | Blob} body
 * @param {AbortSignal} signal
 * @param {Query} [query]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, body, signal, query) {
  let answer;
  for await (answer of states(route, body, signal, query));
  if (answer === undefined) throw new Refusal({ error: "the solver has given no answer" });
  return answer;
}

/**
 * An answer that is a file. A long proof is packed with gzip.
 * @param {"proof" | "study" | "library"} route
 * @param {Asked | Blob} body
 * @param {AbortSignal} signal
 * @param {Query} [query]
 * @returns {Promise<Blob>}
 */
export async function file(route, body, signal, query) {
  const parts = [];
  for await (const piece of pieces(route, body, signal, query)) parts.push(piece);
  const file = new Blob(parts);
  if ((await file.slice(0, 1).text()) === "{") throw new Refusal(JSON.parse(await file.text()));
  return file;
}

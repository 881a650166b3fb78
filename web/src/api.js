// Requests to the solver, which knows all the rules.

import { post } from "./carrier.js";
import { showNodes, watch } from "./progress.js";
import { Refusal } from "./refusal.js";

/** @import { Answers, Asked, Click } from "./types.js" */

/**
 * The pieces of an answer, as they arrive.
 * @param {string} address
 * @param {Asked | Click | Blob} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Uint8Array<ArrayBuffer>>}
 */
async function* pieces(address, body, signal) {
  const done = watch(signal);
  try {
    const bytes = body instanceof Blob ? body : new Blob([JSON.stringify(body)]);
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
 * Each state of an answer, as the search gets on. The last one is final.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Asked | Click | Blob} body
 * @param {AbortSignal} signal
 * @param {Record<string, string>} [query]
 * @returns {AsyncGenerator<Answers[Route]>}
 */
export async function* states(route, body, signal, query) {
  const address = query ? `${route}?${new URLSearchParams(query)}` : route;
  const decoder = new TextDecoder();
  let rest = "";
  for await (const piece of pieces(address, body, signal)) {
    const lines = (rest + decoder.decode(piece, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.error) throw new Refusal(line);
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
 * @param {Record<string, string>} [query]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, body, signal, query) {
  let answer;
  for await (answer of states(route, body, signal, query));
  if (answer === undefined) throw new Refusal({ error: "the solver has given no answer" });
  return answer;
}

/**
 * A proof's file, which is packed with gzip if it is long.
 * @param {Asked} spec
 * @param {AbortSignal} signal
 * @returns {Promise<Blob>}
 */
export async function proof(spec, signal) {
  const parts = [];
  for await (const piece of pieces("proof", spec, signal)) parts.push(piece);
  const file = new Blob(parts);
  if ((await file.slice(0, 1).text()) === "{") throw new Refusal(JSON.parse(await file.text()));
  return file;
}

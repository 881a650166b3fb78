// Requests to the solver, which knows all the rules.

import { post } from "./carrier.js";
import { showNodes, watch } from "./progress.js";
import { Refusal } from "./refusal.js";

/** @import { Analysis, Answer, Asked, Checked, Click, Defences, Reading } from "./types.js" */
/** @import { Reply, Review, Trace, View, Why } from "./types.js" */

/**
 * The pieces of an answer, as they arrive.
 * @param {string} route
 * @param {Asked | Click | Blob} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Uint8Array<ArrayBuffer>>}
 */
async function* pieces(route, body, signal) {
  const done = watch(signal);
  try {
    const bytes = body instanceof Blob ? body : new Blob([JSON.stringify(body)]);
    const reader = (await post(route, bytes, signal)).getReader();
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
 * Each state of an answer. The last one is the whole.
 * @template T
 * @param {string} route
 * @param {Asked | Click | Blob} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<T>}
 */
async function* states(route, body, signal) {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const piece of pieces(route, body, signal)) {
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
 * @template T
 * @param {string} route
 * @param {Asked | Click | Blob} body
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
async function ask(route, body, signal) {
  let answer;
  for await (answer of states(route, body, signal));
  if (answer === undefined) throw new Refusal({ error: "the solver has given no answer" });
  return answer;
}

/** @type {(spec: Asked, signal: AbortSignal) => Promise<View>} */
export const view = (spec, signal) => ask("view", spec, signal);

/** @type {(text: Blob, query: Record<string, string>, signal: AbortSignal) => Promise<Reading>} */
export const read = (text, query, signal) =>
  ask(`read?${new URLSearchParams(query)}`, text, signal);

/** @type {(click: Click, signal: AbortSignal) => Promise<string>} */
export const edit = (click, signal) => ask("edit", click, signal);

/** @type {(spec: Asked, signal: AbortSignal) => Promise<string>} */
export const picture = (spec, signal) => ask("picture", spec, signal);

/** @type {(spec: Asked, signal: AbortSignal) => Promise<Answer>} */
export const solve = (spec, signal) => ask("solve", spec, signal);

/** @type {(spec: Asked, signal: AbortSignal) => Promise<Reply>} */
export const reply = (spec, signal) => ask("reply", spec, signal);

/** @type {(spec: Asked, signal: AbortSignal) => Promise<Why>} */
export const why = (spec, signal) => ask("why", spec, signal);

/** @type {(spec: Asked, signal: AbortSignal) => Promise<Why>} */
export const whyLast = (spec, signal) => ask("why-last", spec, signal);

/** @type {(spec: Asked, signal: AbortSignal) => Promise<Trace>} */
export const trace = (spec, signal) => ask("trace", spec, signal);

/** @type {(spec: Asked, signal: AbortSignal) => Promise<View>} */
export const puzzle = (spec, signal) => ask("puzzle", spec, signal);

/** @type {(proof: Blob, signal: AbortSignal) => Promise<Checked>} */
export const check = (proof, signal) => ask("check", proof, signal);

/** @type {(spec: Asked, signal: AbortSignal) => AsyncGenerator<Analysis>} */
export const analyse = (spec, signal) => states("analyse", spec, signal);

/** @type {(spec: Asked, signal: AbortSignal) => AsyncGenerator<Review>} */
export const review = (spec, signal) => states("review", spec, signal);

/** @type {(spec: Asked, signal: AbortSignal) => AsyncGenerator<Defences>} */
export const defend = (spec, signal) => states("defend", spec, signal);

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

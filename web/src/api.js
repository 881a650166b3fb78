// Requests to the server, which knows all the rules.

/** @import { Analysis, Click, Problem, Reply, Spec, Trace, View, Why } from "./types.js" */

/** What the server has refused, and why. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.error);
    this.problem = problem;
  }
}

/**
 * @param {string} route
 * @param {Spec | Click | Blob} body
 * @param {AbortSignal} signal
 * @returns {Promise<Response>}
 */
async function post(route, body, signal) {
  const isRaw = body instanceof Blob;
  const response = await fetch(`/api/${route}`, {
    method: "POST",
    headers: { "Content-Type": isRaw ? "application/octet-stream" : "application/json" },
    body: isRaw ? body : JSON.stringify(body),
    signal,
  }).catch(() => {
    signal.throwIfAborted();
    throw new Refusal({
      error: "the server does not answer",
      help: "is forcewin serve still running?",
    });
  });
  if (response.ok) return response;
  throw new Refusal(await response.json().catch(() => ({ error: response.statusText })));
}

/**
 * @template T
 * @param {string} route
 * @param {Spec | Click | Blob} body
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
async function ask(route, body, signal) {
  const answer = await (await post(route, body, signal)).json();
  signal.throwIfAborted();
  return answer;
}

/** @type {(spec: Spec, signal: AbortSignal) => Promise<View>} */
export const view = (spec, signal) => ask("view", spec, signal);

/** @type {(text: Blob, game: string, signal: AbortSignal) => Promise<View & { more: boolean, warnings: Problem[] }>} */
export const read = (text, game, signal) =>
  ask(`read?${new URLSearchParams({ game })}`, text, signal);

/** @type {(click: Click, signal: AbortSignal) => Promise<string>} */
export const edit = (click, signal) => ask("edit", click, signal);

/** @type {(spec: Spec, signal: AbortSignal) => Promise<Reply>} */
export const reply = (spec, signal) => ask("reply", spec, signal);

/** @type {(spec: Spec, signal: AbortSignal) => Promise<Why>} */
export const why = (spec, signal) => ask("why", spec, signal);

/** @type {(spec: Spec, signal: AbortSignal) => Promise<Why>} */
export const whyLast = (spec, signal) => ask("why-last", spec, signal);

/** @type {(spec: Spec, signal: AbortSignal) => Promise<Trace>} */
export const trace = (spec, signal) => ask("trace", spec, signal);

/** @type {(spec: Spec, signal: AbortSignal) => Promise<Blob>} */
export const proof = async (spec, signal) => (await post("proof", spec, signal)).blob();

/**
 * Each state of an analysis, as it arrives.
 * @param {Spec} spec
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Analysis>}
 */
export async function* analyse(spec, signal) {
  const { body } = await post("analyse", spec, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const piece = await reader?.read().catch(() => undefined);
    signal.throwIfAborted();
    if (piece?.value === undefined) throw new Refusal({ error: "the server broke off the search" });
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop() ?? "";
    const newest = lines.pop();
    if (!newest) continue;
    /** @type {Analysis} */
    const analysis = JSON.parse(newest);
    yield analysis;
    if (analysis.done) return;
  }
}

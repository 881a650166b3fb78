// The functions that search. `forcewin.d.ts` describes them.

import { MOST_BYTES, Reply, checked, request } from "./call.js";
import { SolverError } from "./error.js";
import { Lane } from "./lane.js";
import { node } from "./system.js";

/** @import * as Api from "./forcewin.js" */
/** @typedef {(input: unknown, options?: object) => Promise<any>} Call */

const cores = node ? node("os").availableParallelism() : navigator.hardwareConcurrency;

/** For calls without a `Solver`. A lane starts its worker only when it is needed, and keeps it. */
const lanes = Array.from({ length: Math.min(cores || 1, 4) }, () => new Lane());

/** @returns {Lane} */
const freest = () => lanes.reduce((best, lane) => (lane.load < best.load ? lane : best));

/** @type {(name: string) => Call} */
const alone = (name) => (input, options) => call(name, input, options, { lane: freest });

export const solve = alone("solve");
export const advise = alone("advise");
export const play = alone("play");
export const explain = alone("explain");
export const defend = alone("defend");
export const review = alone("review");
export const verify = alone("verify");

/** @implements {Api.Solver} */
export class Solver {
  #lane = new Lane();
  #closing = new AbortController();
  #settings;

  /** @param {Api.Settings} [settings] */
  constructor(settings) {
    const { memory, threads, book, ...rest } = checked(settings);
    for (const name in rest) throw new SolverError({ error: `a Solver has no option ${name}` });
    this.#settings = { memory, threads, book, keepsTables: true };
  }

  solve = this.#method("solve");
  advise = this.#method("advise");
  play = this.#method("play");
  explain = this.#method("explain");
  defend = this.#method("defend");
  review = this.#method("review");

  close() {
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#lane.close();
  }

  /**
   * @param {string} name
   * @returns {Call}
   */
  #method(name) {
    return (input, options) => {
      const [lane, closing] = [() => this.#lane, this.#closing.signal];
      return call(name, input, options, { lane, closing, settings: this.#settings });
    };
  }
}

/**
 * @param {string} name
 * @param {unknown} input
 * @param {unknown} given the user's options
 * @param {{ lane: () => Lane, closing?: AbortSignal, settings?: object }} owner
 * @returns {Promise<any>}
 */
async function call(name, input, given, { lane, closing, settings = {} }) {
  const { signal, onProgress, ...options } = checked(given);
  for (const name in settings) {
    if (name in options) throw new SolverError({ error: `${name} is an option of new Solver()` });
  }
  if (input instanceof Blob) {
    if ("name" in input && name !== "verify") options.file = input.name;
    input = await input.slice(0, MOST_BYTES).arrayBuffer();
  }
  const [reply, failing, progress] = [new Reply(), new AbortController(), { nodes: 0 }];
  const stop = AbortSignal.any([failing.signal, signal, closing].filter(Boolean));
  await lane().run(request(name, input, { ...options, ...settings }), stop, (news) => {
    if ("loaded" in news) return;
    const more = "piece" in news ? reply.add(news.piece) : { nodes: news.searched };
    try {
      if (more) onProgress?.({ ...Object.assign(progress, more) });
    } catch (error) {
      failing.abort(error);
    }
  });
  return reply.result();
}

// A worker, and the requests that wait for it.

import { SolverError } from "./error.js";
import { compile, files, unloaded } from "./files.js";
import { newToken, startThread } from "./system.js";

/** @import { Message, News, Request, Thread } from "./messages.js" */

/** A search that has not stopped so many milliseconds after it was cancelled loses its worker. */
const GRACE = 700;

export class Lane {
  /** The requests that are waiting or under way. */
  load = 0;
  /** @type {Thread | undefined} */
  #thread;
  #queue = Promise.resolve();
  /** @type {(message: Message | Error) => void} */
  #listener = () => {};

  /**
   * Answers a request, after those before it. An abort rejects at once, and nothing more is heard.
   * @param {Request} request
   * @param {AbortSignal} signal
   * @param {(news: News) => void} hear
   * @returns {Promise<void>}
   */
  run(request, signal, hear) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const abort = () => reject(signal.reason);
      signal.addEventListener("abort", abort);
      this.load++;
      this.#queue = this.#queue
        .then(() => this.#work(request, signal, hear))
        .finally(() => {
          this.load--;
          signal.removeEventListener("abort", abort);
        })
        .then(resolve, reject);
    });
  }

  /** Ends the worker, and so frees its memory. A later request gets a new one. */
  close() {
    this.#thread?.end();
    this.#thread = undefined;
    this.#listener(new Error("the worker was ended"));
  }

  /** @type {Lane["run"]} */
  async #work(request, signal, hear) {
    const module = await compile();
    signal.throwIfAborted();
    const thread = (this.#thread ??= this.#start());
    const [token, revoke] = newToken();
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const cancel = () => {
      revoke();
      timer = setTimeout(() => this.close(), GRACE);
    };
    signal.addEventListener("abort", cancel);
    try {
      await new Promise((resolve, reject) => {
        this.#listener = (message) => {
          if (message instanceof Error) reject(message);
          else if ("failure" in message) reject(broken(message.failure));
          else if ("done" in message) resolve(undefined);
          else if (!signal.aborted) hear(message);
        };
        thread.hold(true);
        thread.post({ ...request, module, files, token });
      });
    } catch (error) {
      this.close();
      throw error;
    } finally {
      thread.hold(false);
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      revoke();
    }
  }

  /** @returns {Thread} */
  #start() {
    // An ended worker's last words must not reach the next one's request.
    /** @type {(message: Message | Error) => void} */
    const pass = (message) => void (this.#thread === thread && this.#listener(message));
    const thread = startThread(pass, (cause) => pass(unloaded(cause)));
    return thread;
  }
}

/**
 * @param {string} cause
 * @returns {SolverError}
 */
function broken(cause) {
  return new SolverError({
    error: `the solver was stopped, most likely for want of memory (${cause})`,
    help: "close other tabs or programs, or try another position",
  });
}

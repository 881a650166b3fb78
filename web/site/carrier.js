// Carries requests to the solver in WebAssembly. Searches have a worker of their own, so that they
// never hold up a move.

import { showNodes } from "./progress.js";
import { Refusal } from "./refusal.js";

/** @import { Post } from "./types.js" */
/** @import { Job, News } from "./messages.js" */

const QUICK = /^(view|edit|picture|read)\b/;

/** A search that has not stopped so many milliseconds after it was cancelled loses its worker. */
const GRACE = 700;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** A worker, and the requests that wait for it. */
class Lane {
  /** @type {Worker | undefined} */
  #worker;
  #queue = Promise.resolve();

  /**
   * @param {string} address
   * @param {Blob} body
   * @param {AbortSignal} signal
   * @param {WebAssembly.Module} module
   * @returns {ReadableStream<Uint8Array<ArrayBuffer>>}
   */
  post(address, body, signal, module) {
    return new ReadableStream({
      start: (answer) => {
        const run = () => this.#run({ address, body, module }, signal, answer);
        this.#queue = this.#queue.then(run).then(
          () => answer.close(),
          (error) => answer.error(error),
        );
      },
    });
  }

  /**
   * A worker receives no message while it searches, and terminating it would lose its tables. So it
   * polls `token`, the URL of a blob, and stops once that URL has been revoked.
   * @param {Omit<Job, "token">} job
   * @param {AbortSignal} signal
   * @param {ReadableStreamDefaultController} answer
   */
  async #run(job, signal, answer) {
    signal.throwIfAborted();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url)));
    const token = URL.createObjectURL(new Blob(["wanted"]));
    const { promise, resolve, reject } = Promise.withResolvers();
    let timer = 0;
    const cancel = () => {
      URL.revokeObjectURL(token);
      timer = setTimeout(() => reject(signal.reason), GRACE);
    };
    signal.addEventListener("abort", cancel);
    worker.onerror = () => reject(unloaded());
    worker.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
      if ("piece" in data) answer.enqueue(data.piece);
      else if ("searched" in data) showNodes(data.searched);
      else if ("loaded" in data) keep(data.loaded);
      else if ("failure" in data) reject(broken(data.failure));
      else resolve(undefined);
    };
    worker.postMessage({ ...job, token });
    try {
      await promise;
    } catch (error) {
      worker.terminate();
      this.#worker = undefined;
      throw error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      URL.revokeObjectURL(token);
    }
    signal.throwIfAborted();
  }
}

const [desk, searcher] = [new Lane(), new Lane()];
let latestSearch = new AbortController();

/** @type {Post} */
export async function post(address, body, signal) {
  const module = await (compiled ??= compile()).catch((error) => {
    compiled = undefined;
    throw error;
  });
  signal.throwIfAborted();
  if (QUICK.test(address)) return desk.post(address, body, signal, module);
  // The user waits only for the newest search, so it cancels the one before.
  latestSearch.abort();
  latestSearch = new AbortController();
  return searcher.post(address, body, AbortSignal.any([signal, latestSearch.signal]), module);
}

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  const response = await fetch(new URL("solver.wasm", import.meta.url)).catch(() => {});
  if (!response?.ok) throw unloaded();
  // Not every static server knows the type that streaming would need.
  const module = await WebAssembly.compile(await response.arrayBuffer()).catch((error) => {
    throw new Refusal({ error: `this browser cannot run the solver: ${error.message}` });
  });
  // If this fails, the page still works, but not offline.
  navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(() => {});
  return module;
}

/**
 * Asks the service worker to cache a file. On a first visit the file was fetched before it ran.
 * @param {string} address
 */
async function keep(address) {
  (await navigator.serviceWorker?.ready)?.active?.postMessage(address);
}

/** @returns {Refusal} */
function unloaded() {
  return new Refusal({ error: "the solver could not be loaded", help: "go online, and try again" });
}

/**
 * @param {string} cause
 * @returns {Refusal}
 */
function broken(cause) {
  return new Refusal({
    error: `the solver was stopped, most likely for want of memory (${cause})`,
    help: "close other tabs, or try another position",
  });
}

// Carries requests to the workers of the npm package. Searches have one of their own, so that they never
// hold up a move.

import { MOST_BYTES } from "./package/call.js";
import { SolverError } from "./package/error.js";
import { Lane } from "./package/lane.js";
import { showNodes } from "./progress.js";
import { Refusal } from "./refusal.js";

/** @import { Post } from "./types.js" */

const QUICK = /^(view|edit|picture|read)\b/;

/** The milliseconds that the solver's move waits for a book or weights. */
const REPLY_PATIENCE = 1500;

const [desk, searcher] = [new Lane(), new Lane()];
let latestSearch = new AbortController();
/** @type {Promise<unknown> | undefined} */
let offline;

/** @type {Post} */
export async function post(address, blob, signal) {
  const lane = QUICK.test(address) ? desk : searcher;
  if (lane === searcher) {
    // The user waits only for the newest search, so it cancels the one before.
    signal.throwIfAborted();
    latestSearch.abort();
    latestSearch = new AbortController();
    signal = AbortSignal.any([signal, latestSearch.signal]);
  }
  const body = new Uint8Array(await blob.slice(0, MOST_BYTES).arrayBuffer());
  const request = { address, body, patience: address === "reply" ? REPLY_PATIENCE : undefined };
  return new ReadableStream({
    start(answer) {
      lane
        .run(request, signal, (news) => {
          if ("piece" in news) answer.enqueue(news.piece);
          else if ("searched" in news) showNodes(news.searched);
          else keep(news.loaded);
        })
        .then(() => answer.close())
        .then(() => (offline ??= goOffline()))
        .catch((error) => answer.error(error instanceof SolverError ? refusal(error) : error));
    },
  });
}

/** @type {(error: SolverError) => Refusal} */
const refusal = ({ problem: { error, help } }) => new Refusal({ error, help });

/** Once the solver has come, the service worker finds it in the browser's cache. */
async function goOffline() {
  // If this fails, the page still works, but not offline.
  await navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(() => {});
}

/**
 * Asks the service worker to cache a file. On a first visit the file was fetched before it ran.
 * @param {string} address
 */
async function keep(address) {
  (await navigator.serviceWorker?.ready)?.active?.postMessage(address);
}

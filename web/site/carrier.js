// Carries requests to the workers of the npm package. Each kind of work has its own, so that none holds up
// a move or cancels another kind.

import { SolverError } from "./package/error.js";
import { Lane } from "./package/lane.js";
import { showNodes } from "./progress.js";
import { Refusal } from "./refusal.js";

/** @import { Post } from "./types.js" */

/** Requests that are answered at once, unless they come with a large file. */
const QUICK = /^(view|keys|edit|picture|read|games|study|library)\b/;
const SMALL_FILE = 1 << 20;

/** The milliseconds that the solver's move waits for a book or weights. */
const REPLY_PATIENCE = 1500;

/** A worker in the background is ended once it has had no work for so many milliseconds. */
const IDLE = 30_000;

const desk = new Lane();
let searcher = new Lane();
let latestSearch = new AbortController();
/** @type {Record<string, Lane | undefined>} */
const background = { review: new Lane(), settle: new Lane() };
/** @type {WeakMap<Lane, number>} */
const timers = new WeakMap();
/** @type {Promise<unknown> | undefined} */
let offline;

/**
 * @param {string} address
 * @param {Blob | string} body
 * @returns {Lane}
 */
function laneFor(address, body) {
  const isQuick = QUICK.test(address);
  if (isQuick && (typeof body === "string" || body.size <= SMALL_FILE)) return desk;
  if (isQuick || address === "check") return new Lane();
  if (address !== "proof") return background[address] ?? searcher;
  // A proof takes the searcher with it, for the sake of its tables.
  const warm = searcher;
  searcher = new Lane();
  return warm;
}

/**
 * Frees the memory of a worker that is not always needed.
 * @param {Lane} lane
 */
function retire(lane) {
  if (lane === desk || lane === searcher) return;
  clearTimeout(timers.get(lane));
  const wait = Object.values(background).includes(lane) ? IDLE : 0;
  timers.set(
    lane,
    setTimeout(() => (lane.load > 0 ? retire(lane) : lane.close()), wait),
  );
}

/** @type {Post} */
export async function post(address, given, signal) {
  signal.throwIfAborted();
  const lane = laneFor(address, given);
  if (lane === searcher) {
    // The user waits only for the newest search, so it cancels the one before.
    latestSearch.abort();
    latestSearch = new AbortController();
    signal = AbortSignal.any([signal, latestSearch.signal]);
  }
  const body =
    typeof given === "string"
      ? new TextEncoder().encode(given)
      : new Uint8Array(await given.arrayBuffer());
  const request = { address, body, patience: address === "reply" ? REPLY_PATIENCE : undefined };
  return new ReadableStream({
    start(answer) {
      lane
        .run(request, signal, (news) => {
          if ("piece" in news) answer.enqueue(news.piece);
          else if ("searched" in news) showNodes(news.searched);
          else keep(news.loaded);
        })
        .finally(() => retire(lane))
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

// Runs the solver for one job after another, in a browser's worker or in one of Node.js.

import { instantiate } from "./instance.js";
import { newToken, node, read } from "./system.js";

/** @import { Host, Job, Message, Request, Token } from "./messages.js" */

/** The milliseconds between two looks at whether a search is still wanted. */
const LOOK_EVERY = 40;

/** The milliseconds that a job waits for its files in all, unless it says otherwise. */
const PATIENCE = 10_000;

const NOTHING = new Uint8Array();
const port = node ? node("worker_threads").parentPort : self;

/** @type {(request: Request) => void} */
let answer;
/** @type {Job} */
let job;
let [lastLook, waitsUntil] = [0, 0];
/** The files that this job has asked for. None is fetched twice. */
const asked = new Set();
/**
 * The files that did not come in time and are fetched for a later job: empty until they are here.
 * @type {Map<string, Uint8Array>}
 */
const late = new Map();

/** @type {(message: Message) => void} */
const tell = (message) => port.postMessage(message);

/** @type {(token: Token) => boolean} */
const isValid = (token) =>
  typeof token === "string" ? readNow(token).length > 0 : Atomics.load(token, 0) === 0;

/**
 * A page's security policy may forbid reading blobs. Its searches are then stopped by force.
 * @type {boolean | undefined}
 */
let canLook;

/** @type {Host} */
const host = {
  publish: (piece) => tell({ piece }),

  isWanted(searched) {
    if (performance.now() < lastLook + LOOK_EVERY) return true;
    if (searched > 0) tell({ searched });
    canLook ??= isValid(newToken()[0]);
    const isWanted = !canLook || isValid(job.token);
    lastLook = performance.now();
    return isWanted;
  },

  load(name) {
    const address = job.files[name];
    // If the solver asks again, it has found the file damaged.
    if (!address || asked.has(address)) return NOTHING;
    asked.add(address);
    const file = late.get(address) ?? readNow(address, Math.max(1, waitsUntil - performance.now()));
    if (file.length > 0) {
      late.delete(address);
      tell({ loaded: address });
    } else if (!late.has(address)) readLate(address);
    return file;
  },
};

/**
 * Reads a file synchronously, since the solver cannot wait for a promise.
 * @param {string} address
 * @param {number} timeout in milliseconds, or 0 for none
 * @returns {Uint8Array} nothing, after a failure
 */
function readNow(address, timeout = 0) {
  try {
    if (node) return node("fs").readFileSync(new URL(address));
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.timeout = timeout;
    request.send();
    return request.status === 200 ? new Uint8Array(request.response) : NOTHING;
  } catch {
    return NOTHING;
  }
}

/** @param {string} address */
async function readLate(address) {
  late.set(address, NOTHING);
  const file = new Uint8Array(await read(new URL(address)).catch(() => []));
  if (file.length > 0) late.set(address, file);
  else late.delete(address);
}

port.addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data }) => {
  try {
    answer ??= await instantiate(data.module, host);
    [job, lastLook] = [data, performance.now()];
    waitsUntil = lastLook + (job.patience ?? PATIENCE);
    asked.clear();
    answer(job);
    tell({ done: true });
  } catch (error) {
    tell({ failure: String(error) });
  }
});

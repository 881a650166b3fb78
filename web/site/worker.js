// Runs the solver for one request after another. `crates/forcewin-wasm` is the other side, and the
// library's `system/browser.rs` takes its clock and its files from here.

/** @import { Job, News, Solver } from "./messages.js" */

/** The milliseconds between two looks at whether a search is still wanted. */
const LOOK_EVERY = 80;

/** The milliseconds that a request waits for its files in all: well within its own time limit. */
const PATIENCE = { reply: 1500, other: 10_000 };

/** More than any request may have, so that the solver refuses what is cut here. */
const MOST_BYTES = (64 << 20) + 1;

/** @type {Solver} */
let solver;
let [token, lastLook, waitsUntil] = ["", 0, 0];
/** The file that the solver has asked for last. */
let file = new ArrayBuffer(0);
/** The files that this request has asked for. None is fetched twice. */
const asked = new Set();
/**
 * The files that did not come in time and are fetched for a later request: empty until they are here.
 * @type {Map<string, ArrayBuffer>}
 */
const late = new Map();

/** @type {(news: News) => void} */
const tell = (news) => postMessage(news);

/** @type {(start: number, length: number) => Uint8Array} */
const bytes = (start, length) => new Uint8Array(solver.memory.buffer, start >>> 0, length);

const host = {
  now: () => performance.now(),

  /** @type {(start: number, length: number) => void} */
  publish: (start, length) => tell({ piece: bytes(start, length).slice() }),

  /** @type {(searched: number) => boolean} */
  is_wanted(searched) {
    if (performance.now() < lastLook + LOOK_EVERY) return true;
    tell({ searched });
    const isWanted = load(token).byteLength > 0;
    lastLook = performance.now();
    return isWanted;
  },

  /** @type {(start: number, length: number) => number} */
  fetch(start, length) {
    const name = new TextDecoder().decode(bytes(start, length)).split("/").pop();
    const address = new URL(`data/${name}`, location.href).href;
    if (asked.has(address)) return 0;
    file = late.get(address) ?? load(address, Math.max(1, waitsUntil - performance.now()));
    if (file.byteLength > 0) late.delete(address);
    else if (!late.has(address)) fetchLate(address);
    // If the solver asks again, it has found the file damaged.
    asked.add(address);
    if (file.byteLength > 0) tell({ loaded: address });
    return file.byteLength;
  },

  /** @type {(start: number) => void} */
  deliver: (start) => bytes(start, file.byteLength).set(new Uint8Array(file)),
};

/**
 * Fetches a file synchronously, since the solver cannot wait for a promise.
 * @param {string} address
 * @param {number} timeout in milliseconds, or 0 for none
 * @returns {ArrayBuffer} nothing, after a failure
 */
function load(address, timeout = 0) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.timeout = timeout;
    request.send();
  } catch {
    // The status below shows the failure.
  }
  return request.status === 200 ? request.response : new ArrayBuffer(0);
}

/** @param {string} address */
async function fetchLate(address) {
  late.set(address, new ArrayBuffer(0));
  const response = await fetch(address).catch(() => {});
  const body = response?.ok && (await response.arrayBuffer().catch(() => {}));
  if (body && body.byteLength > 0) late.set(address, body);
  else late.delete(address);
}

onmessage = async (/** @type {MessageEvent<Job>} */ { data }) => {
  try {
    const instance = solver ? null : await WebAssembly.instantiate(data.module, { host });
    if (instance) solver = /** @type {Solver & WebAssembly.Exports} */ (instance.exports);
    const parts = [`${data.address}\n`, data.body.slice(0, MOST_BYTES)];
    const request = new Uint8Array(await new Blob(parts).arrayBuffer());
    [token, lastLook] = [data.token, performance.now()];
    waitsUntil = lastLook + (data.address === "reply" ? PATIENCE.reply : PATIENCE.other);
    asked.clear();
    bytes(solver.room(request.length), request.length).set(request);
    solver.answer();
    tell({ done: true });
  } catch (error) {
    tell({ failure: String(error) });
  }
};
